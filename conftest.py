import os

import pytest
from hypothesis import settings

# The workers of the test run already fill the cores. Kernels inherit this.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _restore_plot_settings():
    import matplotlib  # only now, after the thread count is set

    with matplotlib.rc_context():
        yield
