"""The steps from a file to a DataFrame."""

import csv
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import TextIO

import pandas as pd

from helpers.tables.careful import read_carefully
from helpers.tables.cells import MISSING
from helpers.tables.header import Header, find_header, unique_names
from helpers.tables.layout import find_layout
from helpers.tables.limits import MAX_COLUMNS, check_limit
from helpers.tables.numbers import holds_numbers, to_numbers
from helpers.tables.quick import read_quickly
from helpers.tables.sources import Opener, text_opener
from helpers.tables.words import tidy_words

_SAMPLE_LINES = 120
_LONGEST_LINE = 500_000


def read_table(
    path: str | PathLike[str],
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    missing: str | Iterable[str | float] = (),
    text: str | Iterable[str] | Callable[[str], bool] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV, space-separated or xlsx file. Numbers come back as int64 or float64.

    The layout is worked out from the file. Where that is not possible, a ValueError names the
    cause and the argument that settles it:

    separator: the character between cells; " " stands for any run of spaces and tabs.
    decimal: "." or ",".
    header_row: the row of column names, counted from 1, or 0 if there is none.
    sheet: the name of a workbook's sheet.
    missing: further values that mean "missing".
    text: columns to keep as text, by name or as a function of the name.
    """
    if separator is not None and len(separator) != 1:
        raise ValueError(f"separator must be one character, such as ';', not {separator!r}.")
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if header_row is not None and header_row < 0:
        raise ValueError("header_row counts from 1, or is 0 if the file has no header.")
    file = Path(path).expanduser()
    try:
        opener = text_opener(file, sheet, decimal)
        return _read(opener, separator, decimal, header_row, MISSING | _as_set(missing), text)
    except OSError as error:
        raise ValueError(
            f"{file.name} cannot be opened ({error.strerror}). Close any program that is using "
            "it, and check that you may read it."
        ) from error
    except csv.Error as error:
        raise ValueError(f"{file.name}: A cell is too long. Look for an unclosed quote.") from error
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}") from None


def _read(
    opener: Opener,
    separator: str | None,
    decimal: str | None,
    header_row: int | None,
    missing: frozenset[str],
    text: str | Iterable[str] | Callable[[str], bool],
) -> pd.DataFrame:
    with opener() as file:
        layout = find_layout(_first_lines(file, header_row or 0), separator)
    header = find_header(layout, header_row)
    if header_row:
        header = header._replace(names=header.names + [""] * (layout.width - len(header.names)))
    if separator is None and len(header.names) == 1 and set(",;") & set(header.names[0]):
        raise ValueError(
            f"There is only one column, {header.names[0]!r}. If whole rows are inside quotes, "
            "remove those. If one column is right, pass separator='\\t'."
        )
    check_limit("The number of columns", sum(map(bool, header.names)), MAX_COLUMNS)
    text_positions = _text_positions(header, text)

    with opener() as file:
        table = read_quickly(file, layout, header, decimal, missing, text_positions)
    is_converted = table is not None
    if table is None:
        with opener() as file:
            table = read_carefully(file, layout, header, missing)
    if table.empty:
        raise ValueError("There is a header but no data below it. Export the table again.")

    kept = {
        position: name
        for position, name in enumerate(header.names)
        if name or table[position].notna().any()
    }
    names = dict(zip(kept, unique_names(kept), strict=True))
    columns = {name: table[position] for position, name in names.items()}
    if not is_converted:
        numeric = {
            name: table[position]
            for position, name in names.items()
            if position not in text_positions and holds_numbers(table[position])
        }
        columns |= to_numbers(numeric, decimal, layout.separator, may_be_text=not callable(text))
    for name, column in columns.items():
        if not pd.api.types.is_numeric_dtype(column):
            columns[name] = tidy_words(name, column, missing)
    result = pd.DataFrame(columns, copy=False)
    result.index = pd.RangeIndex(len(result))
    return result


def _first_lines(file: TextIO, above_header: int) -> list[str]:
    lines: list[str] = []
    wanted = above_header + _SAMPLE_LINES
    while wanted and (line := file.readline(_LONGEST_LINE + 1)):
        check_limit("A line's length in characters", len(line), _LONGEST_LINE)
        lines.append(line)
        wanted -= bool(line.strip(",;\t \n"))
    if wanted == above_header + _SAMPLE_LINES:
        raise ValueError("The file is empty. Export or download it again.")
    return lines


def _text_positions(header: Header, text: str | Iterable[str] | Callable[[str], bool]) -> set[int]:
    names = unique_names(dict(enumerate(header.names)))
    wanted = set(filter(text, names)) if callable(text) else _as_set(text)
    if unknown := sorted(wanted.difference(names)):
        raise ValueError(f"text= names {unknown}, but the columns are {names}.")
    return {position for position, name in enumerate(names) if name in wanted}


def _as_set(values: str | float | Iterable[str | float]) -> frozenset[str]:
    return frozenset(map(str, [values] if isinstance(values, str | float | int) else values))
