"""Try a student's answer, and say in words what is wrong with it."""

import copy
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from course.exercises.wording import brief, describe_difference, explain_error, quote_input

Status = Literal["passed", "failed", "not attempted"]
Same = Callable[[Any, Any], bool]


class Wrong(Exception):
    """The answer is wrong. The message tells the student how."""


class NotAttempted(Exception):
    """The answer is still the `...` that the exercise came with."""


@dataclass(frozen=True)
class Verdict:
    status: Status
    message: str = ""


@dataclass(frozen=True)
class Exercise:
    name: str
    hints: tuple[str, ...]
    examine: Callable[[Any], None]

    def judge(self, answer: Any) -> Verdict:
        try:
            if answer is ...:
                raise NotAttempted
            with warnings.catch_warnings(action="ignore"):  # hard cases provoke them on purpose
                self.examine(answer)
        except NotAttempted:
            return Verdict("not attempted")
        except Wrong as wrong:
            return Verdict("failed", str(wrong))
        return Verdict("passed")


def exercise(*hints: str) -> Callable[[Callable[[Any], None]], Exercise]:
    """Turn a function that raises `Wrong` for a wrong answer into the exercise of its name."""
    return lambda examine: Exercise(examine.__name__, hints, examine)


def close(got: Any, expected: Any) -> bool:
    """The same numbers in the same shape, in any container, up to rounding."""
    got, expected = np.asarray(got, dtype=float), np.asarray(expected, dtype=float)
    return got.shape == expected.shape and np.allclose(got, expected, 1e-6, 1e-9, equal_nan=True)


def same_items(got: Any, expected: Any) -> bool:
    """The same values, which may be words, in the same order."""
    return np.asarray(got).tolist() == np.asarray(expected).tolist()


def same_groups(got: Any, expected: Any) -> bool:
    """The same points belong together, however the clusters are numbered."""
    if np.shape(got) != np.shape(expected):
        return False
    pairs = set(zip(np.asarray(got).tolist(), np.asarray(expected).tolist(), strict=True))
    return len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})


def same_rows(got: Any, expected: Any) -> bool:
    """The same rows in any order, as for centres whose numbering is arbitrary."""
    return close(*(sorted(np.asarray(rows, dtype=float).tolist()) for rows in (got, expected)))


def call(answer: Any, *arguments: Any) -> Any:
    """Call the student's function on copies of the arguments."""
    if not callable(answer):
        raise Wrong("Hand the check your function itself: its name, with no brackets after it.")
    try:
        result = answer(*copy.deepcopy(arguments))
    except Exception as error:
        raise Wrong(explain_error(error) + quote_input(answer, arguments)) from error
    if result is ...:
        raise NotAttempted
    if result is None:
        raise Wrong("Your function gave nothing back. Is a `return` missing?")
    return result


def compare(
    answer: Any,
    right: Callable[..., Any],
    cases: Sequence[tuple[Any, ...]],
    mistakes: Mapping[str, Any],
    same: Same = close,
) -> None:
    """Try `answer` beside `right` on each case.

    `mistakes` maps a message to a function that makes that mistake. An answer that gives the same
    wrong result gets the message.
    """
    for case in cases:
        got, expected = call(answer, *case), right(*case)
        if _agrees(same, got, right, case):
            continue
        likely = {text: f for text, f in mistakes.items() if _agrees(same, got, f, case)}
        # One matching result can be a coincidence, so look at the other cases too.
        certain = [text for text, f in likely.items() if _always_agrees(same, answer, f, cases)]
        guesses = [f"One guess: {text}" for text in likely]
        diagnosis = [*certain, *guesses, describe_difference(got, expected)][0]
        results = f"\n\nYour result: {brief(got)}\nExpected: {brief(expected)}"
        raise Wrong(diagnosis + quote_input(answer, case) + results)


def _agrees(same: Same, got: Any, function: Callable[..., Any], case: tuple[Any, ...]) -> bool:
    try:
        return bool(same(got, function(*case)))
    except Exception:  # a result of another kind, or a mistake that crashes here, is no match
        return False


def _always_agrees(same: Same, answer: Any, mistake: Any, cases: Sequence[tuple[Any, ...]]) -> bool:
    try:
        return all(_agrees(same, call(answer, *case), mistake, case) for case in cases)
    except (Wrong, NotAttempted):
        return False
