"""Film the main explorer in JupyterLab, for the README."""

import io
from pathlib import Path

from PIL import Image

from tests.browser.lab import open_lab

frames, durations = [], []
with open_lab() as lab:
    lab.open("02_kmeans_with_sklearn.ipynb")
    lab.run_all()
    explorer = lab.explorers().first
    k, init, _, iteration = explorer.get_by_role("slider").all()
    init.press("End")
    moves = [
        (iteration, "Home", 900),
        *[(iteration, "ArrowRight", 600)] * 6,
        (iteration, "End", 900),
    ]
    moves += [(init, "Home", 500), *[(k, "ArrowRight", 700)] * 3]
    for control, key, milliseconds in moves:
        control.press(key)
        lab.page.wait_for_timeout(400)
        shot = Image.open(io.BytesIO(explorer.screenshot())).convert("RGB")
        frames.append(
            shot.crop((0, 0, 850, shot.height - 12)).quantize(96, dither=Image.Dither.NONE)
        )
        durations.append(milliseconds)
target = Path(__file__).parents[2] / "docs" / "explorer.gif"
frames[0].save(target, save_all=True, append_images=frames[1:], duration=durations, loop=0)
