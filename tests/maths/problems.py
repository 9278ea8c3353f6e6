"""Seeded regression problems, and small conveniences for checking their answers."""

import numpy as np
import pandas as pd

SEEDS = range(12)


def random_problem(seed, n_rows=None, n_features=None):
    """Correlated columns with their own offsets and scales, and a noisy target."""
    generator = np.random.default_rng(seed)
    k = n_features or int(generator.integers(2, 7))
    n = n_rows or int(generator.integers(40, 200))
    X = generator.normal(size=(n, k)) + generator.normal(size=(n, 1)) + generator.normal(0, 3, k)
    y = 7 + X @ generator.normal(size=k) + generator.normal(size=n)
    scales = 10 ** generator.uniform(-1.5, 1.5, k)
    table = pd.DataFrame(X * scales, columns=[f"c{j}" for j in range(k)])
    return table, pd.Series(y, name="target")


def problem_with_category(seed):
    X, y = random_problem(seed)
    codes = np.random.default_rng(seed).permutation(len(y)) % 3
    X.insert(1, "kind", pd.Categorical.from_codes(codes, ["van", "car", "bus"]))
    return X, y + np.array([0, 2, -1])[codes]


def dummies(X):
    return pd.get_dummies(X, drop_first=True, dtype=float)


def estimates(model):
    return np.array([model.intercept, *model.coefficients])
