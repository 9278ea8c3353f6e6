"""Finding where the data ends, above any notes and totals."""

import re

import numpy as np
import pandas as pd

from helpers.tables.layout import Layout, cells_at
from helpers.tables.numbers import figures_of, parse
from helpers.tables.sources import SPACES, Row

SUMMARY_LABEL = re.compile(
    r"((grand )?totals?|sum|summe|gesamt|average|mean|moyenne)\W*", re.IGNORECASE
)


def without_footer(rows: dict[int, Row], layout: Layout) -> dict[int, Row]:
    """Drop the notes and totals that follow the data. Keys are row numbers in the file."""
    if not layout.number_columns:
        return rows
    numbers = list(rows)
    end = len(numbers)
    for index in reversed(range(1, end)):
        row = rows[numbers[index]]
        is_sentence = layout.separator == SPACES and len(layout.labels(row)) > len(row) / 2
        if layout.numbers(row) and not is_sentence:
            break
        if _begins_notes(row, layout, follows_gap=numbers[index] > numbers[index - 1] + 1):
            end = index
    kept = [rows[number] for number in numbers[:end]]
    while len(kept) > 1 and SUMMARY_LABEL.fullmatch(next(filter(None, kept[-1]))):
        kept.pop()
    # The label alone is not enough: Total is also a company.
    if len(kept) < end and _summarises(rows[numbers[len(kept)]], kept, layout):
        end = len(kept)
    return {number: rows[number] for number in numbers[:end]}


def _begins_notes(row: Row, layout: Layout, *, follows_gap: bool) -> bool:
    filled, full = sum(map(bool, row)), len(layout.used_columns)
    if follows_gap or layout.separator == SPACES:
        return filled != full
    return filled == 1 < full and (len(row) == 1 or (full > 2 and bool(layout.labels(row))))


def _summarises(summary: Row, rows: list[Row], layout: Layout) -> bool:
    if not layout.numbers(summary):
        return True
    for position in layout.number_columns:
        cells = pd.Series([cells_at(row, [position])[0] for row in [*rows, summary]])
        for decimal in ".,":
            values = parse(figures_of(cells), decimal).reindex(cells.index)
            above, last = values.iloc[:-1], values.iloc[-1]
            if last and np.isclose(last, [above.sum(), above.mean()], rtol=0.005).any():
                return True
    return False
