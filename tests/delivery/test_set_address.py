"""Switching the lessons from an upload to a download."""

import argparse
import sys

import pytest

from tests.delivery.support import copy_course, run
from tools.lessons import lesson_paths, read_lesson
from tools.set_address import github_repository


@pytest.mark.parametrize(
    "address",
    ["https://github.com/o/n.b", "https://github.com/o/n.b/", "git@github.com:o/n.b.git"],
)
def test_each_form_of_address(address):
    assert github_repository(address) == "o/n.b"


@pytest.mark.parametrize(
    "address", ["o/n", "https://github.com/o", "https://github.com/o/n/tree/x"]
)
def test_anything_else_is_refused(address):
    with pytest.raises(argparse.ArgumentTypeError, match="OWNER/NAME"):
        github_repository(address)


def test_a_second_address_replaces_the_first_and_outputs_stay(tmp_path):
    command = [sys.executable, "-m", "tools.set_address"]
    run(*command, "https://github.com/OWNER/OLD", cwd=copy_course(tmp_path))
    run(*command, "https://github.com/OWNER/NAME", "--branch", "spring", cwd=tmp_path)

    source = (tmp_path / "tools" / "setup_cell.py").read_text(encoding="utf-8")
    assert '"https://github.com/OWNER/NAME/archive/refs/heads/spring.zip"' in source
    for path in lesson_paths():
        opening, *rest = read_lesson(tmp_path / "notebooks" / path.name).cells
        assert opening.source.count("Open in Colab") == 1
        assert f"/github/OWNER/NAME/blob/spring/notebooks/{path.name})" in opening.source
        pairs = zip(rest, read_lesson(path).cells[1:], strict=True)
        assert [new.source for new, old in pairs if new != old] == [source.rstrip()]
