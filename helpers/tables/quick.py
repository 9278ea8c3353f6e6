"""Reading a regular table at the speed of pandas."""

import io
import re
import warnings
from collections.abc import Collection
from itertools import islice
from typing import TextIO

import numpy as np
import pandas as pd

from helpers.tables.cells import is_blank, is_number
from helpers.tables.footer import SUMMARY_LABEL
from helpers.tables.header import Header
from helpers.tables.layout import Layout, cells_at
from helpers.tables.numbers import evident_decimal, holds_numbers
from helpers.tables.sources import SPACES, split_rows

_ROWS_TO_JUDGE_BY = 50
_MOST_CATEGORIES = 50
_CONVERTIBLE = re.compile(r"[-+]?([\d.,][-+\d.,e]*|inf|infinity)|true|false", re.IGNORECASE)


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
    columns = list(zip(*(cells_at(row, positions) for row in sample), strict=True))
    word_types = {
        position: _type_for_words(set(cells) - missing)
        for position, cells in enumerate(columns)
        if position in text_positions
        or not all(is_number(cell) or is_blank(cell) for cell in cells[:_ROWS_TO_JUDGE_BY])
    }
    figures = [cell for row in sample[:_ROWS_TO_JUDGE_BY] for cell in layout.numbers(row)]
    decimal = decimal or evident_decimal(figures)
    if decimal is None and layout.separator == ";" and any("." in cell for cell in figures):
        return None

    for _ in islice(split_rows(file, layout.separator), header.rows_above_data):
        pass
    # Given a path, recent pandas reads on several cores, but it miscounts unusual opening lines.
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
                dtype=word_types,
                decimal=decimal or ".",
                na_values=list(missing),
                keep_default_na=False,
                skipinitialspace=True,
            )
    except (ValueError, TypeError, OverflowError, Warning):
        return None

    for position in positions:
        if position not in word_types:
            if not _is_finite_numbers(table[position]):
                return None
        elif position not in text_positions and holds_numbers(table[position]):
            return None
    return None if _has_irregular_rows(table, layout, header) else table


def _type_for_words(distinct: Collection[str]) -> str:
    """Prefer categories, which leave only the distinct values to be tidied."""
    # pandas may convert categories that could all be numbers, or all be truth values.
    has_words = any(not is_blank(cell) and not _CONVERTIBLE.fullmatch(cell) for cell in distinct)
    return "category" if has_words and len(distinct) <= _MOST_CATEGORIES else "str"


def _is_finite_numbers(column: pd.Series) -> bool:
    return column.dtype == np.int64 or (column.dtype == np.float64 and not np.isinf(column).any())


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
