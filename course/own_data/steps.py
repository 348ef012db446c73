"""Keep a notebook from building on what an earlier run left behind."""

from typing import Any

from IPython import get_ipython


class NotRun(Exception):
    """A cell did nothing, because a step that it needs is not done."""

    def _render_traceback_(self) -> list[str]:
        return [f"Not run: {self}"]  # IPython shows this in place of a traceback


class Steps:
    """The cells of an analysis, in order. Running one again undoes all that follow it."""

    def __init__(self, names: str) -> None:
        self._names = names.split()
        self._done = 0  # how many steps, from the first, belong to the present run
        self._failure: str | None = None

    def begin(self, name: str) -> None:
        """The first line of a step's cell. The step is done when that cell ends with no error."""
        position = self._names.index(name)
        self._require(position)
        shell = get_ipython()
        self._done, self._failure = position + (shell is None), None  # an error ends a script

        def finish(result: Any) -> None:
            shell.events.unregister("post_run_cell", finish)
            if (error := result.error_in_exec) is None:
                self._done += 1
            else:
                self._failure = " ".join((str(error) or type(error).__name__).split())

        if shell:
            shell.events.register("post_run_cell", finish)

    def need(self, name: str) -> None:
        """The first line of a cell that only shows what this step made."""
        self._require(self._names.index(name) + 1)

    def _require(self, count: int) -> None:
        if self._done >= count:
            return
        step = f'the step "{self._names[self._done]}" above'
        if self._failure:
            raise NotRun(f"{step} failed. {self._failure}")
        raise NotRun(f"{step} has not run since the last change. Choose Run > Run All Cells.")
