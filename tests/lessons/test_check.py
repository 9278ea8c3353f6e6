import numpy as np
import pandas as pd
import pytest

from helpers import check, gradient, hint, r2, rmse, solution
from helpers.exercises.catalogue import all_exercises, find
from helpers.exercises.teaching import solution_code

every_exercise = pytest.mark.parametrize("name", all_exercises())


@every_exercise
def test_the_solution_as_shown_runs_alone_and_passes(name):
    code = solution(name).text.split("```")[1].removeprefix("python")
    names = {}
    exec(code, names)
    assert check(name, names[f"my_{name}"]).passed


@every_exercise
def test_each_slip_gets_its_own_message(name):
    slips = find(name).slip_answers()
    assert slips
    for message, answer in slips:
        result = check(name, answer)
        assert (result.status, result.advice) == ("slip", message)
        assert solution_code(find(name)).splitlines()[-1].strip() not in result.message


def unfinished(*_):
    raise NotImplementedError


@every_exercise
def test_blank_answers_are_not_tried(name):
    blanks = [..., None] + [lambda *_: ..., lambda *_: None, unfinished] * bool(find(name).cases)
    assert {check(name, blank).status for blank in blanks} == {"not tried"}


@every_exercise
@pytest.mark.parametrize(
    "junk", ["text", {"a": 1}, [[1], [1, 2]], np.nan, object(), pd.DataFrame()]
)
def test_junk_fails_without_raising(name, junk):
    assert not check(name, junk).passed
    assert not check(name, lambda *_: junk).passed


def gradient_by_loops(X, y, weights):
    errors = [sum(row * weights) - target for row, target in zip(X, y, strict=True)]
    return [2 * sum(errors * column) / len(y) for column in X.T]


def split_by_sampling(table, n_test, seed):
    test = table.sample(n_test, random_state=seed)
    return [table.drop(test.index).reset_index(drop=True), test.reset_index(drop=True)]


def fill_in_place(train, test):
    for label, make in test["make"][test["horsepower"].isna()].items():
        test.loc[label, "horsepower"] = round(train["horsepower"][train["make"] == make].mean())
    return test


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("gradient", gradient_by_loops),
        ("gradient", gradient),
        ("rmse", rmse),
        ("rmse", lambda a, p: np.linalg.norm(a - p) / len(a) ** 0.5),
        ("r2", r2),
        ("r2", lambda a, p: 1 - ((a - p) ** 2).mean() / a.var()),
        ("split", split_by_sampling),
        ("fill_by_make", fill_in_place),
        ("first_word", lambda names: [name.split()[0] for name in names]),
        ("pearson", lambda x, y: np.corrcoef(x, y)[0, 1]),
    ],
)
def test_other_correct_answers_pass(name, answer):
    assert check(name, answer).passed


def split_by_randint(table, n_test, seed):
    drawn = table.index.isin(np.random.RandomState(seed).randint(len(table), size=n_test))
    return table[~drawn], table[drawn]


def descent_with_integers(X, y, rate, steps):
    weights = np.array([0] * X.shape[1])
    for _ in range(steps):
        for j, slope in enumerate(gradient(X, y, weights)):
            weights[j] -= rate * slope
    return weights


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("gradient", lambda X, y, w: -2 * (X @ w - y) @ X / len(X), "sign"),
        ("gradient", lambda X, y, w: 2 * (X @ w - y) @ X, "1/n"),
        ("gradient", lambda X, y, w: ((X @ w - y) * X.T).mean(axis=1), "halve"),
        ("gradient", lambda X, y, w: 2 / len(y) * X.T @ (X @ w.reshape(-1, 1) - y), "(n, 1)"),
        ("descent", descent_with_integers, "whole numbers"),
        ("rmse", lambda a, p: sum((a - p) ** 2) / len(a), "root"),
        ("r2", lambda a, p: 1 - ((a - p) ** 2).mean() / p.var(), "swapped"),
        ("r2", lambda a, p: pd.Series(a).corr(pd.Series(p)) ** 2, "correlation"),
        ("split", split_by_randint, "more than once"),
        ("standardise", lambda train, test: (test - np.mean(test)) / np.std(test), "test values"),
    ],
)
def test_slips_are_known_by_behaviour(name, answer, words):
    result = check(name, answer)
    assert result.status == "slip"
    assert words in result.message


def test_a_wrong_answer_is_shown_with_its_input():
    result = check("rmse", lambda actual, predicted: 7.0)
    assert result.status == "wrong"
    for part in ["actual = [10., 20., 30., 40.]", "expected = 2.738613", "yours = 7"]:
        assert part in result.message


def test_an_exception_is_shown_with_the_learners_line():
    def answer(actual, predicted):
        return np.reshape(actual, (7, 7)) - predicted

    result = check("rmse", answer)
    assert result.status == "error"
    assert "return np.reshape(actual, (7, 7)) - predicted" in result.message
    assert "ValueError" in result.message
    assert "`.T`" in check("gradient", lambda X, y, w: X @ (X @ w - y)).message
    assert "(actual, predicted)" in check("rmse", lambda errors: 0).message


def test_using_the_notebooks_data_in_place_of_an_argument_is_named():
    notebook = {"y": np.zeros(4), "np": np}
    exec("def answer(actual, predicted): return np.std(y - predicted)", notebook)
    assert "uses `y` from the notebook" in check("rmse", notebook["answer"]).message


def test_an_answer_that_alters_its_arguments_spoils_nothing():
    def vandal(actual, predicted):
        actual[:] = predicted
        return 0.0

    assert not check("rmse", vandal).passed
    assert not check("rmse", lambda actual, predicted: 0.0).passed


def test_a_learners_text_stays_text():
    html = check("rmse", lambda actual, predicted: "<b>bold</b>")._repr_html_()
    assert "&lt;b&gt;bold" in html


def test_hints_come_in_steps():
    first, second = find("gradient").hints
    shown = hint("gradient", step=1).text
    assert first in shown and second not in shown
    assert second in hint("gradient").text
    assert second in hint("gradient").text


@pytest.mark.parametrize("ask", [hint, solution, lambda name: check(name, rmse)])
def test_a_mistyped_name_suggests_the_nearest(ask):
    with pytest.raises(ValueError, match="Did you mean 'gradient'"):
        ask("Gradeint")
