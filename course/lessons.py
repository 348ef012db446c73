"""Where lessons are found: each is one folder in notebooks/source."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from course.paths import NOTEBOOKS

SOURCES = NOTEBOOKS / "source"


@dataclass(frozen=True)
class Lesson:
    folder: Path

    @property
    def number(self) -> str:
        """Such as "03"."""
        return self.folder.name[:2]

    @property
    def notebook_name(self) -> str:
        return f"{self.folder.name}.ipynb"

    def text(self, file: str) -> str:
        return (self.folder / file).read_text(encoding="utf-8")

    def toml(self, file: str) -> dict[str, Any]:
        return tomllib.loads(self.text(file))


def all_lessons() -> dict[str, Lesson]:
    """By number, in order."""
    found = [Lesson(path.parent) for path in sorted(SOURCES.glob("[0-9][0-9]_*/lesson.py"))]
    return {lesson.number: lesson for lesson in found}


def find_lesson(number: str) -> Lesson:
    if number not in (lessons := all_lessons()):
        raise ValueError(f"There is no lesson {number!r}. The lessons are {', '.join(lessons)}.")
    return lessons[number]
