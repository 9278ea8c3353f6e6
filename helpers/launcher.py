"""Copy the lessons into a folder of your own, and open them in JupyterLab."""

import argparse
import io
import sys
from pathlib import Path

from helpers.locations import LESSONS_FOLDER


def copy_lessons(folder: Path) -> None:
    """Copy the lessons that `folder` lacks, and say which of its files were kept."""
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in sorted(LESSONS_FOLDER.glob("*.ipynb")):
        content = lesson.read_bytes()
        try:
            with (folder / lesson.name).open("xb") as copy:
                copy.write(content)
            print(f"Copied {lesson.name}")
        except FileExistsError:
            print(f"Kept your {lesson.name}")
    print(f"The lessons are in {folder}")


def open_jupyterlab(folder: Path) -> None:
    """Serve `folder` with JupyterLab's own defaults: this computer only, behind a token."""
    from jupyterlab.labapp import LabApp  # Slow to import, and copying does not need it.

    # In a container the only user is often root, whom JupyterLab otherwise turns away.
    LabApp.launch_instance(argv=[str(folder), "--allow-root"])


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="regression-course", description=__doc__)
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default="regression-lessons",
        help="no file in it is ever overwritten (default: %(default)s)",
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    options = parser.parse_args(arguments)
    folder = options.folder.expanduser().resolve()

    if isinstance(sys.stdout, io.TextIOWrapper):
        # The folder's name may have letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    if folder != LESSONS_FOLDER:
        try:
            copy_lessons(folder)
        except OSError as error:
            sys.exit(f"Could not copy to {folder}: {error.strerror}. Name another folder.")
    if not options.no_launch:
        open_jupyterlab(folder)


if __name__ == "__main__":
    main()
