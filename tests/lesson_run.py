"""Run a lesson's source in this process: solutions, `claims` cells and all."""

import ast
import contextlib
import functools
import io
import re
import tempfile
import types
import warnings
from dataclasses import dataclass, field
from unittest import mock

import matplotlib
import matplotlib.pyplot as plt

from course.commands.editions import has_tag, lesson_sources, read_source
from course.explorers.base import Explorer

matplotlib.use("agg")
SOURCES = lesson_sources()


@dataclass
class LessonRun:
    namespace: dict = field(default_factory=dict)
    figures: list = field(default_factory=list)  # (description, figure)
    explorers: list = field(default_factory=list)
    phrases: list = field(default_factory=list)  # what the claims cells computed


def squeezed(text):
    return re.sub(r"\s+", " ", text)


def prose_of(lesson):
    cells = read_source(SOURCES[lesson])
    return squeezed("\n".join(cell.source for cell in cells if cell.cell_type == "markdown"))


def run_cell(source, namespace, name):
    """Run a cell, and return the value of its last line as a notebook would show it."""
    statements = ast.parse(source).body
    last = statements.pop() if isinstance(statements[-1], ast.Expr) else None
    exec(compile(ast.Module(statements, []), name, "exec"), namespace)
    return last and eval(compile(ast.Expression(last.value), name, "eval"), namespace)


@functools.cache
def run_lesson(lesson):
    run = LessonRun()

    def keep_figure(description):
        run.figures.append((description, plt.gcf()))
        plt.close()

    run.namespace.update(
        __name__="__main__", display=lambda *_: None, says=lambda *said: run.phrases.extend(said)
    )
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="error"),
        mock.patch("course.figures.show", keep_figure),
    ):
        for cell in read_source(SOURCES[lesson]):
            if cell.cell_type == "code":
                try:
                    shown = run_cell(cell.source, run.namespace, f"<lesson {lesson}>")
                except Exception as error:
                    error.add_note(f"In this cell of lesson {lesson}:\n{cell.source}")
                    raise
                if isinstance(shown, Explorer):
                    run.explorers.append(shown)
                    run.namespace["explorer"] = shown
    return run


@functools.cache
def reusable_code(lesson):
    """What the lesson's `reusable` cells define, run on their own."""
    module = types.ModuleType("__main__")
    for cell in read_source(SOURCES[lesson]):
        if has_tag(cell, "reusable"):
            exec(cell.source, vars(module))
    return module
