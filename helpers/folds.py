"""Cross-validation: score a model on rows that it was not fitted to. See lesson 04."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .model import NARROWEST_VALLEY
from .preprocessing import means_and_spreads, shuffled_places
from .products import ones_and_centred, products_of, typical_values
from .validation import (
    ROUNDING,
    Array,
    Features,
    Rows,
    as_features_and_target,
    require_count,
    seeded,
)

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
    generator = seeded(seed)
    splits = []
    for _ in range(repeats):
        places = shuffled_places(range(n_rows), groups, generator)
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
    splits: Splits = []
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


@dataclass(frozen=True)
class FoldProducts:
    """Sums of products of the ones, the features and the target: a small table for each fold.

    An exact fit predicts the same in any units, so changing them leaks nothing between folds.
    """

    table: Array  # sideways, each column centred and at most 1 in size
    unit: float  # of the target
    lengths: Array  # of each fold's fitted columns, by which its products have been divided
    fitted: Array
    scored: Array


def _leaves_no_row_out(fitted: Rows, scored: Rows, n_rows: int) -> bool:
    seen = np.zeros(n_rows, dtype=bool)
    seen[fitted] = seen[scored] = True
    return len(fitted) + len(scored) == n_rows and bool(seen.all())


def fold_products(features: Features, target: Array, splits: Splits) -> FoldProducts:
    """The products for each split, then for one more "fold" that fits and scores every row."""
    parts = [*features.parts, target[None]]
    typical = typical_values(parts)
    table = ones_and_centred(parts, typical)
    sizes = np.maximum(table.max(axis=1), -table.min(axis=1))
    sizes[sizes == 0] = 1
    table /= sizes[:, None]
    total = products_of(table)
    pairs = []
    for fitted_rows, scored_rows in splits:
        scored = products_of(table.take(scored_rows, axis=1))
        fitted = total - scored  # a short cut, which loses digits if little is left
        little_left = (fitted.diagonal() < 0.01 * total.diagonal()).any()
        if little_left or not _leaves_no_row_out(fitted_rows, scored_rows, len(target)):
            fitted = products_of(table.take(fitted_rows, axis=1))
        pairs.append((fitted, scored))
    fitted, scored = np.array([*pairs, (total, total)]).swapaxes(0, 1)
    lengths = np.sqrt(fitted.diagonal(axis1=1, axis2=2))
    rounding = 2 * ROUNDING * np.abs(np.append(0, typical)) / sizes * lengths[:, :1]
    lengths[lengths <= rounding] = np.inf  # a constant column becomes zeros
    lengths[:, -1] = 1
    scales = lengths[:, :, None] * lengths[:, None]
    return FoldProducts(table, sizes[-1], lengths, fitted / scales, scored / scales)


def _errors_from_rows(X: Array, y: Array, fitted: Rows, scored: Rows) -> Array:
    """The slow way, for columns that are constant or too nearly dependent for their products."""
    table = np.column_stack([X, y])
    means, spreads = means_and_spreads(table[fitted])
    table = (table - means) / np.append(np.where(spreads, spreads, np.inf)[:-1], 1)
    table -= table[fitted].mean(axis=0)  # removes what rounding left of a huge offset
    weights = np.linalg.lstsq(table[fitted, :-1], table[fitted, -1], rcond=1e-13)[0]
    errors: Array = table[scored] @ np.append(weights, -1)
    return errors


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
    products = fold_products(features, target, splits)
    curvatures = np.linalg.eigvalsh(products.fitted[:-1, :-1, :-1])
    scores = []
    for fold, (fitted, scored) in enumerate(splits):
        if curvatures[fold, 0] > curvatures[fold, -1] / NARROWEST_VALLEY:
            sums = products.fitted[fold]
            weights = np.append(np.linalg.solve(sums[:-1, :-1], sums[:-1, -1]), -1)
            errors = weights / products.lengths[fold] @ products.table.take(scored, axis=1)
        else:
            errors = _errors_from_rows(features.values, target, fitted, scored) / products.unit
        scores.append(products.unit * np.sqrt(np.mean(errors**2)))
    return np.array(scores)
