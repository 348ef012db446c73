"""Quiz questions, from each lesson's quiz.toml. Notebooks get the choices, and not the key."""

from dataclasses import dataclass

from course.display.notes import show_note
from course.lessons import find_lesson


@dataclass(frozen=True)
class Question:
    text: str
    right: str
    choices: dict[str, str]
    reasons: dict[str, str]


def questions_of(lesson: str) -> dict[str, Question]:
    """The questions of a lesson such as "03" that are not retired, by their ids, such as "03.1"."""
    return {
        name: Question(
            entry["text"],
            entry["right"],
            choices={letter: entry[letter][0] for letter in "abcd"},
            reasons={letter: entry[letter][1] for letter in "abcd"},
        )
        for name, entry in find_lesson(lesson).toml("quiz.toml").items()
        if not entry.get("retired")
    }


def quiz(name: str, choice: str) -> None:
    """Say whether a choice such as "b" is right, and why."""
    question = questions_of(name.partition(".")[0]).get(name)
    letter = str(choice).strip(" ().").lower()
    if question is None:
        show_note("neutral", "Not answered.", f"This edition has no question {name}.")
    elif letter not in question.choices:
        show_note("neutral", "Not answered.", 'Put "a", "b", "c" or "d" in place of "?".')
    elif letter == question.right:
        show_note("good", "Right.", question.reasons[letter])
    else:
        show_note("bad", "Not quite.", question.reasons[letter])
