"""Reading a learner's own table, as people really save it."""

from helpers.tables.reader import read_table

__all__ = ["read_table"]
