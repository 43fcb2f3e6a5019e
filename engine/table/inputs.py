"""Everything that deciding takes from outside, so that deciding itself stays pure."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from attrs import field

from questlog.engine.table.oracle import Oracle
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.errors import Refused

Outcome = ev.DiceRolled | ev.CardDrawn | ev.Answered | ev.DocumentRead


class Known:
    """Recorded rolls, cards and answers, to be used again by purpose and figure.

    Those `withdrawn` leave a gap, so that later ones of the same purpose keep their places.
    """

    def __init__(self, events: Iterable[ev.Event], withdrawn: Sequence[ev.Event] = ()) -> None:
        self._outcomes: dict[tuple[type, str, str], deque[Outcome | None]] = {}
        for event in events:
            if isinstance(event, ev.DocumentRead):
                key = event.kind, event.name
            elif isinstance(event, ev.DiceRolled | ev.CardDrawn | ev.Answered):
                key = event.purpose, event.figure
            else:
                continue
            gap = any(event is other for other in withdrawn)
            self._outcomes.setdefault((type(event), *key), deque()).append(None if gap else event)

    def has(self, kind: type, purpose: str, figure: str) -> bool:
        return bool(self._outcomes.get((kind, purpose, figure)))

    def take(self, kind: type, purpose: str, figure: str) -> Any:
        waiting = self._outcomes.get((kind, purpose, figure))
        return waiting.popleft() if waiting else None


def no_files(name: str) -> str:
    raise Refused("bad-file", f"The file {name!r} cannot be read here.", "core.content")


@frozen
class Inputs:
    """`secrets` gives the dice secrets by number; the highest is in use.

    `known` outcomes are used again where they fit, and if `as_recorded`, in place of whatever the
    line itself says of them. New rolls are numbered above `taken`. An `oracle` picks each outcome
    that would have been left to chance, and answers each question. A `rehearsal` stops where the
    engine would roll or draw.
    """

    secrets: Callable[[], Mapping[int, str]] = lambda: {1: ""}
    read_file: Callable[[str], str] = no_files
    known: Known | None = None
    as_recorded: bool = False
    taken: Mapping[str, int] = field(factory=dict)
    oracle: Oracle | None = None
    rehearsal: bool = False
