import datetime
import zipfile

import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from helpers.tables import limits, read_table

ROWS = [["part", "count", "mass"], ["bolt, long", 4, 1.234], ["nut", 9, 2.125]]
PARTS = pd.DataFrame(ROWS[1:], columns=ROWS[0])


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "parts.xlsx")
        return tmp_path / "parts.xlsx"

    return save


def test_the_table_is_found_among_notes_titles_and_totals(workbook):
    rows = [["Parts"], [], *([None, *row] for row in ROWS), [None, "Total", "=SUM(C4:C5)"]]
    path = workbook(notes=[["About"], ["Version", 2]], empty=[], data=rows)
    assert_frame_equal(read_table(path), PARTS)


def test_two_tables_need_a_choice(workbook):
    path = workbook(old=[ROWS[0], ROWS[2], ROWS[1]], new=ROWS)
    with pytest.raises(ValueError, match=r"\['old', 'new'\].*sheet="):
        read_table(path)
    with pytest.raises(ValueError, match=r"no sheet 'newer'.*\['old', 'new'\]"):
        read_table(path, sheet="newer")
    assert_frame_equal(read_table(path, sheet="new"), PARTS)


@pytest.mark.parametrize("decimal", [None, ","])
def test_true_numbers_are_safe_beside_decimal_commas_in_text(workbook, decimal):
    path = workbook(data=[["x", "y"], [1.234, "2,5"], [2.125, "3,5"]])
    assert read_table(path, decimal=decimal).to_numpy().tolist() == [[1.234, 2.5], [2.125, 3.5]]


def test_dates_come_back_as_text(workbook):
    path = workbook(data=[["day", "x"], [datetime.date(2020, 1, 2), 1]])
    assert read_table(path)["day"].tolist() == ["2020-01-02"]


def test_a_stray_word_has_the_row_number_of_the_sheet(workbook):
    with pytest.raises(ValueError, match=r"'count'.*row 6 has 'many'"):
        read_table(workbook(data=[["Parts"], [], *ROWS, ["pin", "many", 1]]))


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("MAX_UNPACKED_MEGABYTES", "unpacked"),
        ("MAX_COLUMNS", "columns"),
        ("MAX_WORKBOOK_CELLS", "cells"),
    ],
)
def test_limits(workbook, monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(ValueError, match=f"{message}.*the limit is 0"):
        read_table(workbook(data=ROWS))


def test_an_empty_workbook(workbook):
    with pytest.raises(ValueError, match="empty"):
        read_table(workbook(data=[]))


def test_a_workbook_cut_short(workbook):
    path = workbook(data=ROWS)
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(ValueError, match="damaged"):
        read_table(path)


def test_an_archive_that_is_no_workbook(tmp_path):
    with zipfile.ZipFile(tmp_path / "data.zip", "w") as archive:
        archive.writestr("data.csv", "x,y\n1,2\n")
    with pytest.raises(ValueError, match="Unpack"):
        read_table(tmp_path / "data.zip")
