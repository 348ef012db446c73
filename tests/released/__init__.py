"""The notebooks of version 0.1.0, without outputs. Students' copies must go on working."""

import zipfile
from pathlib import Path


def unpack_release(folder):
    with zipfile.ZipFile(Path(__file__).with_name("0.1.0.zip")) as archive:
        archive.extractall(folder)
    return folder
