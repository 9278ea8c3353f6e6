"""Run a learner's answer, and tell from its behaviour what is right or wrong with it."""

import inspect
import linecache
import re
import traceback
import warnings
from copy import deepcopy
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from ..notebook import without_formulas
from .catalogue import Exercise, Function, find

HEADINGS = {
    "not tried": ("Not tried yet.", "#999999"),
    "right": ("✓ Right.", "#009E73"),
    "slip": ("✗ A common slip.", "#E69F00"),
    "wrong": ("✗ Not right yet.", "#E69F00"),
    "error": ("✗ Your code stopped with an error.", "#D55E00"),
}


@dataclass(frozen=True, repr=False)
class Result:
    status: str  # a key of HEADINGS
    advice: str  # the course's words, with `code` marked
    evidence: str = ""  # the learner's values and lines, shown as they are

    @property
    def passed(self) -> bool:
        return self.status == "right"

    @property
    def message(self) -> str:
        return f"{HEADINGS[self.status][0]} {self.advice}\n{self.evidence}".strip()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        heading, colour = HEADINGS[self.status]
        advice = re.sub(r"`(.+?)`", r"<code>\1</code>", escape(self.advice, quote=False))
        evidence = f"<pre>{escape(self.evidence)}</pre>" if self.evidence else ""
        style = f"border-left: 4px solid {colour}; padding: 0.3em 0.8em"
        return without_formulas(f'<div style="{style}"><b>{heading}</b> {advice}{evidence}</div>')


def _is_blank(outcome: Any) -> bool:
    if isinstance(outcome, tuple):
        return any(part is ... for part in outcome)
    return outcome is None or outcome is ... or isinstance(outcome, NotImplementedError)


def _outcomes(exercise: Exercise, function: Function) -> list[Any]:
    """The result, or the exception, for each case. Every call gets its own copy of the input."""
    outcomes = []
    for case in exercise.cases:
        try:
            with warnings.catch_warnings(action="ignore"):
                outcome = function(*deepcopy(case))
        except Exception as error:
            outcome = error
        if exercise.observe and not (_is_blank(outcome) or isinstance(outcome, Exception)):
            outcome = exercise.observe(outcome, *deepcopy(case))
        outcomes.append(outcome)
    return outcomes


def _same(expected: Any, actual: Any, tolerance: float, *, any_shape: bool = False) -> bool:
    if isinstance(expected, Exception) or isinstance(actual, Exception):
        return type(expected) is type(actual)
    try:
        wanted, given = np.asarray(expected, dtype=object), np.asarray(actual, dtype=object)
        if any_shape:
            wanted, given = wanted.ravel(), given.ravel()
        if wanted.shape != given.shape:
            return False
        if any(isinstance(value, str | list) for value in [*wanted.flat, *given.flat]):
            return bool(wanted.tolist() == given.tolist())
        numbers = given.astype(float), wanted.astype(float)
        return bool(np.allclose(*numbers, rtol=tolerance, atol=1e-9, equal_nan=True))
    except (TypeError, ValueError):  # not numbers or words at all
        return False


def _shown(value: Any) -> str:
    if isinstance(value, pd.DataFrame):
        return value.to_string(max_rows=12, float_format="{:.6g}".format)
    if isinstance(value, pd.Series):
        return value.to_string(max_rows=12)
    if isinstance(value, np.ndarray):
        return np.array2string(value, precision=6, separator=", ", threshold=40)
    if isinstance(value, tuple):
        return "(" + ", ".join(_shown(part) for part in value) + ")"
    if isinstance(value, np.generic):
        value = value.item()
    return f"{value:.7g}" if isinstance(value, float) else repr(value)[:400]


def _evidence(exercise: Exercise, case: tuple[Any, ...], **results: Any) -> str:
    given = dict(zip(inspect.signature(exercise.solution).parameters, case, strict=True))
    lines = []
    for name, value in {**given, **results}.items():
        lines.append(f"{name} = " + _shown(value).replace("\n", "\n" + " " * (len(name) + 3)))
    return "\n".join(lines)


