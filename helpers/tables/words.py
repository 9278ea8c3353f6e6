"""Tidying columns of text, so that one category has one spelling."""

import unicodedata
import warnings

import numpy as np
import pandas as pd

_MOST_CATEGORIES_TO_COMPARE = 50
_UNTIDY = (" \n", "\t", "\0", "\N{NO-BREAK SPACE}")


def tidy_words(name: str, column: pd.Series, missing: frozenset[str]) -> pd.Series:
    """Return plain text without surrounding spaces, and with accents in one form."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        labels = _tidy(pd.Series(column.cat.categories), missing)
        if len(labels) <= _MOST_CATEGORIES_TO_COMPARE:
            _warn_of_near_twins(name, labels.dropna().unique().tolist())
        return pd.Series(
            labels.array.take(column.cat.codes.to_numpy(), allow_fill=True), column.index
        )
    return _tidy(column, missing)


def _tidy(column: pd.Series, missing: frozenset[str]) -> pd.Series:
    # Searching one long string is far quicker than visiting each cell, and few need a visit.
    try:
        joined = "\n".join(np.asarray(column).tolist())
    except TypeError:  # Looking for missing cells beforehand would take longer than the join.
        joined = column.str.cat(sep="\n")
    is_untidy = joined.endswith(" ") or any(mark in joined for mark in _UNTIDY)
    if not is_untidy and unicodedata.is_normalized("NFC", joined):
        return column
    column = column.str.replace("\N{NO-BREAK SPACE}", " ").str.replace("\0", "")
    column = column.str.strip().str.normalize("NFC")
    return column.mask(column.isin(missing))


def _warn_of_near_twins(name: str, labels: list[str]) -> None:
    """Point out "male" beside "Male". Merging them is not safe: "Aa" and "aa" are genotypes."""
    seen: dict[str, str] = {}
    for label in labels:
        twin = seen.setdefault(unicodedata.normalize("NFKC", label).casefold().rstrip("."), label)
        if twin != label:
            warnings.warn(
                f"Column {name!r} has both {twin!r} and {label!r}, which count as different "
                "categories. If they mean the same, give them one spelling.",
                stacklevel=2,
            )
            return
