"""The parts of the docs that follow from the lessons' folders."""

import itertools
import re
from pathlib import Path

from classroom.editions import title_of
from course.lessons import all_lessons
from course.paths import NOTEBOOKS

_BUILT = re.compile(r"(<!-- built from notebooks/source -->\n).*?(<!-- end -->)", re.DOTALL)


def built_pages() -> dict[Path, str]:
    """What each page should hold, by its path."""
    parts = {"README.md": _lesson_tables(), "docs/teaching.md": _teaching_notes()}
    return {
        NOTEBOOKS.parent / name: _with_part(NOTEBOOKS.parent / name, part)
        for name, part in parts.items()
    }


def _with_part(page: Path, part: str) -> str:
    return _BUILT.sub(lambda found: f"{found[1]}\n{part}\n\n{found[2]}", page.read_text("utf-8"))


def _lesson_tables() -> str:
    abouts = {lesson: lesson.toml("about.toml") for lesson in all_lessons().values()}
    tables = []
    for part, lessons in itertools.groupby(abouts, lambda lesson: abouts[lesson]["part"]):
        rows = [
            f"| [{title_of(each)}](notebooks/{each.notebook_name}) | {abouts[each]['outcome']} |"
            for each in lessons
        ]
        tables.append("\n".join([f"| {part} | You will |", "|---|---|", *rows]))
    return "\n\n".join(tables)


def _teaching_notes() -> str:
    lessons = all_lessons().values()
    return "\n\n".join(
        f"### {title_of(each)}\n\n{each.text('teaching.md').strip()}" for each in lessons
    )
