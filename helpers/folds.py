"""Cross-validation: score a model on rows that it was not fitted to. See lesson 04."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .model import NARROWEST_VALLEY
from .preprocessing import means_and_spreads, shuffled_places
from .validation import Array, Features, Rows, as_features_and_target, require_count

Splits = list[tuple[Rows, Rows]]


def make_folds(
    n_rows: int, folds: int = 5, *, repeats: int = 1, seed: int = 0, groups: Any = None
) -> Splits:
    """Shuffle the rows into folds. Returns (rows to fit, rows to score) positions for each fold.

    Rows with the same value in `groups` share a fold. Each repeat shuffles afresh.
    """
    require_count("n_rows", n_rows, least=1)
    require_count("folds", folds, least=2)
    require_count("repeats", repeats, least=1)
    generator = np.random.default_rng(seed)
    splits = []
    for _ in range(repeats):
        places = shuffled_places(n_rows, groups, generator)
        if places.max() + 1 < folds:
            raise ValueError(
                f"{folds} folds need at least {folds} {'rows' if groups is None else 'groups'}, "
                f"and there are {places.max() + 1}. Use fewer folds."
            )
        fold_of_row = places % folds
        for fold in range(folds):
            scored = fold_of_row == fold
            splits.append((np.flatnonzero(~scored), np.flatnonzero(scored)))
    return splits


def as_splits(folds: Any, n_rows: int) -> Splits:
    """Accept a number of folds, or check explicit splits."""
    if not isinstance(folds, Iterable):
        return make_folds(n_rows, folds)
    advice = "folds must be a number, or pairs of (rows to fit, rows to score) as positions"
    splits = []
    for pair in folds:
        parts = [np.asarray(rows) for rows in pair] if isinstance(pair, Iterable) else []
        if len(parts) != 2 or any(p.ndim != 1 or p.dtype.kind not in "iu" for p in parts):
            raise ValueError(f"{advice}, like those from make_folds.")
        if any(len(p) == 0 or p.min() < 0 or p.max() >= n_rows for p in parts):
            raise ValueError(f"{advice} from 0 to {n_rows - 1}, with rows on both sides.")
        scored = np.zeros(n_rows, dtype=bool)
        scored[parts[1]] = True
        if scored[parts[0]].any():
            raise ValueError(f"Fold {len(splits) + 1} scores rows that it fits. Keep them apart.")
        splits.append((parts[0], parts[1]))
    if not splits:
        raise ValueError(f"{advice}, and there are none. (A generator can be used only once.)")
    return splits


def ones_features_target(features: Features, target: Array) -> tuple[Array, float]:
    """One table of ones, features and target, each of a size near 1, and the target's unit.

    An exact fit predicts the same in any units, so scaling all rows together leaks nothing.
    """
    table = np.column_stack([np.ones(len(target)), features.values, target])
    means, spreads = means_and_spreads(table[:, 1:])
    table[:, 1:] = (table[:, 1:] - means) / np.where(spreads, spreads, np.inf)
    return table, float(spreads[-1])


def products_of(table: Array, row_sets: Iterable[Rows]) -> Array:
    """TᵀT for each set of rows. It holds all that a fit needs, or a score."""
    return np.array([part.T @ part for part in (table[rows] for rows in row_sets)])


def cross_validate(X: Any, y: Any, folds: Any = 5) -> Array:
    """The RMSE on each fold of an exact fit to the other folds.

    A feature that is constant in the fitted rows, such as a rare category, gets no weight.
    """
    features, target = as_features_and_target(X, y)
    splits = as_splits(folds, len(target))
    fewest = min(len(fitted) for fitted, _ in splits)
    if fewest <= len(features.names):
        raise ValueError(
            f"A fold leaves {fewest} rows to fit {len(features.names)} features and an "
            "intercept. Use more rows or fewer features."
        )
    table, unit = ones_features_target(features, target)
    products = products_of(table, (fitted for fitted, _ in splits))
    curvatures = np.linalg.eigvalsh(products[:, :-1, :-1])
    scores = []
    for (fitted, scored), sums, curvature in zip(splits, products, curvatures, strict=True):
        if curvature[0] > curvature[-1] / NARROWEST_VALLEY:
            weights = np.linalg.solve(sums[:-1, :-1], sums[:-1, -1])
            errors = table[scored] @ np.append(weights, -1)
        else:
            centred = table[:, 1:] - means_and_spreads(table[fitted, 1:])[0]
            weights = np.linalg.lstsq(centred[fitted, :-1], centred[fitted, -1], rcond=1e-13)[0]
            errors = centred[scored] @ np.append(weights, -1)
        scores.append(unit * np.sqrt(errors @ errors / len(errors)))
    return np.array(scores)
