"""Fixtures and settings for the tests that run inside pytest's own process."""

import importlib
import os
import sys
from pathlib import Path

import matplotlib
import pytest
from hypothesis import settings

from tests.delivery.support import STAND_IN
from tools.lessons import ROOT

# Not through MPLBACKEND, which kernels would inherit in place of their inline backend.
matplotlib.use("Agg")

settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def reference_data():
    """The folder of public data files that the project reads in tests but does not ship."""
    folder = Path(os.environ.get("COURSE_DATA") or ROOT.parent / "shared" / "data")
    if not all((folder / part).is_dir() for part in ("auto-mpg", "fuel", "nist", "other")):
        stop = pytest.fail if os.environ.get("COURSE_REQUIRE_DATA") == "1" else pytest.skip
        stop("the reference files are absent: COURSE_DATA does not name their folder")
    return folder


@pytest.fixture
def colab_files(monkeypatch, tmp_path):
    """The stand-in `google.colab.files`, in an empty folder. Append to its `choices` to upload."""
    monkeypatch.syspath_prepend(STAND_IN)
    monkeypatch.chdir(tmp_path)
    yield importlib.import_module("google.colab.files")
    for name in ("google.colab.files", "google.colab", "google"):
        sys.modules.pop(name, None)
