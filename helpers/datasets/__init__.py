"""The course's two data sets."""

import os
from pathlib import Path

import pandas as pd

from helpers.locations import DATA_FOLDER

__all__ = ["DataUnavailableError", "auto_mpg_path", "load_auto_mpg", "load_fuel_consumption"]


class DataUnavailableError(ValueError):
    """The fuel ratings are not on this computer and could not be downloaded."""


def auto_mpg_path() -> Path:
    """Return the path of the Auto MPG file that comes with the course."""
    return DATA_FOLDER / "auto-mpg.data"


def load_auto_mpg(path: str | Path | None = None) -> pd.DataFrame:
    """Return the Auto MPG cars, one to a row."""
    names = "mpg cylinders displacement horsepower weight acceleration model_year origin car_name"
    return pd.read_csv(path or auto_mpg_path(), sep=r"\s+", names=names.split(), na_values="?")


def load_fuel_consumption(path: str | Path | None = None) -> pd.DataFrame:
    """Return Canada's fuel consumption ratings, one vehicle to a row."""
    names = (
        "model_year make model vehicle_class engine_size cylinders transmission fuel_type "
        "fuel_city fuel_highway fuel_combined mpg_imperial co2"
    )
    path = Path(path or Path(os.environ.get("COURSE_DATA", DATA_FOLDER), "FuelConsumptionCo2.csv"))
    if not path.is_file():
        raise DataUnavailableError(f"Put FuelConsumptionCo2.csv in {DATA_FOLDER}.")
    return pd.read_csv(path, header=0, names=names.split())
