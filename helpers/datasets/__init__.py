"""The course's two data sets, with the same columns from every layout."""

from helpers.datasets.auto_mpg import auto_mpg_path, load_auto_mpg
from helpers.datasets.download import DataUnavailableError
from helpers.datasets.fuel import load_fuel_consumption

__all__ = ["DataUnavailableError", "auto_mpg_path", "load_auto_mpg", "load_fuel_consumption"]
