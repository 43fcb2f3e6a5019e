"""Piles of face-down cards. No order is kept: a slot names its pool, and is picked when drawn."""

from collections.abc import Iterable

from questlog.engine.table.recorder import Recorder
from questlog.events import vocabulary as ev


class Decks:
    def __init__(self, table: Recorder) -> None:
        self._table = table

    def size(self, pile: str) -> int:
        return len(self._table.state.piles.get(pile, ()))

    def shuffle_in(self, pile: str, cards: Iterable[str], pool: str = "") -> None:
        self._table.record(ev.CardsAdded, pile, pool or pile, tuple(cards))

    def fill(self, pool: str, cards: Iterable[str]) -> None:
        self._table.record(ev.PoolFilled, pool, tuple(cards))

    def arrange(self, pile: str, slots: Iterable[str]) -> None:
        """Lay a pile out as face-down slots, top first, each naming its pool."""
        self._table.record(ev.PileArranged, pile, tuple(slots))

    def clear(self, pile: str) -> None:
        self._table.record(ev.PileCleared, pile)
