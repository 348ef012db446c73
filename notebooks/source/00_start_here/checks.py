from course.exercises.checks import Check
from course.exercises.judging import exercise


@exercise("Halfway between two numbers is their average.", "Add `a` and `b`, then divide by 2.")
def halfway(right):
    mistakes = {
        "That is the sum. It still has to be divided by 2.": lambda a, b: a + b,
        "Only `b` was divided by 2. Put brackets around the sum.": lambda a, b: a + b / 2,
        "That is half the gap between them, not the middle.": lambda a, b: abs(b - a) / 2,
        "That is half of `b` minus `a`, not the middle.": lambda a, b: (b - a) / 2,
        "The result is rounded down, as `//` does. Divide with `/`.": lambda a, b: (a + b) // 2,
    }
    return Check(lambda chance, *_: tuple(chance.integers(-9, 20, 2).tolist()), mistakes)
