"""Kernels for running notebooks with nobody watching."""

import contextlib
import os
import shutil
import site
import sys
from pathlib import Path

import matplotlib
import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

# With one thread, sums are added in the same order however many cores there are.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def kernel_manager(scratch: str) -> AsyncKernelManager:
    """For a kernel that is this very Python, whichever others are installed."""
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if os.name == "posix":  # kernels that start together can otherwise choose the same port
        manager.transport, manager.ip = "ipc", str(Path(scratch, ".k"))
    return manager


def private_environment(scratch: str) -> dict[str, str]:
    """For someone else's code: none of our variables, and `scratch` as its home."""
    for font_list in Path(matplotlib.get_cachedir()).glob("fontlist-*.json"):
        shutil.copy(font_list, scratch)  # saves each kernel a search for fonts
    folders = ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR", "KMEANS_SUBMISSION"]
    return {
        **dict.fromkeys(folders, scratch),
        **ONE_THREAD,
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "SYSTEMROOT": os.environ.get("SYSTEMROOT", ""),  # Python on Windows needs it
        "PYTHONUSERBASE": site.getuserbase(),  # where `pip install --user` puts the course
    }


def end_processes(scratch: str) -> None:
    """End what was started in or below this folder, even if it has detached itself."""
    for process in psutil.process_iter(["environ", "cwd"]):
        places = [(process.info["environ"] or {}).get("KMEANS_SUBMISSION"), process.info["cwd"]]
        if any(
            place and Path(place).resolve().is_relative_to(Path(scratch).resolve())
            for place in places
        ):
            with contextlib.suppress(psutil.Error):
                process.kill()
