"""Least squares in fractions, which never round: the referee for the hardest problems."""

from fractions import Fraction

import numpy as np


def exact_fit(X, y):
    """The intercept and coefficients, each correct to the last bit."""
    rows = [[1, *map(Fraction, row)] for row in np.column_stack([X, y]).tolist()]
    table = np.array(rows, dtype=object)
    system = table[:, :-1].T @ table * Fraction(1)
    for j in range(len(system)):
        pivot_row = system[j] / system[j, j]
        system -= np.outer(system[:, j], pivot_row)
        system[j] = pivot_row
    return system[:, -1].astype(float)


def correct_digits(found, expected):
    """Of the worst coefficient."""
    return -np.log10(max(1e-16, np.max(np.abs(np.asarray(found) / expected - 1))))
