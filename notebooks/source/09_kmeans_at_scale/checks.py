import numpy as np

from course.exercises.checks import Check
from course.exercises.comparing import same_items
from course.exercises.inputs import points
from course.exercises.judging import exercise


@exercise(
    "The table has `rows` times `k` numbers, and each takes 8 bytes.",
    "Divide the budget by the bytes in one row, rounding down with `//`.",
)
def rows_per_chunk(right):
    mistakes = {
        "Each number takes 8 bytes, not 1.": lambda budget, k: budget // k,
        "A row of the table holds `k` numbers.": lambda budget, k: budget // 8,
        "A chunk has a whole number of rows. Round down with `//`.": lambda b, k: b / (8 * k),
        "Rounding up would go over the budget.": lambda b, k: -(-b // (8 * k)),
    }
    return Check(
        lambda chance, n, d, k: (int(chance.integers(500, 500 * n)), k),
        mistakes,
        special=[(8000, 10), (7999, 10)],
    )


@exercise(
    "In the worst case, a point's own centre has moved straight away from it, by `shifts[labels]`.",
    "And a rival has come straight towards it, by `shifts.max()`.",
    "It is safe if `nearest + shifts[labels]` is still below `second - shifts.max()`.",
)
def can_skip(right):
    def rule(own, largest):
        return lambda near, second, labels, s: second - near > own * s[labels] + largest * s.max()

    def inputs(chance, n, d, k):
        # Sixteenths are exact in binary, so no way of writing the rule is tipped by rounding.
        nearest, slack, shifts = (
            chance.integers(1, top, size) / 16 for top, size in [(40, n), (24, n), (12, k)]
        )
        return nearest, nearest + slack, chance.integers(0, k, n), shifts

    mistakes = {
        "You allowed only for the point's own centre. A rival can come closer too.": rule(1, 0),
        "You allowed only for the rival. The point's own centre can move away too.": rule(0, 1),
        "No shift was subtracted from the slack.": rule(0, 0),
        "Safe, but too careful: use the shift of the point's own centre once.": rule(0, 2),
        "The rival may be any centre, so allow for the largest shift.": rule(2, 0),
        "That is the reverse: True should mean safe to skip.": lambda *case: ~rule(1, 1)(*case),
        "A slack of exactly 0 leaves none. Use `>`.": lambda near, second, *rest: right(
            near, second + 1e-9, *rest
        ),
        "Safe, but too careful: only two centres matter for a point, so do not add up all shifts.": (
            lambda near, second, labels, s: second - near > s.sum()
        ),
    }
    return Check(inputs, mistakes, same_items)


@exercise(
    "Add all the sums together, and all the counts together, before you divide.",
    "The counts have shape (k,). Write `counts[:, None]` to divide each row of the sums.",
)
def merge_reports(right):
    def added(reports):
        return [np.sum(parts, axis=0) for parts in zip(*reports, strict=True)]

    def inputs(chance, n, d, k):
        return ([(points(chance, k, d), chance.integers(1, 9, k)) for _ in range(n - 1)],)

    mistakes = {
        "You averaged the chunks' means, so a small chunk counts as much as a large one.": (
            lambda reports: np.mean([sums / counts[:, None] for sums, counts in reports], axis=0)
        ),
        "Those are the sums. Divide by the counts.": lambda reports: added(reports)[0],
        "Wrong axis: the counts divided the columns. Use `counts[:, None]`.": (
            lambda reports: np.divide(*added(reports))
        ),
        "Only the first report was used.": lambda reports: right(reports[:1]),
        "Only the last report was used.": lambda reports: right(reports[-1:]),
        "All clusters were divided by one total. Each has its own count.": lambda reports: (
            added(reports)[0] / added(reports)[1].sum()
        ),
        "The first report was counted twice.": lambda reports: right([reports[0], *reports]),
    }
    return Check(inputs, mistakes, count=24)
