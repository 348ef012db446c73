"""The functions that users call, each beside the usual way to do the job."""

import contextlib
import io
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import silhouette_score

import course
from course.exercises import find_exercise
from tests.answers import ANSWERS
from tests.benchmarks.timing import best_time


def python(code):
    subprocess.run([sys.executable, "-c", code], check=True)


def usual_search(X):
    return [silhouette_score(X, KMeans(k, n_init=10).fit_predict(X)) for k in range(2, 11)]


def scatter(X, finish):
    plt.scatter(X[:, 0], X[:, 1])
    finish()
    plt.close()


def cases(folder):
    """(what, ours, the usual way, its name)"""
    usual_imports = "import sklearn.cluster, pandas, matplotlib.pyplot, ipywidgets"
    yield (
        "`import course`, with Python's start",
        partial(python, "import course"),
        partial(python, usual_imports),
        "importing its libraries",
    )

    checks = {
        name: partial(find_exercise(name).judge, right) for name, (right, _) in ANSWERS.items()
    }
    times = sorted((best_time(check, repeats=1)[1], name) for name, check in checks.items())
    yield "the median check", checks[times[len(times) // 2][1]], None, ""
    yield f"the slowest check, `{times[-1][1]}`", checks[times[-1][1]], None, ""

    for n in (300, 20_000):
        X = make_blobs(n, 2, random_state=5)[0]
        inline = partial(plt.savefig, io.BytesIO(), format="png", bbox_inches="tight")
        yield (
            f"`show`, {n:,} points",
            partial(scatter, X, partial(course.show, "")),
            partial(scatter, X, inline),
            "an inline figure",
        )

    for n in (300, 2_000, 20_000, 200_000):
        X = make_blobs(n, 8, centers=6, cluster_std=2, random_state=5)[0]
        usual = partial(usual_search, X) if n <= 20_000 else None
        yield (
            f"`suggest_k`, {n:,} × 8",
            partial(course.suggest_k, X),
            usual,
            "K-Means and silhouette loop",
        )

    for n, kind in [
        (500, "decimals"),
        (100_000, "decimals"),
        (100_000, "integers"),
        (1_000_000, "decimals"),
    ]:
        values = np.random.default_rng(5).normal(500, 200, (n, 20))
        table = pd.DataFrame(
            values.round(4) if kind == "decimals" else values.astype(int)
        ).add_prefix("x")
        table.to_csv(path := folder / "clean.csv", index=False)
        yield (
            f"`read_table`, {n:,} × 20 {kind}",
            partial(course.read_table, path),
            partial(pd.read_csv, path),
            "`read_csv`",
        )

    table[:100_000].to_csv(path, index=False)
    path.write_text(path.read_text() + "\nSource: our own files\n")
    usual = partial(pd.read_csv, path)
    yield (
        "`read_table`, 100,000 × 20 and a remark",
        partial(course.inspect_table, path),
        usual,
        "`read_csv`",
    )

    for n in (500, 20_000):
        book, rows = folder / "book.xlsx", table[:n]
        usual = partial(rows.to_excel, folder / "usual.xlsx", index=False, engine="openpyxl")
        yield (
            f"`write_workbook`, {n:,} × 20",
            partial(course.write_workbook, book, {"rows": rows}),
            usual,
            "`to_excel`, openpyxl",
        )
        usual = partial(pd.read_excel, book, engine="openpyxl")
        yield (
            f"`read_table`, {n:,} × 20 workbook",
            partial(course.read_table, book),
            usual,
            "`read_excel`, openpyxl",
        )


def rows(_lessons):
    yield "Call", "ms", "Peer", "Its ms", "Ratio"
    with tempfile.TemporaryDirectory() as folder:
        for what, ours, usual, peer in cases(Path(folder)):
            with contextlib.redirect_stdout(io.StringIO()):
                seconds, theirs = best_time(ours)[1], usual and best_time(usual)[1]
                if what.startswith("`suggest_k`, 200"):
                    tracemalloc.start()
                    ours()
                    what += f" (allocates {tracemalloc.get_traced_memory()[1] // 10**6} MB)"
                    tracemalloc.stop()
            against = (
                (peer, f"{1000 * theirs:,.0f}", f"{theirs / seconds:.2f}x") if usual else [""] * 3
            )
            yield what, f"{1000 * seconds:,.1f}", *against
