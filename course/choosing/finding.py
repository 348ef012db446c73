"""One search can be unlucky in its pieces, so several vote."""

from dataclasses import dataclass
from statistics import median_low

import numpy as np

from course.choosing.rows import Rows
from course.choosing.search import Group, Search
from course.choosing.valleys import Valley

MOST_SEARCHES = 5


@dataclass(frozen=True, eq=False)
class Finding:
    """The middle one of several searches."""

    rows: Rows
    groups: list[Group]
    counts: list[int]  # of groups, in each search
    loose_count: int  # if fainter valleys counted too
    refused: list[Valley]
    saw_a_valley: bool  # in any search, if only for a while


def search_repeatedly(rows: Rows) -> Finding:
    searches = [Search(rows.tested, rows.steps) for _ in range(MOST_SEARCHES)]
    found: list[list[Group]] = []
    for seed, search in enumerate(searches):
        found.append(search.find_groups(seed))
        counts = [len(groups) for groups in found]
        if len(set(counts)) == 1 and 2 * len(counts) > MOST_SEARCHES:
            break  # the others could not outvote these
    seed = counts.index(median_low(counts))
    loose = found[seed]
    if searches[seed].near_miss:
        loose = Search(rows.tested, rows.steps, loose=True).find_groups(seed)
    saw_a_valley = any(search.saw_a_valley for search in searches)
    sizes = np.bincount(rows.labels_of_input(found[seed]), minlength=counts[seed])
    groups = [found[seed][label] for label in np.argsort(-sizes, kind="stable")]
    return Finding(rows, groups, counts, len(loose), searches[seed].refused, saw_a_valley)
