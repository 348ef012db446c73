"""The figure of a `suggest_k` result."""

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.ticker import MaxNLocator

from course.display.figures import show
from course.display.plots import COLORS, GREY


def show_evidence(table: pd.DataFrame, k: int, least_separation: float) -> None:
    figure, axes = plt.subplots(1, 4, figsize=(9, 2.8), sharex=True)
    for ax, name in zip(axes, ["inertia", "silhouette", "gap", "separation"], strict=True):
        errors = table["gap_error"] if name == "gap" else None
        ax.errorbar(table.index, table[name], errors, marker="o", ms=4, color=COLORS[0])
        ax.axvline(k, color="black", ls="--", lw=1)
        ax.set(title=name, xlabel="k")
        ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes[-1].axhspan(0, least_separation, color=GREY, alpha=0.2, lw=0)
    axes[-1].text(0.95, 0.05, "too close", transform=axes[-1].transAxes, ha="right")
    axes[-1].set_ylim(bottom=0)
    figure.suptitle(f"Suggested k: {k} (dashed line)")
    show(f"Inertia, silhouette, gap and separation against k, with a line at the suggested {k}.")
