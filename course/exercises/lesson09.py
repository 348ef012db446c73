from typing import Any

import numpy as np

from course.exercises.judging import compare, exercise, same_items


@exercise(
    "The table has `rows` times `k` numbers, and each takes 8 bytes.",
    "Divide the budget by the bytes in one row, rounding down with `//`.",
)
def rows_per_chunk(answer: Any) -> None:
    mistakes = {
        "Each number takes 8 bytes, not 1.": lambda budget, k: budget // k,
        "A row of the table holds `k` numbers.": lambda budget, k: budget // 8,
        "A chunk has a whole number of rows. Round down with `//`.": lambda b, k: b / (8 * k),
        "Rounding up would go over the budget.": lambda b, k: -(-b // (8 * k)),
    }
    cases = [(1000, 7), (1_000_000, 300), (8000, 10)]
    compare(answer, lambda budget, k: budget // (8 * k), cases, mistakes)


@exercise(
    "In the worst case, a point's own centre has moved straight away from it, by `shifts[labels]`.",
    "And a rival has come straight towards it, by `shifts.max()`.",
    "It is safe if `nearest + shifts[labels]` is still below `second - shifts.max()`.",
)
def can_skip(answer: Any) -> None:
    def rule(own: float, largest: float) -> Any:
        return lambda near, second, labels, s: second - near > own * s[labels] + largest * s.max()

    mistakes = {
        "You allowed only for the point's own centre. A rival can come closer too.": rule(1, 0),
        "You allowed only for the rival. The point's own centre can move away too.": rule(0, 1),
        "No shift was subtracted from the slack.": rule(0, 0),
        "Safe, but too careful: use the shift of the point's own centre once.": rule(0, 2),
        "The rival may be any centre, so allow for the largest shift.": rule(2, 0),
        "That is the reverse: True should mean safe to skip.": lambda *case: ~rule(1, 1)(*case),
    }
    nearest, labels = np.ones(6), np.array([0, 0, 0, 0, 1, 1])
    second = nearest + [0.15, 0.35, 0.45, 0.7, 0.55, 2.0]
    cases = [(nearest, second, labels, np.array(shifts)) for shifts in ([0.1, 0.5], [0.3, 0, 0.2])]
    # In neither case does it matter whether a point's own centre is counted among its rivals.
    compare(answer, rule(1, 1), cases, mistakes, same_items)


@exercise(
    "Add all the sums together, and all the counts together, before you divide.",
    "The counts have shape (k,). Write `counts[:, None]` to divide each row of the sums.",
)
def merge_reports(answer: Any) -> None:
    def added(reports: list[tuple[np.ndarray, np.ndarray]]) -> list[np.ndarray]:
        return [np.sum(parts, axis=0) for parts in zip(*reports, strict=True)]

    mistakes = {
        "You averaged the chunks' means, so a small chunk counts as much as a large one.": (
            lambda reports: np.mean([sums / counts[:, None] for sums, counts in reports], axis=0)
        ),
        "Those are the sums. Divide by the counts.": lambda reports: added(reports)[0],
        "Wrong axis: the counts divided the columns. Use `counts[:, None]`.": (
            lambda reports: np.divide(*added(reports))
        ),
    }
    chance = np.random.default_rng(9)
    cases = [
        ([(chance.integers(0, 50, (k, 2)) * 1.0, chance.integers(1, 9, k)) for _ in range(k)],)
        for k in (2, 3)
    ]
    compare(answer, lambda r: added(r)[0] / added(r)[1][:, None], cases, mistakes)
