"""A set of boxes that is kept from frame to frame."""

import threading
from typing import Any, NamedTuple, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from ._arrays import (
    ArrayLike,
    Floats,
    Indices,
    check,
    check_boxes,
    doubles,
    numbers,
    outwards,
    selection,
    shaped,
    space_of,
    vector,
)
from ._library import SPACES, Space, lent
from ._pairs import PAIR, BroadSettings, BroadStats
from ._structs import Filter, make_def, naming, packed_filter, packed_filters, record


class PairChanges(NamedTuple):
    """What an update found, each as rows of two ids. `began` and `ended` are sorted."""

    pairs: Indices
    began: Indices
    ended: Indices


def _keys(pairs: Indices) -> NDArray[np.int64]:
    return pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1]


def _pairs_of(keys: NDArray[np.int64]) -> Indices:
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF]).astype(np.intp)


def _as_rows(boxes: ArrayLike) -> NDArray[Any]:
    given = numbers(boxes, "boxes")
    return given[np.newaxis] if given.ndim == 1 and len(given) else given


class BoxSet:
    """Boxes that are added, moved and removed, of which those at rest cost next to nothing.

    Pairs and queries describe the set as it was at its last `update`, and are decided in float64.
    The first boxes added decide the dimensions.
    """

    def __init__(self, **settings: Unpack[BroadSettings]) -> None:
        self._def = make_def(SPACES[2], "broad_def", BroadSettings, settings)
        self._lock = threading.RLock()
        with naming(settings):
            self._start(SPACES[2])

    def _start(self, space: Space) -> None:
        self._handle, self._space = space.call("box_set_create", self._def), space
        self._is_present = np.zeros(0, bool)
        # By id, as given: now, and at the last update.
        self._boxes = np.zeros((0, 2 * space.dimensions))
        self._settled = self._boxes.copy()
        self._is_changed = np.zeros(0, bool)
        self._is_rounded = False  # Until some box is, the library's pairs need no sifting.
        self._false_pairs = np.zeros(0, np.int64)

    def __copy__(self) -> Self:
        raise TypeError("a box set cannot be copied")

    def __repr__(self) -> str:
        return f"<BoxSet of {len(self)} boxes>"

    def __len__(self) -> int:
        return int(np.count_nonzero(self._is_present))

    def _read_boxes(self, given: NDArray[Any], count: int | None) -> tuple[NDArray[Any], Floats]:
        extents = (count, 2 * self._space.dimensions)
        exact = shaped(given, "boxes", extents)
        check_boxes(exact, "boxes")
        if exact.dtype != np.float32:
            exact = doubles(exact)
        narrow = outwards(exact, "boxes", extents)
        self._is_rounded |= exact.dtype != np.float32 and bool((narrow != exact).any())
        return exact, narrow

    def _read_ids(self, given: ArrayLike) -> NDArray[np.uint32]:
        ids = selection(given, "ids")
        check(ids < len(self._is_present), "ids", "names no box")
        check(self._is_present[ids], "ids", "names no box")
        return ids

    def add(self, boxes: ArrayLike, filters: ArrayLike | None = None) -> Indices:
        """Adds rows of boxes, or one box, and returns their ids.

        Ids count up from 0, except that a removed one is given out again after the next update.
        """
        given = _as_rows(boxes)
        with self._lock:
            if len(self._boxes) == 0:
                self._start(space_of(given, "boxes", 2, 2))
            exact, narrow = self._read_boxes(given, None)
            ids = np.zeros(len(narrow), np.uint32)
            packed = packed_filters(filters, "filters", len(ids))
            self._space.call(
                "box_set_add_each", self._handle, narrow, packed, len(ids), ids, is_long=True
            )
            if len(ids) and ids.max() >= len(self._boxes):
                more = max(int(ids.max()) + 1 - len(self._boxes), len(self._boxes))
                self._boxes = np.pad(self._boxes, ((0, more), (0, 0)))
                self._settled = np.pad(self._settled, ((0, more), (0, 0)))
                self._is_present = np.pad(self._is_present, (0, more))
                self._is_changed = np.pad(self._is_changed, (0, more))
            self._boxes[ids] = exact
            self._is_present[ids] = self._is_changed[ids] = True
        return ids.astype(np.intp)

    def move(self, ids: ArrayLike, boxes: ArrayLike) -> None:
        """Gives new bounds to one box or many; or to none, if any id or box is bad."""
        with self._lock:
            moved = self._read_ids(ids)
            exact, narrow = self._read_boxes(_as_rows(boxes), len(moved))
            self._space.call(
                "box_set_move_many", self._handle, moved, narrow, len(moved), is_long=True
            )
            self._boxes[moved], self._is_changed[moved] = exact, True

    def remove(self, ids: ArrayLike) -> None:
        """Removes one box or many. The next update ends their pairs."""
        with self._lock:
            for box in np.unique(self._read_ids(ids)).tolist():
                self._space.call("box_set_remove", self._handle, box)
                self._is_present[box] = False

    def update(self) -> PairChanges:
        """Brings the pairs and the queries up to date."""
        with self._lock:
            space, start = self._space, np.zeros((), np.uintp)
            space.call("box_set_update", self._handle, start, is_long=True)
            changed = np.flatnonzero(self._is_changed)
            self._settled[changed], self._is_changed[changed] = self._boxes[changed], False
            lists = lent(int(start), 1, space.dtype("pair_changes")).copy()[0]
            changes = PairChanges(
                lent(int(lists["pairs"]), int(lists["pair_count"]), PAIR).astype(np.intp),
                lent(int(lists["began"]), int(lists["began_count"]), PAIR).astype(np.intp),
                lent(int(lists["ended"]), int(lists["ended_count"]), PAIR).astype(np.intp),
            )
            return self._sift(changes) if self._is_rounded else changes

    def _sift(self, changes: PairChanges) -> PairChanges:
        """Takes out the pairs that only rounding made, and follows those that become real."""
        boxes = self._settled
        found, kept = changes.pairs.astype(np.uint32), np.empty_like(changes.pairs)
        count = self._space.ask("sift_boxes", found, len(found), boxes, boxes, kept, is_long=True)
        if count == len(found) and len(self._false_pairs) == 0:
            return changes
        were_false = self._false_pairs
        are_false = np.setdiff1d(_keys(changes.pairs), _keys(kept[:count]), assume_unique=True)
        self._false_pairs = are_false
        rising = np.union1d(_keys(changes.began), were_false)
        falling = np.union1d(_keys(changes.ended), are_false)
        began, ended = np.setdiff1d(rising, falling), np.setdiff1d(falling, rising)
        return PairChanges(kept[:count], _pairs_of(began), _pairs_of(ended))

    def _list(self, function: str, *arguments: object) -> Indices:
        found = self._space.listed("u4", function, self._handle, *arguments)
        return np.sort(found).astype(np.intp)

    def query_box(self, box: ArrayLike, filter: Filter | None = None) -> Indices:
        """Lists, by rising id, the boxes that overlap or touch a box."""
        with self._lock:
            if len(self._boxes) == 0:
                return np.zeros(0, np.intp)
            n = self._space.dimensions
            exact = doubles(shaped(numbers(box, "box"), "box", (2 * n,)))
            narrow = outwards(exact, "box", (2 * n,))
            ids = self._list("box_set_query_box", narrow, packed_filter(filter))
            near = self._settled[ids]
            return ids[((near[:, :n] <= exact[n:]) & (exact[:n] <= near[:, n:])).all(axis=1)]

    def query_point(self, point: ArrayLike, filter: Filter | None = None) -> Indices:
        """Lists, by rising id, the boxes that hold a point."""
        given = numbers(point, "point")
        with self._lock:
            if len(self._boxes):
                shaped(given, "point", (self._space.dimensions,))
            check(given == given, "point", "has a NaN", has_rows=False)
            return self.query_box(np.tile(given, 2), filter)

    def query_ray(self, start: ArrayLike, move: ArrayLike, filter: Filter | None = None) -> Indices:
        """Lists, by rising id, the boxes that a path touches. This alone is decided in float32."""
        with self._lock:
            if len(self._boxes) == 0:
                return np.zeros(0, np.intp)
            path = vector(start, "start", self._space), vector(move, "move", self._space)
            return self._list("box_set_query_ray", *path, packed_filter(filter))

    @property
    def stats(self) -> BroadStats:
        """The times and the memory of the last update."""
        with self._lock:
            stats = self._space.fetched("broad_stats", "box_set_get_stats", self._handle)
        return record(BroadStats, self._space, "broad_stats", stats)
