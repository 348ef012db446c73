from typing import Any

from course.exercises.judging import compare, exercise


@exercise("Halfway between two numbers is their average.", "Add `a` and `b`, then divide by 2.")
def halfway(answer: Any) -> None:
    mistakes = {
        "That is the sum. It still has to be divided by 2.": lambda a, b: a + b,
        "Only `b` was divided by 2. Put brackets around the sum.": lambda a, b: a + b / 2,
        "That is half the gap between them, not the middle.": lambda a, b: abs(b - a) / 2,
        "`//` rounds down. Divide with `/`.": lambda a, b: (a + b) // 2,
    }
    compare(answer, lambda a, b: (a + b) / 2, [(2, 10), (1, 4), (-3, 3)], mistakes)
