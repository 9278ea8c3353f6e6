"""What the lessons of the regression course import.

Figures are in `helpers.plots` and `helpers.sliders`, which load only when you import them.
"""

from .cars import origin_as_category, training_and_test_cars
from .datasets import DataUnavailableError, auto_mpg_path, load_auto_mpg, load_fuel_consumption
from .descent import (
    DivergenceError,
    cost,
    cost_history,
    descend,
    gradient,
    gradient_check,
    gradient_descent,
    numerical_gradient,
)
from .exercises import check, hint, solution
from .folds import cross_validate, make_folds
from .metrics import adjusted_r2, mse, r2, rmse
from .model import LinearModel, fit, least_squares, rate_and_momentum
from .notebook import readable, show_source, show_table, upload
from .own_data import choose_columns, learn_preparation, near_copies
from .preprocessing import add_ones, fill_with_group_mean, split, standardise, twin_groups
from .selection import forward_selection
from .simulated import simulate_fleet
from .tables import read_table
from .uncertainty import bootstrap, coefficient_intervals, prediction_intervals

__all__ = [
    "DataUnavailableError",
    "DivergenceError",
    "LinearModel",
    "add_ones",
    "adjusted_r2",
    "auto_mpg_path",
    "bootstrap",
    "check",
    "choose_columns",
    "coefficient_intervals",
    "cost",
    "cost_history",
    "cross_validate",
    "descend",
    "fill_with_group_mean",
    "fit",
    "forward_selection",
    "gradient",
    "gradient_check",
    "gradient_descent",
    "hint",
    "learn_preparation",
    "least_squares",
    "load_auto_mpg",
    "load_fuel_consumption",
    "make_folds",
    "mse",
    "near_copies",
    "numerical_gradient",
    "origin_as_category",
    "prediction_intervals",
    "r2",
    "rate_and_momentum",
    "read_table",
    "readable",
    "rmse",
    "show_source",
    "show_table",
    "simulate_fleet",
    "solution",
    "split",
    "standardise",
    "training_and_test_cars",
    "twin_groups",
    "upload",
]
