"""Lesson 05 promises that its conclusions hold without the real file."""

from unittest.mock import patch

import pytest

import helpers
from helpers import r2, simulate_fleet
from tests.lessons.in_process import run_lesson


@pytest.fixture(scope="module")
def run():
    missing = helpers.DataUnavailableError("No file.")
    with patch.object(helpers, "load_fuel_consumption", side_effect=missing):
        return run_lesson("05")


def test_the_output_and_every_figure_say_simulated(run):
    assert "vehicles (simulated)" in run.printed
    assert "2014 ratings" not in run.printed
    assert len(run.figures) >= 5
    for figure in run.figures:
        assert "simulated" in figure.get_suptitle() + figure.axes[0].get_title()


def test_the_conclusions_hold(run):
    assert run.vehicles.duplicated(run.features).mean() > 0.25
    unconverged = r2(run.y, run.X @ run.weights + run.bias)
    with_slip = r2(run.y, run.X @ run.wrong_weights + run.wrong_bias)
    converged = r2(run.y, run.model.predict(run.train))
    assert with_slip == pytest.approx(unconverged, abs=0.02)
    assert run.report["agree"].tolist() == [True, True, True, False]
    assert converged > unconverged + 0.01
    assert run.model.intercept > 2 * run.bias
    assert run.slopes == pytest.approx({"X": 23, "Z": 23, "D": 27, "E": 16}, abs=0.05)
    assert r2(run.test["co2"], run.by_fuel) > 0.9999
    assert 0.6 < r2(run.y, run.engine_model.predict(run.train)) < converged
    assert run.residuals.groupby(run.train["fuel_type"]).mean().idxmin() == "E"


def test_the_fleet_is_seeded_and_has_the_real_columns(reference_data):
    real = helpers.load_fuel_consumption(reference_data / "FuelConsumptionCo2.csv")
    assert simulate_fleet().equals(simulate_fleet())
    assert list(simulate_fleet().columns) == list(real.columns)
