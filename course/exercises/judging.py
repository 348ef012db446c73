"""Try a student's answer beside the lesson's solution."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np

from course.exercises.checks import Check
from course.exercises.diagnosis import Diagnosis, Trial, is_blank
from course.exercises.inputs import drawn
from course.exercises.running import SECONDS, attempt
from course.exercises.solutions import load_solution

Status = Literal["passed", "failed", "not attempted"]
CHANGES_ITS_INPUT = (
    "The result is right, but your function also changes the data that it was given. "
    "That will surprise whoever calls it, so work on a copy."
)
Plan = Callable[[Callable[..., Any]], Check]


@dataclass(frozen=True)
class Verdict:
    status: Status
    message: str = ""


@dataclass(frozen=True)
class Exercise:
    name: str
    hints: tuple[str, ...]
    plan: Plan

    @cached_property
    def solution(self) -> Callable[..., Any]:
        return load_solution(Path(inspect.getfile(self.plan)).with_name("lesson.py"), self.name)

    @cached_property
    def check(self) -> Check:
        return self.plan(self.solution)

    @cached_property
    def trials(self) -> list[Trial]:
        """Each case with the solution's outcome, the smallest first."""
        cases = [*drawn(self.check.inputs, self.check.count, seed=0), *self.check.special]
        return [Trial(case, attempt(self.solution, case)) for case in sorted(cases, key=_size)]

    def first_failure(self, answer: Any, seconds: float = SECONDS) -> tuple[Trial, Trial] | None:
        """The smallest case on which the answer is wrong: as it should go, and as it went."""
        for trial in self.trials:
            outcome = attempt(answer, trial.case, seconds)
            if not self.check.agree(outcome, trial.outcome):
                return trial, Trial(trial.case, outcome)
        return None

    def judge(self, answer: Any) -> Verdict:
        if answer is ...:
            return Verdict("not attempted")
        if not callable(answer):
            advice = "Hand the check your function itself: its name, with no brackets after it."
            return Verdict("failed", advice)
        if (failure := self.first_failure(answer)) is None:
            case = self.trials[0].case
            changes = repr(attempt(answer, case).arguments) != repr(case)
            return Verdict("passed", CHANGES_ITS_INPUT if changes else "")
        if failure[1].outcome.result is ... and is_blank(answer):
            return Verdict("not attempted")
        return Verdict("failed", Diagnosis(self, answer, *failure).message())


def exercise(*hints: str) -> Callable[[Plan], Exercise]:
    """Make the exercise of a function's name. It gets the solution, and returns a `Check`."""
    return lambda plan: Exercise(plan.__name__, hints, plan)


def _size(value: Any) -> int:
    return sum(map(_size, value)) if isinstance(value, list | tuple) else np.size(value)
