"""The two ways to open the course: `regression-course` and `make start`."""

import json
import sys
import urllib.error
import urllib.request

import pytest

from helpers.launcher import main
from tests.delivery.lab import jupyter_server
from tests.delivery.support import ASCII_LOCALE, ODD_NAME, copy_course, program, run
from tools.lessons import lesson_paths


def contents(paths):
    return {path.name: path.read_bytes() for path in paths}


def assert_serves_the_lessons_privately(server):
    assert server["hostname"] == "localhost"
    listing = f"{server['url']}api/contents"
    with urllib.request.urlopen(f"{listing}?token={server['token']}", timeout=60) as reply:
        served = sorted(entry["name"] for entry in json.load(reply)["content"])
    assert served == [path.name for path in lesson_paths()]
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(listing, timeout=60)


def test_it_copies_every_lesson_to_a_default_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["--no-launch"])
    assert contents((tmp_path / "regression-lessons").iterdir()) == contents(lesson_paths())


def test_it_keeps_a_learners_file_and_says_so(tmp_path, capsys):
    first, *others = lesson_paths()
    (tmp_path / first.name).write_bytes(b"my answers")
    main([str(tmp_path), "--no-launch"])
    assert contents(tmp_path.iterdir()) == contents(others) | {first.name: b"my answers"}
    kept = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Kept")]
    assert kept == [f"Kept your {first.name}"]


def test_a_file_in_the_folders_place_gets_a_message(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match=r"Could not copy to .*taken"):
        main([str(tmp_path / "taken"), "--no-launch"])


@pytest.mark.parametrize("env", [ASCII_LOCALE, {"PYTHONIOENCODING": "ascii"}])
def test_an_odd_folder_name_without_utf8(tmp_path, env):
    run(sys.executable, "-m", "helpers.launcher", tmp_path / ODD_NAME, "--no-launch", env=env)
    assert contents((tmp_path / ODD_NAME).iterdir()) == contents(lesson_paths())


def test_it_opens_jupyterlab(tmp_path):
    with jupyter_server(sys.executable, "-m", "helpers.launcher", tmp_path / ODD_NAME) as server:
        assert_serves_the_lessons_privately(server)


@pytest.mark.environment
def test_make_start_sets_up_a_fresh_copy(tmp_path):
    course = copy_course(tmp_path / ODD_NAME)
    with jupyter_server(program("make"), "start", cwd=course, env={"LC_ALL": "C"}) as server:
        assert_serves_the_lessons_privately(server)
