"""Each lesson alone in an empty folder, on Colab's Python and versions, with a stand-in upload."""

import json

import pytest

from tests.delivery.support import STAND_IN, check_lessons, conda_environment, run
from tools import lessons
from tools.build_zip import build_zip
from tools.set_address import with_address


@pytest.mark.environment
def test_stored_outputs_hold_on_colabs_versions(tmp_path):
    python = conda_environment(tmp_path / "python", "python=3.13", "pip")
    run(python, "-m", "pip", "install", "--requirement", lessons.ROOT / "tools/pins/colab.txt")
    course_zip = tmp_path / "regression-course.zip"
    build_zip(course_zip)

    copies = [tmp_path / path.stem / path.name for path in lessons.lesson_paths()]
    for path, copy in zip(lessons.lesson_paths(), copies, strict=True):
        lesson = lessons.read_lesson(path)
        setup = next(cell for cell in lesson.cells if lessons.has_tag(cell, "setup"))
        setup.source = with_address(setup.source, "")
        setup.metadata.tags.append("nbval-ignore-output")  # The upload dialog prints.
        copy.parent.mkdir()
        lessons.write_lesson(lesson, copy)

    choices = json.dumps([[str(course_zip)]])
    check_lessons(python, copies, {"PYTHONPATH": str(STAND_IN), "COLAB_CHOICES": choices})
    assert all((copy.parent / course_zip.name).is_file() for copy in copies)


def test_the_stand_in_saves_renames_and_cancels_as_colab_does(colab_files, tmp_path_factory):
    picked = tmp_path_factory.mktemp("desktop") / "a.zip"
    picked.write_bytes(b"123")
    colab_files.choices += [[picked], [picked], []]
    assert [colab_files.upload() for _ in range(3)] == [
        {"a.zip": b"123"},
        {"a (1).zip": b"123"},
        {},
    ]
