"""The Auto MPG data set: 398 cars of 1970 to 1982."""

from os import PathLike
from pathlib import Path
from typing import Unpack

import pandas as pd

from helpers.datasets.columns import (
    Column,
    ReadingOptions,
    complete,
    is_text,
    known_columns,
    simplified,
)
from helpers.locations import DATA_FOLDER
from helpers.tables import read_table

_DATA_SET = "the Auto MPG data"
# UCI's files have no header, and their columns come in this order.
_COLUMNS = {
    "mpg": Column("mpg|milespergallon|column1", (5, 60)),
    "cylinders": Column("cyl(inders?)?|column2", (3, 8), is_whole=True),
    "displacement": Column("(engine)?disp(l|lacement)?(cuin)?|column3", (60, 500)),
    "horsepower": Column("(horsepower|hp)(hp)?|column4", (40, 250)),
    "weight": Column("(weight|wt)(in)?(lbs?|pounds)?|column5", (1500, 5500)),
    "acceleration": Column("acc(el|eleration)?(s|sec)?|column6", (7, 26)),
    "model_year": Column("(model)?(year|yr)|column7", (70, 82), is_whole=True),
    "origin": Column("origin|column8", (1, 3), is_whole=True),
    "car_name": Column("(car)?name|car|column9"),
}
_ORIGINS = {
    **dict.fromkeys(["us", "usa", "america", "american", "northamerica", "unitedstates"], 1),
    **dict.fromkeys(["europe", "european"], 2),
    **dict.fromkeys(["japan", "japanese", "asia", "asian"], 3),
}


def auto_mpg_path() -> Path:
    """Return the path of the Auto MPG file that comes with the course."""
    return DATA_FOLDER / "auto-mpg.data"


def load_auto_mpg(
    path: str | PathLike[str] | None = None, **options: Unpack[ReadingOptions]
) -> pd.DataFrame:
    """Return the Auto MPG cars, from the course's file or from another layout of it.

    Missing values are NaN, origin is 1 (USA), 2 (Europe) or 3 (Japan), and model_year is 70 to 82.
    Further arguments go to `read_table`. Lesson 01 does the same by hand.
    """
    table = read_table(
        auto_mpg_path() if path is None else path,
        text=lambda header: is_text(header, _COLUMNS),
        **options,
    )
    if "column_1" in table and len(table.columns) != len(_COLUMNS):
        raise ValueError(
            f"This is not {_DATA_SET} in UCI's layout: it has no header and {len(table.columns)} "
            f"columns, not {len(_COLUMNS)}. Add a header, or use read_table for other data."
        )
    cars = known_columns(table, _COLUMNS, {"mpg", "horsepower"}, _DATA_SET)
    if "origin" in cars and not pd.api.types.is_numeric_dtype(cars["origin"]):
        cars["origin"] = cars["origin"].map(_origin_code, na_action="ignore")
    if "model_year" in cars:
        cars["model_year"] = _two_digit_years(cars["model_year"])
    if "car_name" in cars and cars["car_name"].notna().any():
        cars["car_name"] = cars["car_name"].str.strip('"')
    return complete(cars, _COLUMNS, _DATA_SET)


def _origin_code(word: str) -> int:
    if simplified(word) not in _ORIGINS:
        raise ValueError(f"origin has {word!r}. Change it to USA, Europe or Japan.")
    return _ORIGINS[simplified(word)]


def _two_digit_years(years: pd.Series) -> pd.Series:
    if pd.api.types.is_numeric_dtype(years):
        return years.mask(years.between(1900, 1999), years - 1900)
    return years.str.replace(r"^19(\d\d)-\d\d-\d\d.*", r"\1", regex=True)
