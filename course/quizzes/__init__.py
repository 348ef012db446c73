"""Quiz questions, one TOML file per lesson. Notebooks get the choices; the answers stay here."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from course.display.notes import show_note


@dataclass(frozen=True)
class Question:
    text: str
    right: str
    choices: dict[str, str]
    reasons: dict[str, str]


def questions_of(lesson: str) -> dict[str, Question]:
    """The questions of a lesson such as "03", by their names: "03.1", "03.2" and so on."""
    file = Path(__file__).with_name(f"{lesson}.toml")
    entries = tomllib.loads(file.read_text(encoding="utf-8"))["question"]
    return {
        f"{lesson}.{number}": Question(
            entry["text"],
            entry["right"],
            choices={letter: entry[letter][0] for letter in "abcd"},
            reasons={letter: entry[letter][1] for letter in "abcd"},
        )
        for number, entry in enumerate(entries, 1)
    }


def quiz(name: str, choice: str) -> None:
    """Say whether a choice such as "b" is right, and why."""
    question = questions_of(name.partition(".")[0])[name]
    letter = str(choice).strip(" ().").lower()
    if letter not in question.choices:
        show_note("neutral", "Not answered.", 'Put "a", "b", "c" or "d" in place of "?".')
    elif letter == question.right:
        show_note("good", "Right.", question.reasons[letter])
    else:
        show_note("bad", "Not quite.", question.reasons[letter])
