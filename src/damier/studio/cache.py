"""Keeping a bounded number of things between requests, which run in threads."""

from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

from damier.core.errors import DamierError
from damier.core.language import _

Item = TypeVar("Item")


class ExpiredError(DamierError):
    """Something that the studio no longer holds, which the page can make again."""


class Cache(Generic[Item]):
    """Items by name. Past `room`, those unused for longest are dropped."""

    def __init__(self, room: int, size: Callable[[Item], int] | None = None) -> None:
        self._items: LRUCache[str, Item] = LRUCache(room, size)
        self._lock = Lock()

    def put(self, name: str, item: Item) -> str:
        """Keep an item, and return its name."""
        with self._lock:
            self._items[name] = item
        return name

    def get(self, name: str) -> Item:
        """Return an item, which then counts as just used."""
        with self._lock:
            if name not in self._items:
                raise ExpiredError(_("this is no longer open: reload the page"))
            return self._items[name]
