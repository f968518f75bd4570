"""Keeping a bounded number of things between requests."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

from damier.core.errors import DamierError
from damier.core.language import _

Item = TypeVar("Item")


class ExpiredError(DamierError):
    """Something that the studio no longer holds, which the page can make again."""


class Shelf(Generic[Item]):
    """Items by name. Past `room`, those unused for longest are dropped."""

    def __init__(self, room: int, size: Callable[[Item], int] = lambda _: 1) -> None:
        self._room, self._size = room, size
        self._items: OrderedDict[str, Item] = OrderedDict()
        self._lock = Lock()

    def put(self, name: str, item: Item) -> str:
        """Keep an item, and return its name."""
        with self._lock:
            self._items[name] = item
            self._items.move_to_end(name)
            while sum(map(self._size, self._items.values())) > self._room:
                self._items.popitem(last=False)
        return name

    def get(self, name: str) -> Item:
        """Return an item, which then counts as just used."""
        with self._lock:
            if name not in self._items:
                raise ExpiredError(_("this is no longer open: reload the page"))
            self._items.move_to_end(name)
            return self._items[name]

    def take(self, name: str) -> Item | None:
        """Remove an item and return it, if it is there."""
        with self._lock:
            return self._items.pop(name, None)
