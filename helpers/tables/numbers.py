"""Turning columns of text into numbers, or saying which cell is in the way."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from helpers.tables.cells import NUMBER_BY_DECIMAL, in_ascii, is_blank, is_quantity, split_unit

_SAMPLE_SIZE = 100
# With this many different words, in this share of its cells, a column holds codes such as tickets.
_WORDS_IN_CODES = 10
_SHARE_OF_WORDS_IN_CODES = 0.1


def spread_sample(column: pd.Series) -> list[str]:
    """Return cells from all along a column, without the blank ones."""
    sample = column.iloc[:: len(column) // _SAMPLE_SIZE + 1].dropna()
    if len(sample) < _SAMPLE_SIZE / 4:
        sample = column.dropna().iloc[:_SAMPLE_SIZE]
    cells = (str(cell).strip() for cell in sample.tolist())
    return [cell for cell in cells if not is_blank(cell)]


def holds_numbers(column: pd.Series) -> bool:
    """Say whether a column of text is meant as numbers, stray words aside."""
    cells = spread_sample(column)
    words = [cell for cell in cells if not is_quantity(cell)]
    if len(set(words)) > _WORDS_IN_CODES and len(words) > _SHARE_OF_WORDS_IN_CODES * len(cells):
        return False
    if len(words) > len(cells) / 2:
        return False
    # An address begins with a number too, but what follows it keeps changing.
    units = {split_unit(in_ascii(cell))[1] for cell in cells}
    return len(units) <= _WORDS_IN_CODES


def figures_of(column: pd.Series) -> pd.Series:
    """Return the cells that are not blank, in ASCII and without the unit that most share."""
    cells = column.dropna()
    units = Counter(split_unit(in_ascii(cell))[1] for cell in spread_sample(column))
    unit = max(units, key=units.__getitem__, default="")
    if not unit and "".join(cells.tolist()).isascii():
        return cells[~cells.isin(list(filter(is_blank, set(cells.tolist()))))]
    figures = {cell: in_ascii(cell) for cell in cells.unique() if not is_blank(cell)}
    if unit:
        parts = {cell: split_unit(figure) for cell, figure in figures.items()}
        # Another unit, or none, may mean another scale, so that cell must not pass as a number.
        figures = {cell: figure if own == unit else "" for cell, (figure, own) in parts.items()}
    return cells.map(figures).dropna()


def evident_decimal(figures: Iterable[str]) -> str | None:
    """Return the decimal mark that most figures call for: 1,5 calls for one, 1,234 does not."""
    point, comma = NUMBER_BY_DECIMAL["."].fullmatch, NUMBER_BY_DECIMAL[","].fullmatch
    lead = sum(bool(point(figure)) - bool(comma(figure)) for figure in figures)
    return None if lead == 0 else "." if lead > 0 else ","


def parse(figures: pd.Series, decimal: str) -> pd.Series:
    """Return the figures as int64 or float64, with NaN for any that is not a finite number."""
    to_plain = str.maketrans(decimal, ".", "., '".replace(decimal, ""))
    is_valid = NUMBER_BY_DECIMAL[decimal].fullmatch
    codes, distinct = pd.factorize(figures)
    plain = [figure.translate(to_plain) if is_valid(figure) else "" for figure in distinct]
    values = pd.to_numeric(np.array(plain, dtype=object), errors="coerce")
    if values.dtype != np.int64:
        values = np.where(np.isinf(values.astype(float)), np.nan, values.astype(float))
    return pd.Series(values[codes], index=figures.index)


def to_numbers(
    columns: dict[str, pd.Series], decimal: str | None, separator: str, *, may_be_text: bool
) -> dict[str, pd.Series]:
    """Convert columns that are indexed by their rows in the file."""
    figures = {name: figures_of(column) for name, column in columns.items()}
    marks = {
        name: decimal or evident_decimal(spread_sample(cells)) or evident_decimal(cells.unique())
        for name, cells in figures.items()
    }
    in_file = {mark for mark in marks.values() if mark}
    converted = {}
    for name, column in columns.items():
        mark = marks[name] or _decimal_by_context(name, figures[name], in_file, separator)
        numbers = parse(figures[name], mark)
        if strays := numbers.index[numbers.isna()].tolist():
            row, value = strays[0], column[strays[0]]
            more = f" (and {len(strays) - 1:,} more cells do not fit)" if strays[1:] else ""
            as_text = f", or text={[name]} to keep the column as text" if may_be_text else ""
            raise ValueError(
                f"Column {name!r} holds numbers, but row {row} has {value!r}{more}. Correct the "
                f"cell, or pass missing={[value]} to count it as missing{as_text}."
            )
        converted[name] = numbers.reindex(column.index)
    return converted


def _decimal_by_context(name: str, figures: pd.Series, in_file: set[str], separator: str) -> str:
    """Choose for a column whose own figures, such as 12 or 1,234, fit either mark."""
    if len(in_file) == 1:
        return next(iter(in_file))
    # Files that use semicolons often put points between thousands.
    doubtful = ",." if in_file or separator == ";" else ","
    for row, figure in figures.drop_duplicates().items():
        if any(mark in figure for mark in doubtful) and NUMBER_BY_DECIMAL["."].fullmatch(figure):
            raise ValueError(
                f"In column {name!r}, row {row}, {figure!r} could have a decimal mark or a mark "
                "between thousands. Pass decimal='.' or decimal=',' to name the decimal mark."
            )
    return "."
