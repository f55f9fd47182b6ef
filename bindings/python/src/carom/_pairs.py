"""Overlapping pairs of boxes and of balls.

The library searches in float32. Anything wider is narrowed in a way that keeps every pair, and
what is found is then sifted on the numbers that were given.
"""

import math
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Literal, TypeAlias, TypedDict, TypeGuard, Unpack

import numpy as np
from numpy.typing import NDArray

from ._arrays import (
    ArrayLike,
    Floats,
    Indices,
    check,
    check_boxes,
    doubles,
    fits_doubles,
    for_c,
    numbers,
    shaped,
    space_of,
)
from ._library import SPACES, Error, Space, lent
from ._structs import Simd, make_def, naming, packed_filters, record

Method: TypeAlias = Literal["sweep", "axes", "quadtree", "sectors", "brute"]
_Sets: TypeAlias = dict[str, NDArray[Any]]  # One or two arrays, by the names that errors give them.
_Filters: TypeAlias = dict[str, ArrayLike | None]
_Loan: TypeAlias = tuple[int, int]  # The address and the count of the library's own pairs.

PAIR = np.dtype((np.uint32, (2,)))
_MOST_KEPT = 1 << 21  # The plain functions keep their memory, unless for more boxes and pairs.
_SAMPLE = 64


class BroadSettings(TypedDict, total=False):
    """None of these changes a result. More overlaps than `max_pairs` (2**26) are an error."""

    method: Method
    simd: Simd
    threads: int
    max_pairs: int


@dataclass(frozen=True, slots=True)
class BroadStats:
    """Describes the last search."""

    sort_seconds: float
    sweep_seconds: float
    bytes: int


def _is_ready(rows: object, per_axis: int) -> TypeGuard[Floats]:
    """Whether C can take the very array. A search empties the processor's caches, which makes every
    line of Python round it cost tenfold, so such an array takes a short way.
    """
    return (
        type(rows) is np.ndarray
        and rows.dtype == np.float32
        and rows.shape[1:] in ((2 * per_axis,), (3 * per_axis,))
        and rows.flags.carray
    )


def _read_sets(given: dict[str, ArrayLike], per_axis: int) -> tuple[Space, _Sets]:
    sets = {name: numbers(rows, name) for name, rows in given.items()}
    name = max(sets, key=lambda name: sets[name].shape != (0,))
    space = space_of(sets[name], name, 2, per_axis)
    extents = (None, space.dimensions * per_axis)
    return space, {name: shaped(rows, name, extents) for name, rows in sets.items()}


