"""Natural Resources Canada's fuel consumption ratings."""

from os import PathLike
from typing import Unpack

import pandas as pd

from helpers.datasets.columns import (
    Column,
    ReadingOptions,
    complete,
    is_text,
    known_columns,
    simplified,
    standard_name,
)
from helpers.datasets.download import find_or_download
from helpers.tables import read_table

_DATA_SET = "Canada's fuel consumption ratings"
_CONSUMPTION = "(?:fuel(?:cons(?:umption)?)?(?:in|on)?|consommation(?:de)?(?:carburant)?)"
_COMBINED = "(?:comb|combined|combinee?)"


def _litres(driving: str) -> Column:
    # A bare "highway" is not enough: American files use it for miles per gallon.
    unit = "l(?:per)?100km"
    return Column(f"{_CONSUMPTION}(?:{driving})(?:{unit})?|(?:{driving}){unit}", (2, 35))


_COLUMNS = {
    "model_year": Column("(model)?year|annee(du)?(modele)?", (1984, 2100), is_whole=True),
    "make": Column("make|marque"),
    "model": Column("modele?1?"),
    "vehicle_class": Column("(vehicle)?class|(categorie|classe)(de|du)?(vehicule)?"),
    "engine_size": Column("(enginesize|cylindree)(l|litres|liters)?", (0.5, 9)),
    "cylinders": Column("cylinders|cylindres", (2, 16), is_whole=True),
    "transmission": Column("transmission"),
    "fuel_type": Column("fuel(type)?|(type(de)?)?carburant(type)?"),
    "fuel_city": _litres("city|ville"),
    # One compilation calls the highway figure "Fuel_Consumption_in_City_Hwy".
    "fuel_highway": _litres("(city)?hwy|highway|(auto)?route"),
    "fuel_combined": _litres(_COMBINED),
    "mpg_imperial": Column(
        f"{_CONSUMPTION}?{_COMBINED}(mpg|migal)|mpgimperial", (8, 140), is_whole=True
    ),
    "co2": Column(
        "(co2(emissions?)?|coemissions|emissions?((de)?co2)?)(g(per)?km)?", (0, 700), is_whole=True
    ),
}
_RATINGS = {"fuel_city", "fuel_highway", "fuel_combined", "mpg_imperial", "co2"}


def load_fuel_consumption(
    path: str | PathLike[str] | None = None, **options: Unpack[ReadingOptions]
) -> pd.DataFrame:
    """Return Canada's ratings: those for 2014, or those in a file of any model year.

    Without a path, the 2014 file is looked for and else downloaded once; DataUnavailableError
    says what to do if that fails. Further arguments go to `read_table`.
    """
    table = read_table(
        find_or_download() if path is None else path,
        text=lambda header: is_text(header, _COLUMNS) and not _is_bare_consumption(header),
        **options,
    )
    table = table.rename(columns=_headers_cut_short(list(table.columns)))
    return complete(known_columns(table, _COLUMNS, _RATINGS, _DATA_SET), _COLUMNS, _DATA_SET)


def _is_bare_consumption(header: str) -> bool:
    return simplified(header) == "fuelconsumption"


def _headers_cut_short(headers: list[str]) -> dict[str, str]:
    """Mend the names in compilations that kept only the top of the two-row header."""
    mended = {}
    names = [standard_name(header, _COLUMNS) for header in headers]
    for header, name in zip(headers, names, strict=True):
        if name == "model" and f"{header}.1" in headers and "model_year" not in names:
            mended[header] = "model_year"
        if _is_bare_consumption(header) and "fuel_highway" in names and "fuel_city" not in names:
            mended[header] = "fuel_city"
    return mended
