"""A kernel for someone else's code: in a folder of its own, timed, and cleaned up after."""

import asyncio
import contextlib
import os
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import matplotlib
import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop, run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook


class Runner(NotebookClient):
    """Runs code with a time limit, and keeps only its last output, however much it prints."""

    def output(self, outs: list, msg: dict, display_id: str | None, cell_index: int) -> Any:
        if msg["msg_type"] in ("execute_result", "error"):
            outs.clear()
            return super().output(outs, msg, None, cell_index)

    def run(self, source: str, seconds: float) -> NotebookNode | None:
        self.timeout = max(1, round(seconds))
        self.nb.cells = [new_code_cell(source)]
        try:
            outputs = self.execute_cell(self.nb.cells[0], 0).outputs
        except CellTimeoutError:
            # nbclient leaves its listeners running, and they would eat the next cell's replies.
            for task in asyncio.all_tasks(ensure_event_loop()):
                task.cancel()
            raise
        return outputs[-1] if outputs else None

    def interrupt(self) -> None:
        assert isinstance(self.km, AsyncKernelManager)
        run_sync(self.km.interrupt_kernel)()


@contextlib.contextmanager
def private_kernel() -> Iterator[Runner]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for font_list in Path(matplotlib.get_cachedir()).glob("fontlist-*.json"):
            shutil.copy(font_list, scratch)  # saves each kernel a search for fonts
        folders = ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR", "KMEANS_SUBMISSION"]
        environment = dict.fromkeys(folders, scratch) | {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
            "SYSTEMROOT": os.environ.get("SYSTEMROOT", ""),  # Python on Windows needs it
            "PYTHONUSERBASE": site.getuserbase(),  # where `pip install --user` puts the course
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }
        # With no folders of kernel specs, the kernel is this very Python.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        runner = Runner(new_notebook(), manager, allow_errors=True, shutdown_kernel="immediate")
        runner.reset_execution_trackers()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        try:
            with runner.setup_kernel(cwd=scratch, env=environment, cleanup_kc=True, **quiet):
                yield runner
        finally:
            _kill_strays(scratch)


def _kill_strays(scratch: str) -> None:
    """End what the notebook started, even if it has detached itself from the kernel."""
    for process in psutil.process_iter(["environ", "cwd"]):
        marked = (process.info["environ"] or {}).get("KMEANS_SUBMISSION") == scratch
        if marked or process.info["cwd"] == os.path.realpath(scratch):
            with contextlib.suppress(psutil.Error):
                process.kill()