def _frame(rows: NDArray[np.float64], space: Space) -> tuple[NDArray[np.float64], float]:
    """An origin and a scale with which float32 tells most rows apart. Any would be correct."""
    if len(rows) < _SAMPLE:
        return np.zeros(space.dimensions), 1.0
    sample = np.sort(rows[:: len(rows) // _SAMPLE, : space.dimensions], axis=0)
    sample[~np.isfinite(sample)] = 0
    quarter = len(sample) // 4
    spread = float((sample[-quarter] / 2 - sample[quarter] / 2).max())
    return sample[2 * quarter], math.ldexp(1, min(-math.frexp(spread)[1], 1000))


def _ranks(sets: Sequence[NDArray[Any]], space: Space) -> list[NDArray[np.float64]]:
    """Boxes that overlap just as these do, with each bound replaced by its rank on its axis."""
    alike = len({boxes.dtype for boxes in sets}) == 1
    joined = np.concatenate([boxes if alike else boxes.astype(object) for boxes in sets])
    ranks = np.empty(joined.shape)
    for axis in range(space.dimensions):
        sides = joined[:, axis :: space.dimensions]
        ranks[:, axis :: space.dimensions] = np.unique(sides, return_inverse=True)[1].reshape(-1, 2)
    return np.split(ranks, [len(sets[0])])[: len(sets)]


def _boxes_round(centres: NDArray[np.float64], radii: NDArray[np.float64]) -> NDArray[np.float64]:
    """With room for the pairs that the sieve accepts by a rounding."""
    with np.errstate(over="ignore"):
        reach = radii[..., np.newaxis] * (1 + 2.0**-49)
        return np.hstack([centres - reach, centres + reach])


def _check_balls(centres: _Sets, radii: _Sets) -> None:
    for name, values in (centres | radii).items():
        check(np.isfinite(doubles(values)), name, "has a NaN or an infinity")
    for name, values in radii.items():
        check(np.asarray(values >= 0), name, "is negative")


def _fractions(array: NDArray[Any]) -> NDArray[Any]:
    exact = [Fraction(*item.as_integer_ratio()) for item in array.astype(object).flat]
    return np.array(exact, object).reshape(array.shape)


def _copy(found: _Loan) -> Indices:
    return lent(*found, PAIR).astype(np.intp)


def _sift(space: Space, sieve: str, found: _Loan, *originals: object) -> Indices:
    kept = np.empty((found[1], 2), np.intp)
    return kept[: space.ask(sieve, lent(*found, PAIR), len(kept), *originals, kept, is_long=True)]


class Broad:
    """A search for pairs with settings of its own, which keeps its memory from call to call.

    The functions `pairs`, `pairs_between`, `ball_pairs` and `ball_pairs_between` say what its
    methods do. It serves both dimensions.
    """

    def __init__(self, **settings: Unpack[BroadSettings]) -> None:
        self._def = make_def(SPACES[2], "broad_def", BroadSettings, settings)
        self._lock = threading.RLock()
        self._space = SPACES[2]
        with naming(settings):
            self._handle = self._space.call("broad_create", self._def)
        self._load = 0  # The boxes and pairs of the last search.
        self._room = np.empty(0, np.float32)

    @property
    def stats(self) -> BroadStats:
        """The times and the memory of the last search."""
        with self._lock:
            stats = self._space.fetched("broad_stats", "broad_get_stats", self._handle)
        return record(BroadStats, self._space, "broad_stats", stats)

    def pairs(self, boxes: ArrayLike, filters: ArrayLike | None = None) -> Indices:
        """Finds the boxes that overlap or touch."""
        if filters is None and _is_ready(boxes, 2):
            try:
                space, n = SPACES[boxes.shape[1] // 2], len(boxes)
                with self._lock:
                    return _copy(self._find(space, "broad_find_pairs", n, boxes, n))
            except Error:
                check_boxes(boxes, "boxes")
                raise
        return self._box_pairs({"boxes": boxes}, {"filters": filters})

    def pairs_between(
        self,
        first: ArrayLike,
        second: ArrayLike,
        first_filters: ArrayLike | None = None,
        second_filters: ArrayLike | None = None,
    ) -> Indices:
        """Finds the pairs of a box from each set."""
        return self._box_pairs(
            {"first": first, "second": second},
            {"first_filters": first_filters, "second_filters": second_filters},
        )

    def ball_pairs(
        self, centres: ArrayLike, radii: ArrayLike, filters: ArrayLike | None = None
    ) -> Indices:
        """Finds the balls that overlap or touch."""
        if filters is None and isinstance(radii, float) and _is_ready(centres, 1):
            with suppress(Error):  # The long way says what is wrong.
                return self._pairs_of_equal_balls(centres, radii)
        return self._ball_pairs({"centres": centres}, {"radii": radii}, {"filters": filters})

    def ball_pairs_between(
        self,
        first: ArrayLike,
        first_radii: ArrayLike,
        second: ArrayLike,
        second_radii: ArrayLike,
        first_filters: ArrayLike | None = None,
        second_filters: ArrayLike | None = None,
    ) -> Indices:
        """Finds the pairs of a ball from each set."""
        return self._ball_pairs(
            {"first": first, "second": second},
            {"first_radii": first_radii, "second_radii": second_radii},
            {"first_filters": first_filters, "second_filters": second_filters},
        )

    def _room_for(self, space: Space, *counts: int) -> list[Floats]:
        """Lends sets of boxes to fill. Fresh pages for them can cost as much as the search."""
        width, total = 2 * space.dimensions, sum(counts)
        if len(self._room) < total * width:
            self._room = np.empty(total * width, np.float32)
        self._load = total
        boxes = self._room[: total * width].reshape(total, width)
        return [boxes[: counts[0]], boxes[counts[0] :]][: len(counts)]

    def _find(self, space: Space, function: str, boxes: int, *arguments: object) -> _Loan:
        """Lends the pairs, for as long as the caller holds the lock."""
        if space is not self._space:
            self._handle, self._space = space.call("broad_create", self._def), space
        self._load = _MOST_KEPT  # If the search fails.
        start, count = space.borrowed(function, self._handle, *arguments, is_long=True)
        self._load = boxes + count
        return start, count

    def _search(self, space: Space, sets: list[Floats], filters: _Filters) -> _Loan:
        arguments: list[object] = []
        for boxes, (name, given) in zip(sets, filters.items(), strict=True):
            arguments += [boxes, packed_filters(given, name, len(boxes)), len(boxes)]
        function = "broad_find_filtered_pairs" if len(sets) == 1 else "broad_find_pairs_between"
        return self._find(space, function, sum(map(len, sets)), *arguments)

    def _search_narrowed(
        self,
        space: Space,
        narrow: list[Floats],
        get_wide: Callable[[], list[NDArray[np.float64]]],
        filters: _Filters,
    ) -> _Loan:
        try:
            return self._search(space, narrow, filters)
        except Error as error:
            if error.status != "too_many_pairs":
                raise
        # Narrowing can merge a cluster that lies far from the rest, but not its ranks.
        ranks = [boxes.astype(np.float32) for boxes in _ranks(get_wide(), space)]
        return self._search(space, ranks, filters)

    def _box_pairs(self, given: dict[str, ArrayLike], filters: _Filters) -> Indices:
        space, sets = _read_sets(given, 2)
        try:
            if all(np.can_cast(boxes.dtype, np.float32) for boxes in sets.values()):
                narrow = [for_c(boxes, np.float32) for boxes in sets.values()]
                with self._lock:
                    return _copy(self._search(space, narrow, filters))
            if all(map(fits_doubles, sets.values())):
                return self._pairs_of_doubles(space, [*map(doubles, sets.values())], filters)
        except Error:
            for name, boxes in sets.items():
                check_boxes(boxes, name)
            raise
        for name, boxes in sets.items():
            check_boxes(boxes, name)
        return self._pairs_of_doubles(space, _ranks([*sets.values()], space), filters)

    def _pairs_of_doubles(
        self, space: Space, wide: list[NDArray[np.float64]], filters: _Filters
    ) -> Indices:
        frame = _frame(max(wide, key=len), space)
        with self._lock:
            narrow = self._room_for(space, *map(len, wide))
            for boxes, narrowed in zip(wide, narrow, strict=True):
                space.call("narrow_boxes", boxes, len(boxes), *frame, narrowed, is_long=True)
            found = self._search_narrowed(space, narrow, lambda: wide, filters)
            return _sift(space, "sift_boxes", found, wide[0], wide[-1])

    def _ball_pairs(
        self, given: dict[str, ArrayLike], given_radii: dict[str, ArrayLike], filters: _Filters
    ) -> Indices:
        space, centres = _read_sets(given, 1)
        radii = {name: numbers(values, name) for name, values in given_radii.items()}
        for rows, (name, values) in zip(centres.values(), radii.items(), strict=True):
            shaped(values, name, (len(rows),) if values.ndim else ())
        if not all(map(fits_doubles, (centres | radii).values())):
            _check_balls(centres, radii)
            return self._pairs_of_exact_balls(space, centres, radii, filters)
        try:
            return self._pairs_of_balls(space, [*centres.values()], [*radii.values()], filters)
        except Error:
            _check_balls(centres, radii)
            raise

    def _pairs_of_equal_balls(self, centres: Floats, radius: float) -> Indices:
        count, dimensions = centres.shape
        space = SPACES[dimensions]
        with self._lock:
            (boxes,) = self._room_for(space, count)
            space.call("box_equal_balls", centres, count, radius, boxes, is_long=True)
            found = self._find(space, "broad_find_pairs", count, boxes, count)
            return _sift(space, "sift_equal_balls", found, centres, radius)

    def _pairs_of_balls(
        self,
        space: Space,
        centres: list[NDArray[Any]],
        radii: list[NDArray[Any]],
        filters: _Filters,
    ) -> Indices:
        balls = [(doubles(c), doubles(r), r.ndim) for c, r in zip(centres, radii, strict=True)]
        frame = _frame(max((rows for rows, _, _ in balls), key=len), space)
        with self._lock:
            narrow = self._room_for(space, *map(len, centres))
            for originals, boxes in zip(balls, narrow, strict=True):
                space.call("narrow_balls", *originals, len(boxes), *frame, boxes, is_long=True)
            found = self._search_narrowed(
                space, narrow, lambda: [_boxes_round(c, r) for c, r, _ in balls], filters
            )
            return _sift(space, "sift_balls", found, *balls[0], *balls[-1])

    def _pairs_of_exact_balls(
        self, space: Space, given: _Sets, given_radii: _Sets, filters: _Filters
    ) -> Indices:
        """For numbers that float64 would round: search with room for that, and sift exactly."""
        centres = [_fractions(rows) for rows in given.values()]
        radii = [
            _fractions(np.broadcast_to(values, len(rows)))
            for rows, values in zip(centres, given_radii.values(), strict=True)
        ]
        origin = max(centres, key=len)[:1]
        near = [doubles(rows - origin) for rows in centres]
        roomy = [
            doubles(values) * (1 + 2.0**-48) + 4 * np.spacing(np.abs(rows).max(axis=1))
            for rows, values in zip(near, radii, strict=True)
        ]
        found = self._pairs_of_balls(space, near, roomy, filters)
        a, b = found.T
        squares = ((centres[0][a] - centres[-1][b]) ** 2).sum(axis=1)
        return found.compress(squares <= (radii[0][a] + radii[-1][b]) ** 2, axis=0)


class _Spare:
    """Lends the plain functions a `Broad` that no other call is using."""

    _idle: ClassVar[list[Broad]] = []

    def __enter__(self) -> Broad:
        try:
            self._broad = self._idle.pop()
        except IndexError:
            self._broad = Broad()
        return self._broad

    def __exit__(self, *exception: object) -> None:
        if not self._idle and self._broad._load < _MOST_KEPT:
            self._idle.append(self._broad)


def pairs(boxes: ArrayLike, filters: ArrayLike | None = None) -> Indices:
    """Finds the boxes that overlap or touch, as rows (a, b) with a < b and in no set order.

    Each row of `boxes` is its minimum and then its maximum, so the shape is (n, 4) or (n, 6).
    Bounds may be infinite. `filters` has a row (category, mask) for each box.
    """
    with _Spare() as broad:
        return broad.pairs(boxes, filters)


def pairs_between(
    first: ArrayLike,
    second: ArrayLike,
    first_filters: ArrayLike | None = None,
    second_filters: ArrayLike | None = None,
) -> Indices:
    """Finds the rows (a, b) for which box `first[a]` overlaps or touches box `second[b]`."""
    with _Spare() as broad:
        return broad.pairs_between(first, second, first_filters, second_filters)


def ball_pairs(centres: ArrayLike, radii: ArrayLike, filters: ArrayLike | None = None) -> Indices:
    """Finds the discs or spheres that overlap or touch, as `pairs` does for boxes.

    `centres` has shape (n, 2) or (n, 3), and `radii` is one number or one for each. The points
    within a distance of each other are the balls of half that radius.
    """
    with _Spare() as broad:
        return broad.ball_pairs(centres, radii, filters)


def ball_pairs_between(
    first: ArrayLike,
    first_radii: ArrayLike,
    second: ArrayLike,
    second_radii: ArrayLike,
    first_filters: ArrayLike | None = None,
    second_filters: ArrayLike | None = None,
) -> Indices:
    """Finds the rows (a, b) for which the ball at `first[a]` touches the one at `second[b]`."""
    with _Spare() as broad:
        return broad.ball_pairs_between(
            first, first_radii, second, second_radii, first_filters, second_filters
        )
