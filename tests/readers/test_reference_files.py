import hashlib

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from helpers.datasets import auto_mpg_path, download, load_auto_mpg, load_fuel_consumption
from helpers.tables import read_table


def test_the_shipped_file_has_its_six_question_marks():
    lines = auto_mpg_path().read_text(encoding="ascii").splitlines()
    marked = [row for row, line in enumerate(lines) if "?" in line]
    assert (len(lines), marked) == (398, [32, 126, 330, 336, 354, 374])
    assert np.flatnonzero(load_auto_mpg()["horsepower"].isna()).tolist() == marked


def test_the_shipped_values_are_ucis(reference_data):
    ours, theirs = (
        pd.read_csv(path, sep=r"\s+", header=None, na_values="?")
        for path in (auto_mpg_path(), reference_data / "auto-mpg" / "auto-mpg.data")
    )
    assert_frame_equal(ours, theirs, check_exact=True)


@pytest.mark.parametrize(
    "name",
    [
        "auto-mpg.data",
        "kaggle_auto-mpg.csv",
        "seaborn_mpg.csv",
        "header-added_auto-mpg.data",
        "auto-mpg.xlsx",
    ],
)
def test_auto_mpg_copies_are_the_same_cars(reference_data, name):
    assert_frame_equal(load_auto_mpg(reference_data / "auto-mpg" / name), load_auto_mpg())


def test_islr_lacks_one_car(reference_data):
    cars = load_auto_mpg(reference_data / "auto-mpg" / "islr_Auto.csv")
    assert len(cars) == 397
    assert_frame_equal(cars.dropna(ignore_index=True), load_auto_mpg().dropna(ignore_index=True))


@pytest.mark.parametrize(
    ("name", "rows", "absent"),
    [
        ("FuelConsumptionCo2.csv", 1067, []),
        ("fuel/my2025-fuel-consumption-ratings.csv", 649, []),
        ("fuel/my2015-2024-fuel-consumption-ratings.csv", 10058, []),
        ("fuel/MY2022 Fuel Consumption Ratings.csv", 974, []),
        ("fuel/CO2 Emissions_Canada.csv", 7385, ["model_year"]),
    ],
)
def test_fuel_files(reference_data, name, rows, absent):
    vehicles = load_fuel_consumption(reference_data / name)
    assert len(vehicles) == len(read_table(reference_data / name)) == rows
    assert vehicles.columns[vehicles.isna().any()].tolist() == absent
    blend = 0.55 * vehicles["fuel_city"] + 0.45 * vehicles["fuel_highway"]
    assert (blend - vehicles["fuel_combined"]).abs().median() < 0.1
    assert (vehicles["co2"] / vehicles["fuel_combined"]).median() == pytest.approx(23.2, abs=0.3)


@pytest.mark.parametrize(
    ("name", "rows", "options"),
    [
        ("Advertising.csv", 200, {}),
        ("insurance.csv", 1338, {}),
        ("winequality-red.csv", 1599, {"sep": ";"}),
        ("penguins.csv", 344, {}),
        ("french_decimal-comma_fuel.csv", 396, {"sep": ";", "decimal": ","}),
    ],
)
def test_other_files_agree_with_pandas_told_their_layout(reference_data, name, rows, options):
    path = reference_data / "other" / name
    table = read_table(path)
    assert len(table) == rows
    assert_frame_equal(table, pd.read_csv(path, **options), check_exact=True)
    for load in (load_auto_mpg, load_fuel_consumption):
        with pytest.raises(ValueError, match="This is not"):
            load(path)


def test_the_download_expects_the_reference_file(reference_data):
    content = (reference_data / download.FILE_NAME).read_bytes()
    assert hashlib.sha256(content).hexdigest() == download.SHA256
