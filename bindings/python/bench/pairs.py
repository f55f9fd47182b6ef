"""Times the pairs of equal discs and spheres beside SciPy in float64, and beside C in float32.

scripts/bench-python runs this. Answers are compared before anything is timed. The contestants take
turns, and each figure is a median.
"""

import argparse
import ctypes
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

import carom

RADIUS = 0.5
FILLS = (0.05, 0.2)


def timed(call: Callable[[], object]) -> Callable[[], float]:
    """Makes a call return the seconds that it takes."""

    def run() -> float:
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    return run


def race(rounds: int, burst: int, *contestants: Callable[[], float]) -> list[float]:
    """Gives each contestant's milliseconds. Each turn is a burst of calls, as in a simulation."""
    times = [[[run() for _ in range(burst)] for run in contestants] for _ in range(rounds)]
    return [1000 * float(seconds) for seconds in np.median(times, axis=(0, 2))]


def require(is_same: bool, what: str) -> None:
    """Ends the run if answers differ."""
    if not is_same:
        sys.exit(f"The pairs differ from {what}")


def beside_scipy(centres: NDArray[Any], rounds: int) -> str:
    """A tree is built with SciPy's defaults, and with the options that build it fastest."""

    def tree_pairs(**options: bool) -> Any:
        return cKDTree(centres, **options).query_pairs(2 * RADIUS, output_type="ndarray")

    found = carom.ball_pairs(centres, RADIUS)
    require(
        np.array_equal(
            found[np.lexsort(found.T)], np.unique(tree_pairs()[:, ::-1], axis=0)[:, ::-1]
        ),
        "SciPy's",
    )
    ours, default, tuned = race(
        rounds,
        3,
        timed(lambda: carom.ball_pairs(centres, RADIUS)),
        timed(tree_pairs),
        timed(lambda: tree_pairs(balanced_tree=False, compact_nodes=False)),
    )
    return (
        f"{len(found):,} | {ours:.2f} | {default:.1f} ({default / ours:.1f}x) "
        f"| {tuned:.1f} ({tuned / ours:.1f}x)"
    )


def beside_c(centres: NDArray[np.float32], rounds: int) -> str:
    """Boxes, and then balls. C is timed in C, with all of its memory at hand."""
    boxes = np.hstack([centres - np.float32(RADIUS), centres + np.float32(RADIUS)])
    library = ctypes.CDLL(f"{os.environ['CAROM_REFERENCE']}/libreference_{centres.shape[1]}d.so")
    size, count = ctypes.c_size_t(len(boxes)), ctypes.c_size_t()

    def compare(ours: Callable[[], NDArray[Any]], theirs: Any, *arguments: object) -> str:
        theirs.restype = ctypes.c_double
        in_c = partial(theirs, *arguments, ctypes.byref(count))
        require(in_c() >= 0 and count.value == len(ours()), "C's")
        python, plain = race(3 * rounds, 5, timed(ours), in_c)
        return f"{python:.2f} | {plain:.2f} ({python / plain - 1:+.0%})"

    of_boxes = compare(lambda: carom.pairs(boxes), library.time_pairs, boxes.ctypes, size)
    room = np.empty_like(boxes).ctypes, np.empty((count.value, 2), np.uint32).ctypes
    balls = centres.ctypes, size, ctypes.c_float(RADIUS), *room
    of_balls = compare(lambda: carom.ball_pairs(centres, RADIUS), library.time_ball_pairs, *balls)
    return f"{of_boxes} | {of_balls}"


def main() -> None:
    """Prints a table in Markdown."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, help="of balls (100,000)")
    parser.add_argument("--rounds", type=int, default=3, help="of turns (3)")
    options = parser.parse_args()
    print("| Balls | Fill | Pairs | `ball_pairs`, ms | `cKDTree` | Unbalanced ", end="")
    print("| float32 `pairs` | C | float32 `ball_pairs` | C |")
    print("| --- " * 10 + "|")
    for n, name, volume in (
        (2, "Discs", np.pi * RADIUS**2),
        (3, "Spheres", np.pi * RADIUS**3 / 0.75),
    ):
        for fill in FILLS:
            side = (options.count * volume / fill) ** (1 / n)
            centres = np.random.default_rng(1).uniform(0, side, (options.count, n))
            narrow = centres.astype(np.float32)
            cells = beside_scipy(centres, options.rounds), beside_c(narrow, options.rounds)
            print(f"| {name} | {fill:.0%} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
