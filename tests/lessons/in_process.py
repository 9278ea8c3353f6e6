"""Run a lesson's code without a kernel, so that a test can look at its variables and figures."""

import ast
import io
import warnings
from contextlib import redirect_stdout
from types import SimpleNamespace
from unittest.mock import patch

import matplotlib.pyplot as plt

from tools.lessons import has_tag, lesson_paths, read_lesson


def lesson(number):
    return read_lesson(next(path for path in lesson_paths() if path.name.startswith(number)))


def run_cell(source, names):
    """Run a cell, and return the value of its last line as a notebook would show it."""
    tree = ast.parse(source)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<cell>", "exec"), names)
    return last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


def run_lesson(number, settings="", **given):
    """Run every cell, with `settings` added to the end of the one that a learner edits."""
    names, figures, shown, printed = dict(given), [], [], io.StringIO()

    def show():
        figures.append(plt.gcf())
        figures[-1].canvas.draw()
        plt.close()

    with patch.object(plt, "show", show), redirect_stdout(printed), warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        for cell in lesson(number).cells:
            if cell.cell_type == "code" and not has_tag(cell, "setup"):
                extra = settings if has_tag(cell, "settings") else ""
                if (value := run_cell(f"{cell.source}\n{extra}", names)) is not None:
                    shown.append(value)
                    print(repr(value))
    return SimpleNamespace(**names, figures=figures, shown=shown, printed=printed.getvalue())
