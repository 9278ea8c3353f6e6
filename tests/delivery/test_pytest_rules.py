"""The rules in the conftest files, tried on a copy of the course that lacks the Canadian file."""

import sys

import nbformat
import pytest

from tests.delivery.support import PLAIN_PYTEST, copy_course, run
from tools.lessons import lesson_paths, needs_canadian_file, write_lesson


@pytest.fixture
def python_in_copy(tmp_path):
    copy_course(tmp_path)
    unset = dict.fromkeys(["COURSE_OFFLINE", "COURSE_REQUIRE_DATA", "COURSE_TEST_ALL"], "")
    learner = unset | {"COURSE_DATA": str(tmp_path / "data"), "PYTHONPATH": str(tmp_path)}
    return lambda *arguments, status=0, **env: run(
        sys.executable, *arguments, cwd=tmp_path, env=learner | env, status=status
    )


def test_lesson_05_passes_on_the_simulated_fleet_and_the_run_says_so(python_in_copy, tmp_path):
    for path in lesson_paths(tmp_path / "notebooks"):
        if not needs_canadian_file(path):
            path.unlink()
    assert "its outputs were not compared" in python_in_copy(*PLAIN_PYTEST)


def test_other_lessons_are_still_compared_and_run_offline(python_in_copy, tmp_path):
    for path in lesson_paths(tmp_path / "notebooks"):
        path.unlink()
    stale = nbformat.v4.new_output("stream", text="stale\n")
    source = "import os\nprint('offline:', os.environ['COURSE_OFFLINE'])"
    cell = nbformat.v4.new_code_cell(source, execution_count=1, outputs=[stale])
    write_lesson(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "notebooks" / "01_a.ipynb")
    printed = python_in_copy(*PLAIN_PYTEST, status=1)
    assert "offline: 1" in printed
    assert "not compared" not in printed


def test_ci_requires_the_canadian_file(python_in_copy):
    printed = python_in_copy(*PLAIN_PYTEST, status=4, COURSE_REQUIRE_DATA="1")
    assert "FuelConsumptionCo2.csv is absent" in printed


def test_absent_reference_files_skip_except_in_ci(python_in_copy, tmp_path):
    (tmp_path / "tests" / "test_a.py").write_text("def test_a(reference_data): pass")
    command = ["-m", "pytest", "tests/test_a.py"]
    assert "the reference files are absent" in python_in_copy(*command)
    assert "Nothing may skip" in python_in_copy(*command, status=1, COURSE_TEST_ALL="1")
