"""The data that the benchmarks run on, and its exact answer."""

import numpy as np
import pandas as pd

from helpers import fill_with_group_mean, load_auto_mpg


def auto_mpg():
    cars = fill_with_group_mean(load_auto_mpg(), "horsepower", by="cylinders", decimals=0)
    return cars.drop(columns=["mpg", "car_name"]), cars["mpg"]


def simulated(n_rows, n_features):
    """Columns that correlate at 0.5, with offsets, and with scales from 0.01 to 1,000."""
    generator = np.random.default_rng(0)
    X = generator.standard_normal((n_rows, n_features))
    X += generator.standard_normal((n_rows, 1))
    X += generator.uniform(-5, 5, n_features)
    y = 50 + X @ generator.uniform(0.5, 2, n_features) + generator.standard_normal(n_rows)
    X *= np.logspace(-2, 3, n_features)
    return X, y


def column_by_column(X):
    """A DataFrame whose columns lie apart in memory, as they do after assign or read_csv."""
    return pd.concat(
        [pd.Series(column.copy(), name=f"x{j}") for j, column in enumerate(X.T)], axis=1
    )


def exact_fit(X, y):
    """The intercept and coefficients, from lstsq on standardised columns."""
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    means, spreads = X.mean(axis=0), X.std(axis=0)
    scaled = X - means
    scaled /= spreads
    coefficients = np.linalg.lstsq(scaled, y - y.mean())[0] / spreads
    return np.append(y.mean() - means @ coefficients, coefficients)
