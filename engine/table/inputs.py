"""Everything that deciding takes from outside, so that deciding itself stays pure."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import field

from questlog.engine.table.oracle import Oracle
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.errors import Refused
from questlog.events.parts import id_of

Outcome = ev.DiceRolled | ev.CardDrawn | ev.Answered | ev.DocumentRead


class _Recorded(NamedTuple):
    """A defence with real dice has the purpose of the attack roll that it was made `against`.

    `target` is the figure that a roll was made at, where the events around it tell.
    """

    outcome: Outcome | None
    against: str
    target: str


class Aim(NamedTuple):
    """A figure rolls at each of its `targets` in turn, and has come to `target`."""

    figure: str = ""
    target: str = ""
    targets: Collection[str] = ()


NO_AIM = Aim()


def _against(event: ev.Event, earlier: Sequence[ev.Event]) -> str:
    match [*earlier, event]:
        case [ev.Attacked() as attack, ev.DiceRolled() as blow, ev.DiceRolled() as reply]:
            is_a_defence = (blow.figure, reply.figure) == (attack.figure, attack.target)
            return blow.purpose if is_a_defence and not reply.key else ""
    return ""


def _subject(event: ev.Event) -> str:
    """The figure that an event is about, if any."""
    return id_of(getattr(event, "figure", None) or getattr(event, "owner", ""))


class Known:
    """Recorded rolls, cards and answers, to be used again by purpose and figure.

    Those `withdrawn` leave a gap, so that later ones of the same purpose keep their places.
    """

    def __init__(self, events: Iterable[ev.Event], withdrawn: Sequence[ev.Event] = ()) -> None:
        self._outcomes: dict[tuple[type, str, str], deque[_Recorded]] = {}
        attacked: dict[str, str] = {}
        happenings = [event for event in events if not isinstance(event, ev.Asked)]
        for at, event in enumerate(happenings):
            if isinstance(event, ev.Attacked):
                attacked[event.figure] = event.target
            if isinstance(event, ev.DocumentRead):
                key = event.kind, event.name
            elif isinstance(event, ev.DiceRolled | ev.CardDrawn | ev.Answered):
                key = event.purpose, event.figure
            else:
                continue
            gap = any(event is other for other in withdrawn)
            against = target = ""
            if isinstance(event, ev.DiceRolled):
                against = _against(event, happenings[at - 2 : at])
                result = happenings[min(at + 1, len(happenings) - 1)]
                target = attacked.get(event.figure) or _subject(result)
            recorded = _Recorded(None if gap else event, against, target)
            self._outcomes.setdefault((type(event), *key), deque()).append(recorded)

    def has(self, kind: type, purpose: str, figure: str) -> bool:
        return bool(self._outcomes.get((kind, purpose, figure)))

    def take(self, kind: type, purpose: str, figure: str) -> Any:
        waiting = self._outcomes.get((kind, purpose, figure))
        return waiting.popleft().outcome if waiting else None

    def take_roll(self, purpose: str, figure: str, so_far: Sequence[ev.Event], aim: Aim) -> Any:
        """As `take`, but dice that were rolled against one roll do not serve against another.

        Of several targets, each has its own dice, and a new one those of one that has gone.
        """
        rolls = (event.purpose for event in reversed(so_far) if isinstance(event, ev.DiceRolled))
        fitting = ("", next(rolls, ""))
        waiting = self._outcomes.get((ev.DiceRolled, purpose, figure), deque())
        usable = (roll for roll in waiting if roll.against in fitting)
        if figure and figure == aim.figure:
            own = (roll for roll in waiting if roll.target == aim.target)
            usable = (roll for roll in usable if roll.target not in aim.targets)
            found = next(own, None) or next(usable, None)
        else:
            found = next(usable, None)
        if found:
            waiting.remove(found)
        return found and found.outcome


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
