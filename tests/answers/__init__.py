"""Answers that students might give, written apart from the checkers.

Each entry is `name: (a right answer by another method, {words of the reply: a wrong answer})`.
"""

from tests.answers import beyond, core

ANSWERS = core.ANSWERS | beyond.ANSWERS
