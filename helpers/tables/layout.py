"""Finding the separator, and which columns hold numbers, from a file's first rows."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from helpers.tables.cells import is_blank, is_quantity
from helpers.tables.limits import MAX_COLUMNS, check_limit
from helpers.tables.sources import SPACES, Row, split_rows

# In order of preference: commas and spaces also occur inside cells, tabs hardly ever.
SEPARATORS = ("\t", ";", ",", "|", SPACES)
_ROWS_TO_JUDGE_BY = 40
_UNSPLIT_NUMBERS = re.compile(r"(^|[,;|\t])[-\d.]+[,;|\t][-\d.]")


@dataclass(frozen=True)
class Layout:
    """A file's first rows under one separator. Columns are given by position."""

    separator: str
    rows: list[Row]
    used_columns: list[int]
    number_columns: list[int]

    @property
    def width(self) -> int:
        """The number of cells that a full row needs."""
        return max(self.used_columns, default=-1) + 1

    def numbers(self, row: Row) -> list[str]:
        """Return the numbers that a row has in the number columns."""
        return [cell for cell in cells_at(row, self.number_columns) if is_quantity(cell)]

    def labels(self, row: Row) -> list[str]:
        """Return the words that a row has where others have numbers."""
        cells = cells_at(row, self.number_columns or self.used_columns)
        return [cell for cell in cells if not is_blank(cell) and not is_quantity(cell)]

    def spans(self, row: Row) -> bool:
        """Say whether a row reaches across the table, as a title or a note does not."""
        if len(row) < self.width or (self.separator == SPACES and len(row) > self.width):
            return False
        filled = [bool(cell) for cell in cells_at(row, self.used_columns)]
        return sum(filled) > len(filled) / 2 or filled == [False, True]


def cells_at(row: Row, positions: list[int]) -> Row:
    """Return a row's cells at the given positions, empty where the row is too short."""
    return [row[position] if position < len(row) else "" for position in positions]


def find_layout(lines: list[str], separator: str | None) -> Layout:
    """Return the layout under the separator that makes the lines most like a table."""
    text = "".join(lines).replace("\N{NO-BREAK SPACE}", " ")
    present = [mark for mark in SEPARATORS[1:] if mark in text]
    layouts, failure = [], None
    for candidate in [separator] if separator else [SEPARATORS[0], *present]:
        try:
            layouts.append(_layout(list(split_rows(lines, candidate)), candidate))
        except csv.Error as error:
            failure = error
    if failure and not layouts:
        raise failure
    best = max(layouts, key=_likeness_to_a_table)
    check_limit("The number of columns", best.width, MAX_COLUMNS)
    return best


def _layout(rows: list[Row], separator: str) -> Layout:
    # The last rows of the sample are the furthest from any title.
    body = [row for row in rows if any(row)][-_ROWS_TO_JUDGE_BY:]
    with_figures = [row for row in body if any(map(is_quantity, row))]
    if len(with_figures) >= len(body) / 4:
        body = with_figures
    if separator == SPACES and body:
        [(usual, _)] = Counter(map(len, reversed(body))).most_common(1)
        body = [row for row in body if len(row) == usual]
    used, numeric = [], []
    for position, cells in enumerate(zip_longest(*body, fillvalue="")):
        values = [cell for cell in cells if not is_blank(cell)]
        if sum(map(bool, cells)) > len(body) / 2:
            used.append(position)
        if len(used) > MAX_COLUMNS:
            used.append(max(map(len, body)) - 1)
            break
        if sum(map(is_quantity, values)) > len(values) / 2 and len(values) >= len(body) / 4:
            numeric.append(position)
    return Layout(separator, rows, used or numeric, numeric)


def _likeness_to_a_table(layout: Layout) -> tuple[bool, bool, bool]:
    first = next(filter(layout.spans, layout.rows), [])
    is_unsplit = any(map(_UNSPLIT_NUMBERS.search, first)) or (len(first) == 1 and "," in first[0])
    has_header = len(layout.labels(first)) > len(layout.numbers(first)) and not is_unsplit
    return bool(layout.number_columns), has_header, layout.width > 1
