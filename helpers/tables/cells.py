"""What one cell holds: nothing, a number or words."""

import re

MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"})
# In a column of words these may be real categories.
MISSING_AMONG_NUMBERS = frozenset(
    {"-", "--", "\N{EN DASH}", "\N{EM DASH}", ".", "..", "...", "na", "n.a.", "none"}
    | {mark.lower() for mark in MISSING}
)

_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\N{MINUS SIGN}\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}", "-   "
)


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} ']\d{{2,3}})*[{thousands} ']\d{{3}}"
    fraction = r"\.\d*" if decimal == "." else r",\d+"
    plain = rf"(?:\d+(?:{fraction})?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    return re.compile(rf"[-+]?(?:{plain}|{grouped}(?:{fraction})?)", re.ASCII)


NUMBER_BY_DECIMAL = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_NUMBER = re.compile("|".join(number.pattern for number in NUMBER_BY_DECIMAL.values()), re.ASCII)
# Without the space, only symbols count as units: "4WD" and "A4" are names.
_WITH_UNIT = re.compile(r"([-+]?)([$€£¥₹] ?)?([-+]?[\d.,' ]*\d)( ?[%$€£°][CF]?| [^\W\d]\S*)?")


def in_ascii(cell: str) -> str:
    """Respell full-width digits, typeset minus signs and special spaces."""
    return cell if cell.isascii() else cell.translate(_TO_ASCII)


def split_unit(cell: str) -> tuple[str, str]:
    """Split "$12" or "12 kg" into its figure and its unit. Other cells have no unit."""
    match = _WITH_UNIT.fullmatch(cell)
    if not match:
        return cell, ""
    sign, before, figure, after = match.groups("")
    return sign + figure, before.strip() + after.strip()


def is_number(cell: str) -> bool:
    """Say whether a cell is a bare number, with either decimal mark."""
    return bool(_NUMBER.fullmatch(in_ascii(cell)))


def is_quantity(cell: str) -> bool:
    """Say whether a cell is a number, with or without a unit."""
    if is_number(cell):
        return True
    figure, unit = split_unit(in_ascii(cell))
    return bool(unit) and is_number(figure)


def is_blank(cell: str) -> bool:
    """Say whether a cell would count as missing in a column of numbers."""
    return cell.lower() in MISSING_AMONG_NUMBERS
