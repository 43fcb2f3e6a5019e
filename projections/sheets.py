"""What is written down at a table: the sheets, and where play stands."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.parts import HERO, IN_PLAY, READY, RESTING
from questlog.projections.narration import one_line, words
from questlog.projections.state import Effect, State


@frozen
class Sheet:
    """All that is written down for a figure, or for an owner such as the party."""

    id: str
    name: str
    kind: str
    side: str
    status: str
    place: str
    counters: dict[str, str]
    stats: dict[str, int]
    items: dict[str, list[str]]
    effects: list[str]
    markers: list[str]

    def parts(self) -> list[str]:
        numbers = (*self.counters.items(), *self.stats.items())
        listed = (*self.items.items(), ("effects", self.effects), ("markers", self.markers))
        return [
            ", ".join(f"{words(name)} {value}" for name, value in numbers),
            *(f"{kind}: {', '.join(names)}" for kind, names in listed if names),
        ]

    def __str__(self) -> str:
        where = f" ({self.status})" if self.status else ""
        if self.place:
            where = f" on {self.place}"
        return one_line(f"{self.name}{where}: {'; '.join(filter(None, self.parts()))}")


def sheet(state: State, id: str) -> Sheet:
    figure = state.figures.get(id)
    profile = figure.profile if figure else {}
    counters = {n: v for n, v in state.counters.get(id, {}).items() if n[0] != "_"}
    stats = {**profile, **{name: stat.value for name, stat in state.stats.get(id, {}).items()}}
    items: dict[str, list[str]] = {}
    for item in state.items.get(id, ()):
        label = item.name + ("" if item.state == READY else f" ({item.state})")
        items.setdefault(item.kind, []).append(label)
    effects = (effect for effect in state.effects.get(id, ()) if effect.name[0] != "_")
    return Sheet(
        id,
        *(
            (figure.name, figure.kind, figure.side, figure.status)
            if figure
            else (id.title(), "", "", "")
        ),
        state.places.get(id, ""),
        {
            name: f"{value}/{stats[name]}" if name in stats else str(value)
            for name, value in counters.items()
            if value or name in stats
        },
        {name: value for name, value in stats.items() if name not in counters and name[0] != "_"},
        items,
        [_effect_text(effect) for effect in effects],
        list(_markers(state, id)),
    )


def _effect_text(effect: Effect) -> str:
    text = f"{effect.name} {effect.value}" if effect.value else effect.name
    return f"{text} (secret)" if effect.audience else text


def _markers(state: State, id: str) -> Iterator[str]:
    """Numbered markers of one kind are counted by side: "spirit: 5 pure / 2 tainted"."""
    shown = [(name, side) for name, side in state.markers.get(id, {}).items() if name[0] != "_"]
    for kind, alike in groupby(sorted(shown), key=lambda pair: pair[0].rstrip("0123456789")):
        sides = Counter(side for _, side in alike)
        if kind.endswith("-"):
            yield f"{kind[:-1]} " + " / ".join(f"{n} {side}" for side, n in sorted(sides.items()))
        else:
            yield f"{kind} {min(sides)}"


def sheets(state: State) -> list[Sheet]:
    """The figures in play, the heroes who are not, and then the other owners."""
    figures = [f.id for f in state.figures.values() if f.status == IN_PLAY or HERO in f.tags]
    found = (sheet(state, id) for id in (*figures, *state.owners[len(state.figures) :]))
    return [each for each in found if each.kind or any(each.parts())]


def acting(state: State) -> dict[str, str]:
    """The figures whose turn it is, each with its phase."""
    phases = (pair for owners in state.phases.values() for pair in owners.items())
    return {id: phase for id, phase in phases if id in state.figures and phase not in RESTING}


def status(state: State) -> str:
    """One line on where play stands."""
    if state.outcome or not state.phase:
        return f"The quest is {state.outcome or 'being set up'}."
    turn = ", ".join(f"{state.figures[id]} ({words(now)})" for id, now in acting(state).items())
    return f"Phase: {words(state.phase)}." + (f" To act: {one_line(turn)}." if turn else "")


def counted_in(events: Iterable[ev.Event], asked: ev.Asked) -> str:
    """The face that scores in the roll that answered a question, if one does."""
    rolls = (event for event in events if isinstance(event, ev.DiceRolled))
    faces = (r.counted for r in rolls if (r.figure, r.purpose) == (asked.figure, asked.purpose))
    return next((face for face in faces if face in asked.faces), "")
