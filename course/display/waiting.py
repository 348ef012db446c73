"""A sign of life during slow work."""

from collections.abc import Collection, Iterator
from typing import TypeVar

Item = TypeVar("Item")
WIDTH = 20


def progress_bar(items: Collection[Item], label: str) -> Iterator[Item]:
    """Yield the items while one line of text fills up. Plain text also works in a terminal."""

    def report(done: int, end: str) -> None:
        bar = "#" * (WIDTH * done // max(len(items), 1))
        print(f"\r{label} [{bar:.<{WIDTH}}] {done}/{len(items)}", end=end, flush=True)

    for done, item in enumerate(items):
        report(done, end="")
        yield item
    report(len(items), end="\n")
