"""Cluster numbers are arbitrary, but a group should keep its colour between pictures."""

import numpy as np
from scipy.optimize import linear_sum_assignment


def numbered_like(reference: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The same clusters as `labels`, numbered to agree most with `reference`. Noise stays -1."""
    clustered = labels >= 0
    shared = np.zeros((labels.max() + 1, max(labels.max(), reference.max()) + 1))
    np.add.at(shared, (labels[clustered], reference[clustered]), 1)
    _, numbers = linear_sum_assignment(shared, maximize=True)
    return np.append(numbers, -1)[labels]
