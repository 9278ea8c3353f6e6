"""Reading a regular table at the speed of pandas."""

import io
import warnings
from collections.abc import Collection
from itertools import islice
from typing import TextIO

import numpy as np
import pandas as pd

from helpers.tables.footer import SUMMARY_LABEL
from helpers.tables.header import Header
from helpers.tables.layout import Layout, cells_at
from helpers.tables.numbers import evident_decimal, holds_numbers
from helpers.tables.sources import SPACES, split_rows

_ROWS_TO_JUDGE_BY = 50


def read_quickly(
    file: TextIO,
    layout: Layout,
    header: Header,
    decimal: str | None,
    missing: frozenset[str],
    text_positions: Collection[int],
) -> pd.DataFrame | None:
    """Return the table with positions for names, or None if any of it needs a closer look."""
    sample = [row for row in layout.rows[header.rows_above_data :] if any(row)]
    if not sample or any(any(row[len(header.names) :]) for row in sample):
        return None
    positions = list(range(max(len(header.names), *map(len, sample))))
    head = [cells_at(row, positions) for row in sample[:_ROWS_TO_JUDGE_BY]]
    # pandas would make booleans of True and False, which the lessons treat as categories.
    as_text = {
        position: str
        for position, cells in enumerate(zip(*head, strict=True))
        if position in text_positions or any(cell.lower() in ("true", "false") for cell in cells)
    }
    figures = [cell for row in sample[:_ROWS_TO_JUDGE_BY] for cell in layout.numbers(row)]
    decimal = decimal or evident_decimal(figures)

    for _ in islice(split_rows(file, layout.separator), header.rows_above_data):
        pass
    # Given a path, recent pandas reads on several cores. It must then skip the header itself.
    by_path = (
        isinstance(file, io.TextIOWrapper)
        and file.newlines in ("\n", "\r\n")
        and header.rows_above_data == 1
        and not any("\n" in cell for cell in layout.rows[0])
    )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", pd.errors.DtypeWarning)
            warnings.simplefilter("error", pd.errors.ParserWarning)
            table = pd.read_csv(
                file.name if by_path else file,
                skiprows=1 if by_path else 0,
                encoding=file.encoding,
                compression=None,
                sep=r"\s+" if layout.separator == SPACES else layout.separator,
                names=positions,
                index_col=False,
                dtype=as_text or None,
                decimal=decimal or ".",
                na_values=list(missing),
                keep_default_na=False,
                # Numbers parse with or without it, and it costs a fifth of the time.
                skipinitialspace=len(layout.number_columns) < len(positions),
            )
    except (ValueError, TypeError, OverflowError, Warning):
        return None

    # Between semicolons, 1.234 may be a thousand and more.
    if decimal is None and layout.separator == ";" and (table.dtypes == np.float64).any():
        return None
    for position in positions:
        if position not in text_positions and not _is_settled(table[position]):
            return None
    return None if _has_irregular_rows(table, layout, header) else table


def _is_settled(column: pd.Series) -> bool:
    """Say whether a column is finite numbers, or else words that are not meant as numbers."""
    if column.dtype in (np.int64, np.float64):
        return not np.isinf(column.to_numpy()).any()
    first = next((cell for cell in np.asarray(column) if pd.notna(cell)), "")
    return isinstance(first, str) and not holds_numbers(column)


def _has_irregular_rows(table: pd.DataFrame, layout: Layout, header: Header) -> bool:
    if table.empty or table.iloc[:, len(header.names) :].notna().to_numpy().any():
        return True
    last = table.iloc[-1].dropna()
    if any(SUMMARY_LABEL.fullmatch(str(cell).strip()) for cell in last.iloc[:1]):
        return True
    if layout.number_columns and last.index.intersection(layout.number_columns).empty:
        return True
    # Between spaces an empty cell leaves no trace, but for a row that ends too soon.
    if layout.separator == SPACES and table.iloc[:, -1].hasnans:
        return True
    all_have_gaps = all(column.hasnans for _, column in table.items())
    return all_have_gaps and bool(table.isna().all(axis="columns").any())
