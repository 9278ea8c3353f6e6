"""Opening a file as lines of text, and splitting lines into cells."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TextIO

import charset_normalizer

from helpers.tables.limits import MAX_MEGABYTES, check_limit
from helpers.tables.workbooks import sheet_as_csv

Row = list[str]
Opener = Callable[[], TextIO]

SPACES = " "
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_ZIP_SIGNATURE = b"PK\x03\x04"
_WEB_PAGE_OR_JSON = re.compile(r'\s*(<!doctype|<html|<\?xml|(\[\s*)?\{\s*")', re.IGNORECASE)


def text_opener(path: Path, sheet: str | None, decimal: str | None) -> Opener:
    """Return a function that opens the file, or a workbook's sheet, as text."""
    if not path.is_file():
        raise ValueError(f"There is no file at {path.resolve()}. Check the name and the folder.")
    check_limit("The file's size in MB", path.stat().st_size / 1e6, MAX_MEGABYTES)
    with path.open("rb") as file:
        is_workbook = file.read(len(_ZIP_SIGNATURE)) == _ZIP_SIGNATURE
    if is_workbook:
        text = sheet_as_csv(path, sheet, decimal or ".")
        return lambda: io.StringIO(text, newline=None)

    # A table is not prose, so the encodings that fit rank by our order, not by how well they read.
    matches = charset_normalizer.from_path(path, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    start = str(match)[:4096]
    if match is None or start.count("\0") > len(start) / 10 or _WEB_PAGE_OR_JSON.match(start):
        raise ValueError(
            "This is not a table in text (UTF-8, UTF-16 or Windows-1252) or an .xlsx workbook. "
            'It may be a web page, JSON, an archive or an old .xls file. Save it as "CSV UTF-8".'
        )
    encoding = match.encoding.replace("utf_8", "utf_8_sig")
    return lambda: path.open(encoding=encoding)


def split_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Yield each row's cells, without the spaces around them."""
    lines = (line.replace("\0", "") for line in lines)
    if separator == SPACES:
        lines = (
            line.replace("\t", " ").replace("\N{NO-BREAK SPACE}", " ").strip() for line in lines
        )
    for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
        yield [cell.strip() for cell in row]
