"""Time rivals fairly, and print the results as Markdown."""

import time
import tracemalloc

import numpy as np

RACE_HEADINGS = ["work", "ours", "peer", "peer's time", "times faster", "goal"]


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def best_times(rivals, rounds=5):
    """Each rival's best time. They take turns, so that a busy spell slows them all."""
    best = dict.fromkeys(rivals, np.inf)
    for _ in range(rounds):
        for name, work in rivals.items():
            turn_ends = time.perf_counter() + 0.2
            while time.perf_counter() < turn_ends:
                best[name] = min(best[name], seconds(work))
    return best


def extra_bytes(work):
    """The peak of the memory that Python and NumPy allocate during the work."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def require_close(work, found, exact, tolerance=1e-6):
    """Return the worst relative error. A wrong answer is not worth timing, so it ends the run."""
    error = np.max(np.abs(np.asarray(found) / np.asarray(exact) - 1))
    if not error <= tolerance:
        raise SystemExit(f"{work}: ours is {error:.1e} away from the exact answer")
    return error


def duration(elapsed):
    return f"{elapsed:.3g} s" if elapsed >= 0.9995 else f"{elapsed * 1000:.3g} ms"


def verdict(goal, met):
    return f"{goal}: {'met' if met else '**missed**'}"


def race_row(work, ours, peer, theirs, goal=None):
    ratio = theirs / ours
    outcome = verdict(f"{goal}×", ratio >= goal) if goal else ""
    shown = f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.2g}×"
    return [work, duration(ours), peer, duration(theirs), shown, outcome]


def print_table(headings, rows):
    for cells in [headings, ["---"] * len(headings), *rows]:
        print("|", " | ".join(cells), "|")
    print(flush=True)
