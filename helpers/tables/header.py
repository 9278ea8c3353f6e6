"""Finding the column names among titles, units and two-row headers."""

import re
import unicodedata
from itertools import pairwise, zip_longest
from typing import NamedTuple

from helpers.tables.cells import is_blank
from helpers.tables.layout import Layout, cells_at
from helpers.tables.sources import SPACES, Row

_COMMENT = ("#", "```", "sep=")
_YEAR = re.compile(r"(19|20)\d\d")
_UNNAMED = re.compile(r"Unnamed: \d+")


class Header(NamedTuple):
    """The name in each position, empty if it has none, and the count of rows above the data."""

    names: Row
    rows_above_data: int


def find_header(layout: Layout, header_row: int | None) -> Header:
    """Return the header: at `header_row`, counted from 1, absent if that is 0, or found."""
    rows = [_as_names(row, layout) for row in layout.rows]
    if header_row:
        if header_row > len(rows) or not any(rows[header_row - 1]):
            raise ValueError(f"Row {header_row} is empty. Pass the names' row as header_row=.")
        return _with_next_row(layout, rows, header_row - 1, is_certain=True)

    spanning = [index for index, row in enumerate(rows) if layout.spans(row)]
    first_data = next((index for index in spanning if _is_data(layout, rows[index])), len(rows))
    headings = [index for index in spanning if index < first_data and layout.labels(rows[index])]
    if header_row is None and headings:
        # Export details such as "Source,Survey" are set off from the header by an empty row.
        apart = [
            index
            for index in headings[1:]
            if not any(rows[index - 1]) and _is_more_header(layout, rows[index])
        ]
        return _with_next_row(layout, rows, (apart or headings)[0], is_certain=False)
    if header_row is None and first_data < len(rows):
        if _has_years_for_names(layout, rows[first_data:]):
            return Header(rows[first_data], first_data + 1)
        _check_that_header_is_absent(layout, rows, first_data)
    start = next((index for index, row in enumerate(rows) if layout.numbers(row)), 0)
    width = max(layout.width, len(rows[start]))
    names = [f"column_{number}" for number in range(1, layout.width + 1)]
    return Header(names + [""] * (width - len(names)), start)


def unique_names(names: dict[int, str]) -> list[str]:
    """Name unnamed and repeated columns as pandas does."""
    unique: dict[str, None] = {}
    for position, name in names.items():
        candidate = name = name or f"Unnamed: {position - min(names)}"
        repeats = 0
        while candidate in unique or (repeats and candidate in names.values()):
            repeats += 1
            candidate = f"{name}.{repeats}"
        unique[candidate] = None
    return list(unique)


def _as_names(row: Row, layout: Layout) -> Row:
    """Tidy a row as if it were the header."""
    if layout.separator == SPACES and not layout.numbers(row):
        typed_with_commas = " ".join(row).split(",")
        if len(typed_with_commas) == layout.width:
            row = typed_with_commas
        elif row[:1] == ["#"] and len(row) == layout.width + 1:  # NumPy's savetxt
            row = row[1:]
    if len(row) == layout.width - 1 and _rows_are_numbered(layout):  # R's write.table
        row = ["", *row]
    names = (unicodedata.normalize("NFC", " ".join(cell.split())) for cell in row)
    return ["" if _UNNAMED.fullmatch(name) else name for name in names]


def _rows_are_numbered(layout: Layout) -> bool:
    return [row[:1] for row in layout.rows[1:3]] == [["1"], ["2"]]


def _is_data(layout: Layout, row: Row) -> bool:
    return len(layout.numbers(row)) > len(layout.labels(row))


def _is_more_header(layout: Layout, row: Row) -> bool:
    """Tell a row of names or units from a row of data with a stray word."""
    labels = layout.labels(row)
    if not layout.number_columns or not labels or layout.numbers(row):
        return False
    return len(set(labels)) > 1 or len(labels) == sum(not is_blank(cell) for cell in row)


def _names_every_column(layout: Layout, row: Row) -> bool:
    names = cells_at(row, layout.used_columns)
    return all(names[1:]) and len(set(names)) == len(names)


def _with_next_row(layout: Layout, rows: list[Row], index: int, *, is_certain: bool) -> Header:
    upper = rows[index]
    lower = rows[index + 1] if index + 1 < len(rows) else []
    if not _is_more_header(layout, lower):
        return Header(upper, index + 1)
    upper_is_enough = _names_every_column(layout, upper)
    is_units = bool(upper[0] and not lower[0]) or any(cell.startswith(("(", "[")) for cell in lower)
    if _names_every_column(layout, lower) and not is_units and not is_certain:
        if upper_is_enough and not upper[0].startswith(_COMMENT):
            raise ValueError(
                f"Rows {index + 1} and {index + 2} could each hold the column names. "
                f"Pass header_row={index + 1} or header_row={index + 2}."
            )
        return _with_next_row(layout, rows, index + 1, is_certain=False)
    if upper_is_enough:
        return Header(upper, index + 2)
    return Header(
        [" ".join(pair).strip() for pair in zip_longest(upper, lower, fillvalue="")], index + 2
    )


def _has_years_for_names(layout: Layout, rows: list[Row]) -> bool:
    numbers = [layout.numbers(row) for row in rows[:2]]
    all_years = [len(row) > 1 and all(map(_YEAR.fullmatch, row)) for row in numbers]
    return all_years == [True, False] and numbers[0] == sorted(set(numbers[0]))


def _check_that_header_is_absent(layout: Layout, rows: list[Row], first_data: int) -> None:
    for number, row in reversed(list(enumerate(rows[:first_data], start=1))):
        if any(row) and not row[0].startswith(_COMMENT) and not layout.numbers(row):
            raise ValueError(
                f"Row {number} has {sum(map(bool, row))} names, but the rows below have "
                f"{layout.width} cells. Mend the header, or pass separator= if they were split "
                f"wrongly, header_row={number} to use these names, or header_row=0 for none."
            )
    numbers = layout.numbers(rows[first_data])
    if len(numbers) > 2 and all(map(str.isdecimal, numbers)):
        steps = {int(after) - int(before) for before, after in pairwise(numbers)}
        if len(steps) == 1 and min(steps) > 0:
            raise ValueError(
                f"Row {first_data + 1} counts up ({', '.join(numbers[:3])}), so it could be names "
                f"or data. Pass header_row={first_data + 1} for names, or header_row=0 for data."
            )
