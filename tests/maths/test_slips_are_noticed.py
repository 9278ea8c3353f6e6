"""Put each classic slip into a scratch copy of helpers, and see a test fail because of it."""

import os
import shutil
import subprocess
import sys

import pytest

from tools.lessons import ROOT

GRADIENT = "descending.py::test_cost_and_gradient_by_hand"
STEPS = "descending.py::test_steps_by_hand"
SCORES = "scores.py::test_scores_agree_with_the_libraries"
# The slip: the file, its right text, the wrong text, and a test that should object.
SLIPS = {
    "flipped sign": ("descent", "velocity - learning_rate", "velocity + learning_rate", STEPS),
    "missing 1/n": ("descent", "2 / len(y) * (X.T", "2 * (X.T", GRADIENT),
    "halved cost": ("descent", "np.mean(errors**2)", "np.mean(errors**2) / 2", GRADIENT),
    "a reused column": ("descent", "(X.T @ errors)", "(X.T[[0, 0]] @ errors)", GRADIENT),
    "whole-number weights": (
        "descent",
        "weights = weights + velocity",
        "weights = (weights + velocity).astype(int)",
        "descending.py::test_no_steps_leave_the_start_and_whole_numbers_do_not_truncate",
    ),
    "missing root": (
        "metrics",
        "np.sqrt(np.mean((actual - predicted) ** 2))",
        "np.mean((actual - predicted) ** 2)",
        SCORES,
    ),
    "swapped arguments": ("metrics", "r2(actual, predicted)", "r2(predicted, actual)", SCORES),
    "squared correlation for R²": (
        "metrics",
        "1 - model_error / baseline_error",
        "np.corrcoef(actual, predicted)[0, 1] ** 2",
        SCORES,
    ),
    "(n, 1) against (n,)": (
        "validation",
        "flat = array.ravel()",
        "flat = array",
        "bad_input.py::test_any_form_of_target_gives_the_same_answer[mse]",
    ),
    "test rows drawn with replacement": (
        "preprocessing",
        "return places[members]",
        "return generator.choice(places, len(members))",
        "preparing.py::test_a_split_takes_the_first_rows_of_the_seeds_shuffle",
    ),
    "fills learnt from test rows": (
        "preprocessing",
        "train = table if learn_from is None else learn_from",
        "train = table",
        "preparing.py::test_fills_are_learnt_from_the_training_rows_alone",
    ),
    "scales learnt from test rows": (
        "preprocessing",
        "means_and_spreads(train.values)",
        "means_and_spreads(features.values)",
        "preparing.py::test_scales_are_learnt_from_the_training_rows_alone",
    ),
    "an argument altered": (
        "preprocessing",
        "filled = table.copy()",
        "filled = table",
        "preparing.py::test_gaps_get_their_groups_mean_or_else_the_overall_one",
    ),
    "stopping before convergence": (
        "model",
        "tolerance=1e-13",
        "tolerance=1e-4",
        "precision.py::test_huge_offsets",
    ),
    "folds scored on fitted rows": (
        "folds",
        "products.scored[fold])",
        "products.fitted[fold])",
        "bad_input.py::test_cross_validation_is_unmoved_by_constant_and_dependent_columns",
    ),
}


@pytest.fixture
def scratch(tmp_path):
    for folder in ("helpers", "tests/maths"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    return tmp_path


def run_tests(folder, tests):
    command = [sys.executable, "-m", "pytest", "-xq", *(f"tests/maths/test_{t}" for t in tests)]
    no_plugins = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}
    return subprocess.run(command, cwd=folder, env=no_plugins, capture_output=True)


def test_the_copy_passes_without_a_slip(scratch):
    result = run_tests(scratch, sorted({test for *_, test in SLIPS.values()}))
    assert result.returncode == pytest.ExitCode.OK, result.stdout


@pytest.mark.parametrize("slip", SLIPS)
def test_the_copy_fails_with_a_slip(scratch, slip):
    module, right, wrong, test = SLIPS[slip]
    path = scratch / "helpers" / f"{module}.py"
    source = path.read_text(encoding="utf-8")
    assert source.count(right) == 1
    path.write_text(source.replace(right, wrong), encoding="utf-8")
    result = run_tests(scratch, [test])
    assert result.returncode == pytest.ExitCode.TESTS_FAILED, result.stdout
