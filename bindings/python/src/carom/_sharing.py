"""The rule by which threads and worlds share a level that can be edited."""

import threading
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from ._library import Native, Space


class Shared(Native):
    """Keeps edits of a level apart from whatever reads it.

    An edit holds the GIL, and so does a short query. Any other reader, such as a world, has a lock
    that it holds while it reads, and an edit first takes all of those. No reader may join while
    it holds its lock.
    """

    _made_afresh = Native._made_afresh | {"_door", "_readers"}

    def _own(self, space: Space, handle: object) -> None:
        super()._own(space, handle)
        self._door = threading.RLock()
        self._readers: weakref.WeakSet[threading.RLock] = weakref.WeakSet()

    def _join(self, lock: "threading.RLock") -> None:
        with self._door:
            self._readers.add(lock)

    def _reader(self) -> "threading.RLock":
        """A lock to hold during one long call."""
        lock = threading.RLock()
        self._join(lock)
        return lock

    @contextmanager
    def _editing(self) -> Iterator[None]:
        with self._door, ExitStack() as held:
            for lock in sorted(self._readers, key=id):  # In one order for all levels.
                held.enter_context(lock)
            yield
