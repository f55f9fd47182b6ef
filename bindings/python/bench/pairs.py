"""Times the pairs of equal discs and spheres beside SciPy, and of boxes beside the C call.

scripts/bench-python runs this. Answers are compared before anything is timed. The contestants take
turns, and each figure is a median.
"""

import argparse
import ctypes
import os
import sys
import time
from collections.abc import Callable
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


def beside_c(centres: NDArray[Any], rounds: int) -> str:
    """The C call is timed in C, on a broad phase that has its memory already."""
    boxes = np.hstack([centres - RADIUS, centres + RADIUS]).astype(np.float32)
    library = ctypes.CDLL(f"{os.environ['CAROM_REFERENCE']}/libreference_{centres.shape[1]}d.so")
    library.time_pairs.restype = ctypes.c_double
    count = ctypes.c_size_t()

    def in_c() -> float:
        return float(
            library.time_pairs(boxes.ctypes, ctypes.c_size_t(len(boxes)), ctypes.byref(count))
        )

    require(in_c() >= 0 and count.value == len(carom.pairs(boxes)), "C's")
    ours, plain = race(3 * rounds, 5, timed(lambda: carom.pairs(boxes)), in_c)
    return f"{ours:.2f} | {plain:.2f} ({ours / plain - 1:+.0%})"


def main() -> None:
    """Prints a table in Markdown."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, help="of balls (100,000)")
    parser.add_argument("--rounds", type=int, default=3, help="of turns (3)")
    options = parser.parse_args()
    print("| Balls | Fill | Pairs | `ball_pairs`, ms | `cKDTree` | Unbalanced | `pairs`, ms | C |")
    print("| --- " * 8 + "|")
    for n, name, volume in (
        (2, "Discs", np.pi * RADIUS**2),
        (3, "Spheres", np.pi * RADIUS**3 / 0.75),
    ):
        for fill in FILLS:
            side = (options.count * volume / fill) ** (1 / n)
            centres = np.random.default_rng(1).uniform(0, side, (options.count, n))
            cells = beside_scipy(centres, options.rounds), beside_c(centres, options.rounds)
            print(f"| {name} | {fill:.0%} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
