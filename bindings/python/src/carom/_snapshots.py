"""Snapshots: a world as bytes, for rollback and saved games."""

from collections.abc import Iterable
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._bodies import Bodies
from ._body_defs import Holdings
from ._level import Level
from ._library import SPACES, Native, Space, handle_of
from ._region import Region
from ._shapes import Hull
from ._structs import check_keywords

_KINDS: dict[str, type[Native]] = {"level": Level, "hull": Hull, "region": Region}
_DIMENSIONS_IN_HEADER = slice(12, 16)


class Assets(TypedDict, total=False):
    """What a snapshot's bodies may need. Spare ones do no harm.

    Where several are equal, a body keeps the one that it has. The rest are handed out in the order
    listed, to bodies by rising id.
    """

    levels: Iterable[Level]
    hulls: Iterable[Hull]
    regions: Iterable[Region]


def _addresses(things: list[Native], kind: type[Native], space: Space) -> NDArray[np.uintp]:
    return np.array([_core.address(handle_of(thing, kind, space)) for thing in things], np.uintp)


class Snapshots(Bodies):
    """The part of `World` that saves and restores it."""

    _level: Level | None

    @property
    def assets(self) -> Assets:
        """What the bodies use now, in the order that suits `restore(snapshot, **assets)`."""
        with self._lock:
            held = self._holdings.held
            return Assets(levels=held(Level), hulls=held(Hull), regions=held(Region))

    def save(self) -> bytes:
        """All that decides the world's future, as the same bytes on every platform.

        It has only a hash of each level, hull and region. A pickle has those too.
        """
        with self._lock:
            size = np.zeros((), np.uintp)
            self._call("save", None, 0, size, is_long=True)
            snapshot = bytearray(int(size))
            self._call("save", snapshot, len(snapshot), size, is_long=True)
        return bytes(snapshot)

    def restore(self, snapshot: bytes | bytearray | memoryview, **assets: Unpack[Assets]) -> None:
        """Takes the state in a snapshot, and then steps to the same bits, ids and events.

        The world's own level must be as it was then. What the bodies need is found among `assets`
        and what the world uses now. Any bytes are safe, and a refusal leaves the world as it was.
        """
        check_keywords(assets, Assets)
        data = snapshot if isinstance(snapshot, bytes) else bytes(memoryview(snapshot))
        given: dict[str, Any] = dict(assets)
        offered = {name: list(given.get(f"{name}s", ())) for name in _KINDS}
        for level in offered["level"]:
            self._join({"level": level})
        with self._lock:
            space, handle = self._destination_of(data)
            lists = {name: _addresses(offered[name], kind, space) for name, kind in _KINDS.items()}
            packed = space.default("assets")
            for name, addresses in lists.items():
                packed[f"{name}s"], packed[f"{name}_count"] = addresses.ctypes.data, len(addresses)
            usable = self._holdings.held(Native) + [t for each in offered.values() for t in each]
            with self._holdings.pinning(*({"asset": thing} for thing in usable)):
                self._ids = None
                space.call("world_restore", handle, data, len(data), packed, is_long=True)
                self._space, self._handle, self._is_settled = space, handle, True
                self._holdings = self._find_holdings(usable)

    def _destination_of(self, snapshot: bytes) -> tuple[Space, object]:
        """A world that has no dimensions yet takes the snapshot's, unless it is refused."""
        space = SPACES.get(int.from_bytes(snapshot[_DIMENSIONS_IN_HEADER], "little"))
        if self._is_settled or space is None:
            return self._space, self._handle
        return space, space.call("world_create", self._def, None)

    def _find_holdings(self, usable: list[Native]) -> Holdings:
        if self._level is not None:
            usable = [*usable, self._level]
        ids = self._read_ids(None) if usable else np.zeros(0, "u8")
        arguments = self._handle, ids, len(ids)
        loans = self._space.listed("loan", "world_list_loans", *arguments, guess=len(ids))
        return Holdings.of_loans(loans, usable)
