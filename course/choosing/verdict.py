"""What `suggest_k` found, in words."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from course.choosing.finding import Finding
from course.choosing.rows import Rows
from course.choosing.search import LEVEL
from course.choosing.valleys import Valley

Borders = Mapping[tuple[Any, Any], Valley]
GAP_FLOOR = 1 / 5  # of the lower peak, as between bell curves nearly six deviations apart
FEW_ROWS = 50
OVER_MAX_K = "That is more than max_k, so the closest were joined to make {}: raise max_k."
ONLY_SOME_VALLEYS = (
    "The search for groups found one cloud, with no valley right through it. So there is some "
    "structure, but the number of groups is not sure."
)
BLIND_SPOTS = (
    "This test cannot see groups of under about 10 rows, or groups that overlap too much to "
    "leave a valley, and it can miscount curved shapes."
)


def word_for(valley: Valley) -> str:
    if valley.p_value >= LEVEL:
        return "no valley"
    return "gap" if valley.floor <= GAP_FLOOR * valley.peak else "touch"


def kind_of(borders: Borders) -> str:
    if not borders:
        return "one cloud"
    all_gaps = all(word_for(valley) == "gap" for valley in borders.values())
    return "groups with a gap" if all_gaps else "groups that touch"


def p_text(p_value: float) -> str:
    return "p < 0.0001" if p_value < 0.0001 else f"p = {p_value:.2g}"


def headline(count: int, borders: Borders) -> str:
    if count == 1:
        return "One cloud: no valley runs through it, so there is no evidence of clusters."
    if not (touching := _pairs(borders, "touch")):
        return f"{count} groups with a gap between them."
    if count == 2:
        return "2 groups that touch: the rows thin out between them, but leave no gap."
    return f"{count} groups that touch in places: there is a valley but no gap at {touching}."


def sureness(finding: Finding, borders: Borders, names: list[str]) -> str:
    counts, count, n_rows = finding.counts, len(finding.groups), len(finding.rows.tested)
    weakest = max((valley.p_value for valley in borders.values()), default=0)
    others = " or ".join(map(str, sorted(set(counts) - {count})))
    doubts = {
        "the weakest valley is a close call": weakest >= LEVEL / 5,
        f"some searches found {others}": bool(others),
        f"a looser test would find {finding.loose_count}": finding.loose_count > count,
        "some parts have a valley between them, but are linked through others": (
            count == 1 and finding.saw_a_valley
        ),
        f"in {n_rows} rows only a very wide gap can show": count == 1 and n_rows < FEW_ROWS,
    }
    for label, group in enumerate(finding.groups):
        for column in finding.rows.fixed_columns(group):
            code = f"group {label} has one value in column {names[column]}, which may be a code"
            doubts[f"{code} for a missing one"] = True
    evidence = f"{counts.count(count)} of {len(counts)} searches found this"
    evidence += f", and the weakest valley has {p_text(weakest)}" if borders else ""
    reasons = "; ".join(doubt for doubt, holds in doubts.items() if holds)
    return f"Not sure: {reasons}. {evidence}." if reasons else f"Fairly sure: {evidence}."


def remarks(rows: Rows, strays: np.ndarray, names: list[str], sharp: int | None) -> list[str]:
    said = []
    if sharp is not None:
        said.append(f"The groups are just the two values of column {names[sharp]}.")
    elif rows.two_valued:
        listed = ", ".join(names[column] for column in rows.two_valued[:5])
        more = " and others" if len(rows.two_valued) > 5 else ""
        said.append(f"A column with just two values makes no groups by itself ({listed}{more}).")
    if strays.any():
        said.append(f"Strays, far off and too few to be a group: {_rows(strays.sum())}.")
    if rows.repeats:
        fate = "left out of the test" if rows.repeats_are_copies else "kept as natural in such data"
        said.append(f"Exact repeats of another row, {fate}: {_rows(rows.repeats)}.")
    return said


def on_other_clusters(count: int, tested: int, borders: Borders) -> str:
    places = {"gap": "a gap", "touch": "a valley but no gap", "no valley": "no valley"}
    said = [
        f"{place} at {pairs}" for word, place in places.items() if (pairs := _pairs(borders, word))
    ]
    if count == 1:
        return "A single cluster has no border."
    sentence = f"These {count} clusters have {'; '.join(said) or 'no border that can be tested'}."
    if _pairs(borders, "no valley"):
        sentence += " A border with no valley is a cut of convenience."
    return sentence + (f" Too small to test: {count - tested} of them." if tested < count else "")


def _pairs(borders: Borders, word: str) -> str:
    """Such as "border 0|2", or "" if no border is of this kind."""
    pairs = [f"{a}|{b}" for (a, b), valley in borders.items() if word_for(valley) == word]
    more = f" and {len(pairs) - 6} more" if len(pairs) > 6 else ""
    return f"border{'s' * (len(pairs) > 1)} {', '.join(pairs[:6])}{more}" if pairs else ""


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"
