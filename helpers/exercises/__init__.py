"""The exercises: `check` an answer, ask for a `hint`, or read the `solution`."""

from .checking import check
from .teaching import hint, solution

__all__ = ["check", "hint", "solution"]