def _explain_error(exercise: Exercise, answer: Function, error: Exception, case: Any) -> Result:
    source = getattr(getattr(answer, "__code__", None), "co_filename", None)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == source]
    report = f"{type(error).__name__}: {error}"
    if not frames:
        wanted = ", ".join(inspect.signature(exercise.solution).parameters)
        return Result("error", f"Your function must take `({wanted})`.", report)
    number = frames[-1].lineno or 0
    line = linecache.getline(frames[-1].filename, number).strip()
    evidence = f"line {number}: {line}\n{report}\n\n{_evidence(exercise, case)}"
    return Result("error", "Here are the line, the error, and the input it was given.", evidence)


def _judge_function(exercise: Exercise, answer: Any) -> Result:
    if not callable(answer):
        example = f'check("{exercise.name}", my_{exercise.name})'
        return Result("wrong", f"Pass the function itself, with no brackets after it: `{example}`.")
    outcomes, expected = _outcomes(exercise, answer), _outcomes(exercise, exercise.solution)

    def agreement(reference: list[Any], tolerance: float = 0, **options: bool) -> list[bool]:
        pairs = zip(reference, outcomes, strict=True)
        return [_same(a, b, tolerance or exercise.tolerance, **options) for a, b in pairs]

    if all(outcome is None for outcome in outcomes):
        return Result("not tried", "Your function gives nothing back. It needs a `return` line.")
    if all(_is_blank(outcome) for outcome in outcomes):
        return _not_tried(exercise, "Replace the `...` with your code")
    right = agreement(expected)
    if all(right):
        return Result("right", f"Your function passed all {len(right)} trials.")
    if exercise.starter and all(agreement(_outcomes(exercise, exercise.starter))):
        return _not_tried(exercise, "The function still has its fault. Mend it")
    for message, slip in exercise.slip_answers():
        if all(agreement(_outcomes(exercise, slip))):
            return Result("slip", message)
    for case, outcome in zip(exercise.cases, outcomes, strict=True):
        if isinstance(outcome, Exception):
            return _explain_error(exercise, answer, outcome, case)
    first = right.index(False)
    advice = "Try working through this input by hand."
    if all(agreement(expected, any_shape=True)):
        shapes = np.shape(outcomes[first]), np.shape(expected[first])
        advice = "The values are right, but their shape is `{}` and should be `{}`.".format(*shapes)
    elif all(agreement(expected, tolerance=0.005)):
        advice = "Very close. If you rounded the result, return it unrounded."
    results = {"expected": expected[first], "yours": outcomes[first]}
    return Result("wrong", advice, _evidence(exercise, exercise.cases[first], **results))


def _judge_number(exercise: Exercise, answer: Any) -> Result:
    if _same(exercise.solution(), answer, exercise.tolerance):
        return Result("right", exercise.why)
    for message, slip in exercise.slip_answers():
        if _same(slip, answer, exercise.tolerance):
            return Result("slip", message)
    advice = f'Think again, or ask for `hint("{exercise.name}")`.'
    if not isinstance(answer, int | float | np.number):
        advice = "The answer is a single number, with no quotes around it."
    return Result("wrong", advice, f"yours = {_shown(answer)}")


def _not_tried(exercise: Exercise, task: str) -> Result:
    return Result("not tried", f'{task} and run the cell again. Stuck? `hint("{exercise.name}")`.')


def check(name: str, answer: Any) -> Result:
    """Try `answer` on several inputs. The result has `.passed` and `.message`."""
    exercise = find(name)
    if _is_blank(answer):
        return _not_tried(exercise, "Replace the `...` with your answer")
    return _judge_function(exercise, answer) if exercise.cases else _judge_number(exercise, answer)
