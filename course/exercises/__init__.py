"""The checks behind `course.check`: one module per lesson, on the tools in `judging`."""

import pkgutil
from importlib import import_module

from course.exercises.judging import Exercise

LESSONS = sorted(
    module.name.removeprefix("lesson")
    for module in pkgutil.iter_modules(__path__)
    if module.name.startswith("lesson")
)


def exercises_of(lesson: str) -> list[Exercise]:
    """The exercises of a lesson such as "03", in order."""
    if lesson not in LESSONS:
        raise ValueError(f"There is no lesson {lesson!r}. The lessons are {', '.join(LESSONS)}.")
    module = import_module(f"{__name__}.lesson{lesson}")
    return [value for value in vars(module).values() if isinstance(value, Exercise)]


def find_exercise(name: str) -> Exercise:
    for lesson in LESSONS:
        for exercise in exercises_of(lesson):
            if exercise.name == name:
                return exercise
    raise ValueError(f"There is no exercise {name!r}. Keep the name that the lesson gave it.")
