"""Turning a workbook's sheet into CSV text, so that one reader serves every format."""

import csv
import datetime
import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from helpers.tables import limits
from helpers.tables.cells import is_quantity

_PREVIEW_ROWS = 100


def sheet_as_csv(path: Path, sheet: str | None, decimal: str) -> str:
    """Return the named sheet, or else the only one that holds a table."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist()) / 1e6
        limits.check_limit("The unpacked size in MB", unpacked, limits.MAX_UNPACKED_MEGABYTES)
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # About styles, never values.
            with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as workbook:
                rows = list(_rows(_choose_sheet(workbook.worksheets, sheet), decimal))
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError) as error:
        raise ValueError(
            "This is a damaged workbook, or an archive that is not an .xlsx workbook. "
            "Unpack it, or save it again as .xlsx or CSV."
        ) from error
    width = max(map(len, rows), default=0)
    text = io.StringIO()
    csv.writer(text).writerows(row + [""] * (width - len(row)) for row in rows)
    return text.getvalue()


def _choose_sheet(sheets: list[Any], name: str | None) -> Any:
    by_name = {sheet.title: sheet for sheet in sheets}
    if name is not None:
        if name not in by_name:
            raise ValueError(f"There is no sheet {name!r}. Pass sheet= one of {list(by_name)}.")
        return by_name[name]
    previews = {
        sheet.title: [row for row in islice(_rows(sheet, "."), _PREVIEW_ROWS) if row]
        for sheet in sheets
        if sheet.sheet_state == "visible"
    }
    filled = [title for title, rows in previews.items() if rows]
    tables = [title for title in filled if _holds_figures(previews[title])] or filled
    if len(tables) > 1:
        raise ValueError(f"Several sheets hold data: {tables}. Pass sheet={tables[0]!r} to choose.")
    return by_name[tables[0]] if tables else sheets[0]


def _holds_figures(rows: list[list[str]]) -> bool:
    return sum(len(row) > 1 and any(map(is_quantity, row)) for row in rows) > 1


def _rows(sheet: Any, decimal: str) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # The size that a sheet declares is often wrong.
    width = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        row = [_as_text(value, decimal) for value in values]
        while row and not row[-1]:
            row.pop()
        width = max(width, len(row))
        limits.check_limit("The number of columns", width, limits.MAX_COLUMNS)
        limits.check_limit("The number of cells", width * number, limits.MAX_WORKBOOK_CELLS)
        yield row


def _as_text(value: object, decimal: str) -> str:
    if isinstance(value, float):
        # A fourth decimal stops a true 1.234 from being taken for a thousand and more.
        text = f"{value}0" if str(value)[-4:-3] == "." else str(value)
        return text.replace(".", decimal)
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
