"""Lesson 09, with only its one cell changed."""

import re

import numpy as np
import pandas as pd
import pytest

from helpers import r2, training_and_test_cars
from tests.lessons.in_process import lesson, run_lesson


def run_on(table, target, settings=""):
    return run_lesson("09", f"table, target = given, {target!r}\n{settings}", given=table)


def assert_scikit_learn_agrees(run):
    (code,) = re.findall(
        r"```python\n(.*?)```", "".join(c.source for c in lesson("09").cells), re.S
    )
    names = dict(vars(run))
    exec(code, names)
    assert names["sklearn_predicted"] == pytest.approx(run.predicted, rel=1e-6)


def test_untouched_it_uses_the_test_cars_of_the_other_lessons():
    run = run_lesson("09")
    assert run.test.index.equals(training_and_test_cars()[1].index)
    assert_scikit_learn_agrees(run)


@pytest.mark.parametrize(
    ("name", "target", "least_r2", "first_feature", "left_out"),
    [
        ("other/Advertising.csv", "Sales", 0.8, "TV", ["Unnamed: 0"]),
        ("other/insurance.csv", "charges", 0.7, "smoker", []),
        ("other/winequality-red.csv", "quality", 0.25, "alcohol", []),
        ("other/penguins.csv", "body_mass_g", 0.8, "flipper_length_mm", ["2 of the 344 rows"]),
        ("other/french_decimal-comma_fuel.csv", "consommation", 0.7, "cylindree", []),
        ("fuel/my2025-fuel-consumption-ratings.csv", "co2", 0.98, None, ["model_year", "model"]),
        ("fuel/my2015-2024-fuel-consumption-ratings.csv", "co2", 0.98, None, ["model"]),
        ("fuel/MY2022 Fuel Consumption Ratings.csv", "co2", 0.98, None, ["model_year", "model"]),
        ("fuel/CO2 Emissions_Canada.csv", "co2", 0.98, None, ["model_year", "model"]),
    ],
)
def test_real_files(reference_data, name, target, least_r2, first_feature, left_out):
    reader = "load_fuel_consumption" if name.startswith("fuel") else "read_table"
    settings = f"table, target = {reader}(path), {target!r}"
    run = run_lesson("09", settings, path=reference_data / name)

    assert r2(run.y_test, run.predicted) > least_r2
    assert run.left_out["left out"].tolist() == left_out
    assert run.train.merge(run.test).empty
    if first_feature:
        assert run.chosen[0] == first_feature
        assert "all but equals" not in run.printed
    else:
        assert "all but equals the target" in run.printed
    assert_scikit_learn_agrees(run)


def houses(n=200, noise_columns=0):
    generator = np.random.default_rng(0)
    table = pd.DataFrame(generator.normal(size=(n, noise_columns))).add_prefix("measurement ")
    table["area"] = generator.uniform(40, 200, n)
    table["town"] = generator.choice(["Ayr", "Ely", "Rye"], n)
    table["price"] = 3 * table["area"] + 90 * (table["town"] == "Ely") + generator.normal(0, 80, n)
    return table


def test_new_rows_with_a_gap_and_an_unknown_category_are_predicted_and_reported():
    rows = 'new_rows = pd.DataFrame({"town": ["Ely", "Looe"], "area": [None, 900]})'
    run = run_on(houses(), "price", rows)
    assert np.isfinite(run.predictions["predicted price"]).all()
    assert "not in the training rows: 'Looe'" in run.printed
    assert "area is outside the training range in 1" in run.printed


def test_a_misnamed_column_in_the_new_rows_is_named():
    with pytest.raises(ValueError, match=r"no column 'area'\. Did you mean 'Area'"):
        run_on(houses(), "price", 'new_rows = pd.DataFrame({"town": ["Ely"], "Area": [90]})')


def test_a_category_seen_only_in_test_rows():
    table = houses()
    table.loc[run_on(table, "price").test.index[0], "town"] = "Looe"
    run = run_on(table, "price")
    assert "Looe" not in set(run.train["town"])
    assert "not in the training rows: 'Looe'" in run.printed


def test_useless_features_are_called_useless():
    run = run_on(houses(noise_columns=2).drop(columns=["area", "town"]), "price")
    assert "No feature passed the rule" in run.printed


def test_a_table_of_categories_alone():
    assert run_on(houses().drop(columns="area"), "price").chosen == ["town"]


def test_names_show_as_typed():
    names = {"area": r"$\a$ <b>|_x", "price": "US$ or CA$^{"}
    run = run_on(houses().rename(columns=names), names["price"])
    assert all(name in repr(run.model) for name in names.values())
    html = "".join(value._repr_html_() for value in run.shown if hasattr(value, "html"))
    assert "&lt;b&gt;|_x" in html and "<b>" not in html
    assert r"\$\a\$ <b>|_x" in [
        label.get_text() for label in run.figures[0].axes[0].get_yticklabels()
    ]


def test_a_large_table_keeps_its_charts_legible():
    run = run_on(houses(100_000, noise_columns=30), "price")
    heatmap, selection, scatters = (figure.axes[0] for figure in run.figures)
    assert run.chosen == ["area", "town"]
    assert len(heatmap.get_yticklabels()) == 12
    assert len(selection.get_yticklabels()) == 20
    assert len(scatters.collections[0].get_offsets()) < 3100
