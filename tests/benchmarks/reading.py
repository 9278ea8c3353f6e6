"""Time and memory of `read_table` beside `pandas.read_csv`, on clean files."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.tables import read_table

Reader = Callable[[Path], pd.DataFrame]

ROW_COUNTS = (100_000, 1_000_000)
REPEATS = 12


def _tables(rows: int) -> dict[str, pd.DataFrame]:
    random = np.random.default_rng(0)
    numbers = pd.DataFrame(random.normal(100, 30, (rows, 8)).round(3)).add_prefix("x")
    mixed = numbers.iloc[:, :5].assign(
        x0=numbers["x0"].mask(random.random(rows) < 0.02),
        region=random.choice(["north", "south", "east", "west"], rows),
        make=random.choice([f"make {number}" for number in range(40)], rows),
        name=[f"car {number}" for number in range(rows)],
    )
    accented = mixed.assign(region=random.choice(["Québec", "Montréal", "Gaspésie"], rows))
    return {
        "8 numbers": numbers,
        "5 numbers, 2 categories, a name": mixed,
        "the same, with accents": accented,
    }


def _best_seconds(readers: list[Reader], path: Path) -> list[float]:
    """Take turns, so that a busy moment on the machine slows both readers."""
    seconds = np.empty((REPEATS, len(readers)))
    for repeat, index in np.ndindex(seconds.shape):
        start = time.perf_counter()
        readers[index](path)
        seconds[repeat, index] = time.perf_counter() - start
    return [float(best) for best in seconds.min(axis=0)]


def _peak_megabytes(reader: Reader, path: Path) -> float:
    tracemalloc.start()
    try:
        reader(path)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def run() -> None:
    """Print the comparison as a Markdown table."""
    readers: list[Reader] = [read_table, pd.read_csv]
    print("| columns | rows | read_table | read_csv | ratio | peak memory | read_csv's | ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows in ROW_COUNTS:
            for columns, table in _tables(rows).items():
                table.to_csv(path, index=False)
                pd.testing.assert_frame_equal(read_table(path), pd.read_csv(path))
                ours, theirs = _best_seconds(readers, path)
                our_peak, their_peak = (_peak_megabytes(reader, path) for reader in readers)
                print(
                    f"| {columns} | {rows:,} | {ours:.3f} s | {theirs:.3f} s | {ours / theirs:.2f} "
                    f"| {our_peak:.0f} MB | {their_peak:.0f} MB | {our_peak / their_peak:.2f} |"
                )


if __name__ == "__main__":
    run()
