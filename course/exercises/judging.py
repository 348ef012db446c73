"""Try a student's answer, and say in words what is wrong with it."""

import copy
import linecache
import traceback
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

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
        raise Wrong(explain_error(error) + _quote_input(arguments)) from error
    if result is ...:
        raise NotAttempted
    if result is None:
        raise Wrong("Your function gave nothing back. Is a `return` missing?")
    return result


def compare(
    answer: Any,
    right: Callable[..., Any],
    cases: Iterable[tuple[Any, ...]],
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
        named = (text for text, wrong in mistakes.items() if _agrees(same, got, wrong, case))
        diagnosis = next(named, None) or _describe_difference(got, expected)
        results = f"\nYour result: {_brief(got)}\nExpected:    {_brief(expected)}"
        raise Wrong(diagnosis + _quote_input(case) + results)


def expect(answer: Any, right: Any, mistakes: Mapping[str, Any], same: Same = close) -> None:
    """Judge an answer that is a value. The message does not give the right one away."""
    if not _agrees(same, answer, lambda: right, ()):
        for text, wrong in mistakes.items():
            if _agrees(same, answer, lambda value: value, (wrong,)):
                raise Wrong(text)
        raise Wrong(_describe_difference(answer, right))


def explain_error(error: Exception) -> str:
    """The error with the student's own lines, and none of the course's or a library's."""
    frames = [
        (frame.f_globals.get("__name__", ""), frame.f_code, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
    ]
    outside = [module for module, _, _ in frames if not module.startswith("course.")]
    own = [(code, number) for module, code, number in frames if [module] == outside[:1]]
    lines = [f"Your code raised {type(error).__name__}: {error}"]
    for code, number in own[-3:]:
        text = linecache.getline(code.co_filename, number).strip()
        lines.append(f"    line {number}, in {code.co_name}:  {text}")
    if not own:
        lines.append("Keep the `def` line as the exercise gave it.")
    return "\n".join(lines)


def _agrees(same: Same, got: Any, function: Callable[..., Any], case: tuple[Any, ...]) -> bool:
    try:
        return bool(same(got, function(*case)))
    except Exception:  # a result of another kind, or a mistake that crashes here, is no match
        return False


def _describe_difference(got: Any, expected: Any) -> str:
    shape, wanted = (np.asarray(value, dtype=object).shape for value in (got, expected))
    if shape == wanted:
        return "That is not the right result yet."
    found, needed = (f"shape {each}" if each else "a single value" for each in (shape, wanted))
    return f"Your result has the wrong form: {found} instead of {needed}."


def _quote_input(arguments: tuple[Any, ...]) -> str:
    return "\nTried on:    " + ", ".join(_brief(argument) for argument in arguments)


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        if value.size > 24:
            return f"an array of shape {value.shape}"
        short: Any = {"float_kind": lambda number: f"{number:.5g}"}
        return " ".join(np.array2string(np.asarray(value), separator=", ", formatter=short).split())
    if hasattr(value, "columns"):
        return f"a table of {len(value)} rows with columns {list(value.columns)}"
    text = getattr(value, "__name__", None) or " ".join(repr(value).split())
    return text if len(text) <= 160 else text[:157] + "..."
