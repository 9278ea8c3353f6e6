"""Where the course keeps its data and lessons."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries both folders inside the package; a checkout or a zip has them beside it.
INSTALLED = (_PACKAGE / "notebooks").is_dir()
_ROOT = _PACKAGE if INSTALLED else _PACKAGE.parent

DATA_FOLDER = _ROOT / "data"
LESSONS_FOLDER = _ROOT / "notebooks"
