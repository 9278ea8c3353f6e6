"""environment.yml and the pins agree with pyproject.toml, and the lessons run under conda."""

import tomllib

import pytest
import yaml
from packaging.requirements import Requirement

from tests.delivery.support import ODD_NAME, PLAIN_PYTEST, conda_environment, copy_course, run
from tools.lessons import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
CHECKERS = ("nbval>", "pytest>")


def test_environment_lists_the_projects_dependencies():
    listed = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    checkers = [r for r in PROJECT["optional-dependencies"]["test"] if r.startswith(CHECKERS)]
    expected = [f"python{PROJECT['requires-python']}", *PROJECT["dependencies"], *checkers]
    # conda-forge's NAME-base is NAME without its optional dependencies.
    assert sorted(line.replace("-base", "") for line in listed) == sorted(expected)


@pytest.mark.parametrize(("pins", "absent"), [("tested", set()), ("colab", {"jupyterlab"})])
def test_pins_cover_the_dependencies_within_their_bounds(pins, absent):
    lines = (ROOT / "tools" / "pins" / f"{pins}.txt").read_text(encoding="utf-8").splitlines()
    pinned = [Requirement(line) for line in lines if not line.startswith("#")]
    versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pinned}
    for needed in map(Requirement, PROJECT["dependencies"]):
        if needed.name not in absent:
            assert versions[needed.name] in needed.specifier


@pytest.mark.environment
def test_lessons_pass_in_the_conda_environment(tmp_path):
    course = copy_course(tmp_path / ODD_NAME)
    python = conda_environment(tmp_path / "python", "--file", course / "environment.yml")
    run(python, "-m", "jupyterlab", "--version")
    assert " passed" in run(python, *PLAIN_PYTEST, cwd=course)
