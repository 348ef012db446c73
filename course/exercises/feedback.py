"""What a student calls about exercises: `check`, `hint` and `progress`."""

from collections import Counter
from typing import Any

from course.display.notes import show_note
from course.exercises import exercises_of, find_exercise
from course.exercises.judging import Exercise, Status

_latest: dict[str, Status] = {}
_hints_given: Counter[str] = Counter()


def check(name: str, answer: Any) -> None:
    """Try an answer and say what is wrong. Each failed try brings one more hint."""
    exercise = find_exercise(name)
    verdict = exercise.judge(answer)
    _latest[name] = verdict.status
    if verdict.status == "passed":
        show_note("good", f"{name}: passed.", "Well done.")
    elif verdict.status == "failed":
        show_note("bad", f"{name}: not yet.", f"{verdict.message}\n\n{_next_hints(exercise)}")
    else:
        advice = f'Replace `...` with your code. Stuck? Run `course.hint("{name}")`.'
        show_note("neutral", f"{name}: not attempted.", advice)


def hint(name: str) -> None:
    """Show one more hint than last time."""
    show_note("neutral", f"{name}:", "\n" + _next_hints(find_exercise(name)))


def progress(lesson: str) -> None:
    """Sum up the latest check of each exercise in a lesson such as "03"."""
    results = {each.name: _latest.get(each.name, "not attempted") for each in exercises_of(lesson)}
    counts = Counter(results.values())
    headline = ", ".join(f"{counts[each]} {each}" for each in ("passed", "failed", "not attempted"))
    lines = "".join(f"\n`{name}`: {status}" for name, status in results.items())
    done = counts["passed"] == len(results)
    show_note("good" if done else "neutral", f"Lesson {lesson}: {headline}.", lines)


def _next_hints(exercise: Exercise) -> str:
    _hints_given[exercise.name] += 1
    shown = exercise.hints[: _hints_given[exercise.name]]
    total = len(exercise.hints)
    return "\n".join(f"Hint {number} of {total}: {text}" for number, text in enumerate(shown, 1))
