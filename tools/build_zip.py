"""Pack the course into the zip that Colab asks for, and that a class can be handed."""

import argparse
import zipfile
from pathlib import Path

from tools.lessons import ROOT, lesson_paths

# Named one by one, so that downloads, checkpoints and private files are never handed out.
PATTERNS = [
    "LICENSE",
    "Makefile",
    "README.md",
    "conftest.py",
    "environment.yml",
    "pyproject.toml",
    "data/README.md",
    "data/auto-mpg.data",
    "docs/**/*.md",
    "docs/**/*.png",
    "helpers/**/*.py",
    "tests/**/*.py",
    "tools/*.py",
    "tools/pins/*.txt",
]


def course_files() -> list[Path]:
    found = [path for pattern in PATTERNS for path in ROOT.glob(pattern)] + lesson_paths()
    return sorted(path for path in found if ".ipynb_checkpoints" not in path.parts)


def build_zip(target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in course_files():
            archive.write(path, "regression-course" / path.relative_to(ROOT))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", type=Path, default="dist/regression-course.zip")
    target = parser.parse_args().target
    build_zip(target)
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
