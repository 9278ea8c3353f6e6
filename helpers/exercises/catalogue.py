"""What an exercise is made of. Each lesson's file declares its own with `@exercise`."""

import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

Function = Callable[..., Any]


@dataclass(frozen=True)
class Exercise:
    name: str
    solution: Function
    hints: Sequence[str]
    why: str
    # Arguments to try, the tiniest first. With none, the answer is a number and not a function.
    cases: Sequence[tuple[Any, ...]] = ()
    # A message for each known slip, and the answers that make it: one, or a list of them.
    slips: dict[str, Any] = field(default_factory=dict)
    # The broken function that a learner is given to mend.
    starter: Function | None = None
    # Reduces (result, the function, *arguments) to what matters, where right answers can differ.
    observe: Function | None = None
    tolerance: float = 1e-6

    def slip_answers(self) -> list[tuple[str, Any]]:
        return [
            (message, answer)
            for message, answers in self.slips.items()
            for answer in (answers if isinstance(answers, list) else [answers])
        ]


_declared: dict[str, Exercise] = {}


def exercise(**parts: Any) -> Callable[[Function], Function]:
    """Declare the decorated function as the solution of an exercise with the same name."""

    def declare(solution: Function) -> Function:
        name = solution.__name__.lstrip("_")
        _declared[name] = Exercise(name, solution, **parts)
        return solution

    return declare


@cache
def all_exercises() -> dict[str, Exercise]:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module.name.startswith("lesson"):
            import_module(f".{module.name}", __package__)
    return _declared


def find(name: object) -> Exercise:
    exercises = all_exercises()
    if not isinstance(name, str):
        raise ValueError('Give the exercise\'s name first, in quotes: check("rmse", my_rmse).')
    if name not in exercises:
        nearest = get_close_matches(name.lower().removeprefix("my_"), exercises, n=1, cutoff=0)
        raise ValueError(f"There is no exercise called {name!r}. Did you mean {nearest[0]!r}?")
    return exercises[name]
