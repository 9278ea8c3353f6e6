"""Tidying columns of text, so that one category has one spelling."""

import unicodedata
import warnings
from collections.abc import Iterable

import numpy as np
import pandas as pd

_SAMPLE_SIZE = 200
_MOST_CATEGORIES_TO_COMPARE = 50
_UNTIDY = (" \n", "\t", "\0", "\N{NO-BREAK SPACE}")


def tidy_words(name: str, column: pd.Series, missing: frozenset[str]) -> pd.Series:
    """Return the text without surrounding spaces, and with accents in one form."""
    cells = np.asarray(column)
    repeats = len(cells) <= _SAMPLE_SIZE or len(set(cells[:_SAMPLE_SIZE])) < _SAMPLE_SIZE * 0.9
    if repeats:
        words = [cell for cell in set(cells.tolist()) if isinstance(cell, str)]
        if len(words) <= _MOST_CATEGORIES_TO_COMPARE:
            _warn_of_near_twins(name, {_tidy(word) for word in words} - missing)
        joined = "\n".join(words)
    else:
        try:
            joined = "\n".join(cells.tolist())
        except TypeError:  # Looking for missing cells beforehand would take longer than the join.
            joined = column.str.cat(sep="\n")
    # Searching one long string is far quicker than visiting each cell, and few need a visit.
    is_untidy = joined.endswith(" ") or any(mark in joined for mark in _UNTIDY)
    if is_untidy or not unicodedata.is_normalized("NFC", joined):
        column = column.map(_tidy, na_action="ignore")
        column = column.mask(column.isin(missing))
    return column.infer_objects() if column.dtype == object else column


def _tidy(word: str) -> str:
    plain = word.replace("\N{NO-BREAK SPACE}", " ").replace("\0", "")
    return unicodedata.normalize("NFC", plain.strip())


def _warn_of_near_twins(name: str, labels: Iterable[str]) -> None:
    """Point out "male" beside "Male". Merging them is not safe: "Aa" and "aa" are genotypes."""
    seen: dict[str, str] = {}
    for label in sorted(labels):
        twin = seen.setdefault(unicodedata.normalize("NFKC", label).casefold().rstrip("."), label)
        if twin != label:
            warnings.warn(
                f"Column {name!r} has both {twin!r} and {label!r}, and both are kept. If they "
                f"mean the same: table[{name!r}] = table[{name!r}].replace({label!r}, {twin!r})",
                stacklevel=2,
            )
            return
