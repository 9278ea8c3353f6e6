"""Read NIST's certified regressions from the reference folder."""

import re

import numpy as np

NIST_PROBLEMS = ["Norris", "Longley", "Wampler1"]


def read_nist(folder, name):
    """X, y, and a row of certified estimate and standard error for each coefficient."""
    text = (folder / "nist" / f"{name}.dat").read_text(encoding="ascii")
    certified = np.array(re.findall(r"^ +B\d+ +(\S+) +(\S+)", text, re.MULTILINE), dtype=float)
    rows = np.loadtxt(text.splitlines()[60:])
    X = rows[:, 1:] ** np.arange(1, len(certified)) if rows.shape[1] == 2 else rows[:, 1:]
    return X, rows[:, 0], certified
