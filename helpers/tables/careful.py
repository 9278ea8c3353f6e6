"""Reading an irregular table row by row, keeping each row's number for messages."""

import csv
from itertools import chain
from typing import TextIO

import pandas as pd

from helpers.tables.footer import without_footer
from helpers.tables.header import Header
from helpers.tables.layout import Layout
from helpers.tables.sources import SPACES, Row, split_rows

_EMPTY_OR_RULE = frozenset({"", "-", "--", "---", "\N{EN DASH}", "\N{EM DASH}"})


def read_carefully(
    file: TextIO, layout: Layout, header: Header, missing: frozenset[str]
) -> pd.DataFrame:
    """Return the cells as text, with positions for names and the file's row numbers as index."""
    rows = without_footer(_data_rows(file, layout, header), layout)
    width = len(header.names)
    for number, row in rows.items():
        if any(row[width:]) or (layout.separator == SPACES and len(row) < width):
            raise ValueError(
                f"Row {number} has {len(row)} cells, but the table has {width} columns. Put quotes "
                f"around any value that contains {layout.separator!r} and NA for any that is "
                "missing, or pass separator= or header_row= if the table was misunderstood."
            )
        if len(row) != width:
            row[:] = row[:width] + [""] * (width - len(row))
    cells = pd.DataFrame(list(rows.values()), list(rows), range(width), dtype=object)
    return cells.mask(cells.isin(missing)).dropna(how="all")


def _data_rows(file: TextIO, layout: Layout, header: Header) -> dict[int, Row]:
    # Files that were joined end to end repeat their header.
    repeated = layout.rows[header.rows_above_data - 1] if header.rows_above_data else []
    if layout.numbers(repeated) or not layout.number_columns:
        repeated = []
    rows: dict[int, Row] = {}
    row: Row = []
    number = 0
    try:
        # The extra line comes back as an empty row, unless an open quote has swallowed it.
        for number, row in enumerate(split_rows(chain(file, ["\n"]), layout.separator), start=1):
            if (
                number > header.rows_above_data
                and not _EMPTY_OR_RULE.issuperset(row)
                and row != repeated
            ):
                rows[number] = row
    except csv.Error as error:
        raise _open_quote(number + 1) from error
    if row:
        raise _open_quote(number)
    return rows


def _open_quote(row: int) -> ValueError:
    return ValueError(f'Row {row} opens a quote (") that is never closed. Close it or remove it.')
