"""Figures for the two real data sets, on all rows, measured apart from this package."""

import numpy as np
import pandas as pd
import pytest

import helpers
from helpers import add_ones, fit, gradient_descent, least_squares, mse, r2, rmse
from tests.maths.problems import estimates

FOUR = ["weight", "model_year", "acceleration", "origin"]
ENGINE_AND_FUEL = ["engine_size", "cylinders", "fuel_combined"]


def rounds_to(found, *figures):
    """Whether each value is within half a unit of the last digit of its figure, given as text."""
    return all(
        abs(value - float(figure)) <= 0.5 * 10.0 ** -len(figure.partition(".")[2])
        for value, figure in zip(np.atleast_1d(found), figures, strict=True)
    )


@pytest.fixture(scope="module")
def cars():
    return helpers.load_auto_mpg()


@pytest.fixture(scope="module")
def fleet(reference_data):
    return helpers.load_fuel_consumption(reference_data / "FuelConsumptionCo2.csv")


def test_the_fills_by_make(cars):
    makes = cars.assign(make=cars["car_name"].str.split().str[0])
    filled = helpers.fill_with_group_mean(makes, "horsepower", by="make", decimals=0)
    gaps = filled["horsepower"][cars["horsepower"].isna()]
    assert gaps.to_dict() == {32: 112, 126: 112, 330: 70, 336: 112, 354: 70, 374: 115}


@pytest.mark.parametrize("solve", [fit, least_squares])
def test_the_exact_lines(cars, solve):
    complete = cars.dropna()
    assert rounds_to(estimates(solve(complete["horsepower"], complete["mpg"])), "39.936", "-0.158")
    assert rounds_to(estimates(solve(cars["weight"], cars["mpg"])), "46.32", "-0.00768")
    four = estimates(solve(cars[FOUR], cars["mpg"]))
    assert rounds_to(four, "-18.58", "-0.00593", "0.746", "0.072", "1.18")


@pytest.mark.parametrize(
    ("features", "scores", "weights"),
    [
        (FOUR[:1], ["-1.94", "0.692"], ["0.035", "0.0067"]),
        (FOUR[:2], ["0.801", "0.808"], []),
        ([*FOUR[:2], "displacement"], ["0.782", "0.808"], []),
        (FOUR[:3], ["0.800", "0.808"], []),
        (FOUR, ["0.801", "0.818"], ["0.0064", "-0.0068", "0.548", "0.127", "0.025"]),
    ],
)
def test_unscaled_descent_falls_short(cars, features, scores, weights):
    X, y = cars[features], cars["mpg"]
    ended = gradient_descent(add_ones(X), y, 5e-8, 100_000)[-1]
    assert rounds_to([r2(y, add_ones(X) @ ended), r2(y, fit(X, y).predict(X))], *scores)
    assert rounds_to(ended[: len(weights)], *weights)


def test_the_rate_at_which_raw_weights_diverge(cars):
    X, y = add_ones(cars["weight"]), cars["mpg"]
    assert len(gradient_descent(X, y, 1.04e-7, 500)) == 501
    with pytest.raises(helpers.DivergenceError):
        gradient_descent(X, y, 1.06e-7, 500)


def test_forward_addition(cars):
    cars = helpers.fill_with_group_mean(cars, "horsepower", by="cylinders")
    steps = helpers.forward_selection(cars.drop(columns=["mpg", "car_name"]), cars["mpg"])
    kept = steps[steps["kept"]]
    assert kept["feature"].tolist() == ["weight", "model_year", "origin"]
    assert kept["cv_rmse"].tolist() == pytest.approx([4.34, 3.44, 3.36], abs=0.03)


def test_three_times_ten_folds(cars):
    folds = helpers.make_folds(len(cars), 10, repeats=3)
    scores = helpers.cross_validate(cars[FOUR], cars["mpg"], folds)
    assert scores.mean() == pytest.approx(3.36, abs=0.03)


def test_the_seventies_underrate_the_eighties(cars):
    early, late = cars[cars["model_year"] < 80], cars[cars["model_year"] >= 80]
    predicted = fit(early[FOUR[:2]], early["mpg"]).predict(late)
    assert rounds_to([np.mean(late["mpg"] - predicted), rmse(late["mpg"], predicted)], "3.5", "5.8")


@pytest.mark.parametrize("solve", [fit, least_squares])
def test_the_exact_co2_model(fleet, solve):
    y = fleet["co2"]
    model = solve(fleet[ENGINE_AND_FUEL], y)
    assert rounds_to(estimates(model), "65.22", "10.86", "7.52", "9.60")
    predicted = model.predict(fleet)
    assert rounds_to([mse(y, predicted), r2(y, predicted)], "545.7", "0.864")
    assert rounds_to(model.predict([2.0, 4, 8.5]), "198.6")
    assert rounds_to(r2(y, solve(fleet[ENGINE_AND_FUEL[:2]], y).predict(fleet)), "0.773")


def test_unscaled_descent_on_co2_and_a_slip_that_only_the_check_finds(fleet):
    X, y = add_ones(fleet[ENGINE_AND_FUEL]), fleet["co2"]
    start = np.random.default_rng(0).random(4)
    ended = gradient_descent(X, y, 0.001, 2000, start=start)[-1]
    assert helpers.cost(X, y, ended) == pytest.approx(670, abs=5)
    assert ended @ [1, 2.0, 4, 8.5] == pytest.approx(186, abs=1)

    def slipped(X, y, weights):
        return helpers.gradient(X, y, weights)[[0, 1, 2, 2]]

    ended = helpers.descend(lambda weights: slipped(X, y, weights), start, 0.001, 2000)[-1]
    assert rounds_to(r2(y, X @ ended), "0.83")
    assert helpers.gradient_check(slipped, X, y, start)["agree"].tolist() == [True] * 3 + [False]


def test_one_slope_for_each_fuel_recovers_the_formula(fleet):
    X = pd.get_dummies(fleet["fuel_type"]).mul(fleet["fuel_combined"], axis=0)
    model = least_squares(X, fleet["co2"])
    assert rounds_to(model.coefficients[["X", "Z", "D", "E"]], "23", "23", "27", "16")
    predicted = model.predict(X)
    assert rounds_to(
        [r2(fleet["co2"], predicted), rmse(fleet["co2"], predicted)], "0.99998", "0.29"
    )


def test_twins_among_the_vehicles(fleet):
    assert helpers.twin_groups(fleet[[*ENGINE_AND_FUEL, "co2"]]).duplicated().sum() == 509
