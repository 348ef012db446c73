"""How often `suggest_k` is right, on draws that its thresholds have never seen."""

import contextlib
import io

import numpy as np

from course import suggest_k
from tests.test_suggest_k import NO_CLUSTERS, planted

DRAWS = 95


def rows(_lessons):
    yield "Data", "Right answer", f"Right, of {DRAWS}"
    chance = np.random.default_rng()
    for kind, draw in NO_CLUSTERS.items():
        shapes = zip(chance.integers(30, 1000, DRAWS), chance.integers(1, 13, DRAWS), strict=True)
        yield kind, 1, sum(suggest_k(draw(chance, *shape)).k == 1 for shape in shapes)
    for apart in (6, 8):
        with contextlib.redirect_stdout(io.StringIO()):
            right = sum(
                suggest_k(planted(chance, k, chance.integers(2, 11), apart=apart), k + 4).k == k
                for k in np.resize(range(2, 21), DRAWS)
            )
        yield f"blobs at least {apart} deviations apart", "2 to 20", right
