"""Hero sheets, and the table as a list of facts that can be set up or put back."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.parts import EVERYONE, HERO, IN_PLAY, READY, RESTING, Figure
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


def _facts(state: State) -> dict[str, str]:
    """What can be seen on the real table, by what it is a fact about."""
    facts = {}
    for feature in state.features.values():
        if feature.audience == EVERYONE:
            facts[f"the {feature}"] = feature.state or "on the board"
    for id, figure in state.figures.items():
        if figure.status == IN_PLAY:
            facts[figure.name] = f"on {state.places[id]}" if id in state.places else "in play"
    return facts


def _profile_changes(old: Figure, new: Figure, counters: Collection[str]) -> Iterator[str]:
    """What items and effects add is left out, since those are named themselves."""
    for name in {**new.profile, **old.profile}:
        was, now = old.profile.get(name, "none"), new.profile.get(name, "none")
        if was != now and name[0] != "_":
            label = f"max {words(name)}" if name in counters else words(name)
            yield f"{label} {now} (was {was})"


def _sheet_changes(old: State, new: State, id: str) -> Iterator[str]:
    before, after = sheet(old, id), sheet(new, id)
    for name in {**after.counters, **before.counters}:
        was, now = (s.counters.get(name, "0").partition("/")[0] for s in (before, after))
        if was != now:
            yield f"{words(name)} {now} (was {was})"
    if id in old.figures and id in new.figures:
        yield from _profile_changes(old.figures[id], new.figures[id], after.counters)
    held = [
        Counter(n for names in (*s.items.values(), s.effects) for n in names)
        for s in (before, after)
    ]
    yield from (f"cross off {name}" for name in (held[0] - held[1]).elements())
    yield from (f"write in {name}" for name in (held[1] - held[0]).elements())
    if before.markers != after.markers:
        now, was = (", ".join(s.markers) or "none" for s in (after, before))
        yield f"markers: {now} (was {was})"


def changes(old: State, new: State, newcomers: Collection[str] = ()) -> list[str]:
    """What to do at a real table that shows `old`, to make it show `new`.

    `newcomers` are on the real table even in the state that has not yet heard of them.
    """
    before, after = _facts(old), _facts(new)
    for id in newcomers:
        if id in old.figures and id not in new.figures:
            after[old.figures[id].name] = "in play"
        elif id in new.figures and id not in old.figures:
            before[new.figures[id].name] = "in play"
    todo = [f"Take {what} off the table." for what in before if what not in after]
    for what, fact in after.items():
        if before.get(what) != fact:
            verb = "Put" if fact.startswith(("on ", "in ")) else "Make"
            todo.append(
                f"{verb} {what} {fact}" + (f" (was {before[what]})." if what in before else ".")
            )
    for id in newcomers:
        if id in old.figures and id not in new.figures and old.figures[id].status == IN_PLAY:
            todo.append(f"{old.figures[id]} stays on the table, unhurt and with no effects.")
    for owner in sheets(new):
        if changed := list(_sheet_changes(old, new, owner.id)):
            todo.append(f"{owner.name}: {'; '.join(changed)}.")
    for pool in {**old.pools, **new.pools}:
        was, now = Counter(old.pools.get(pool, ())), Counter(new.pools.get(pool, ()))
        for cards, where in ((now - was, "Shuffle into"), (was - now, "Take out of")):
            if cards:
                todo.append(f"{where} the {pool} deck: {', '.join(cards.elements())}.")
    return [one_line(line) for line in todo]


def set_up(state: State) -> list[str]:
    """The pieces to place on an empty table."""
    facts = _facts(state).items()
    return [one_line(f"{what}: {fact}") for what, fact in facts if fact != "in play"]


def newcomers_of(events: Sequence[ev.Event]) -> list[str]:
    """The newcomers that an undo, a redo or an amend has named, each in a reminder."""
    if not events or not isinstance(events[0], ev.Rewound | ev.Amended):
        return []
    return [event.figure for event in events if isinstance(event, ev.Reminded)]


def counted_in(events: Iterable[ev.Event], asked: ev.Asked) -> str:
    """The face that scores in the roll that answered a question, if one does."""
    rolls = (event for event in events if isinstance(event, ev.DiceRolled))
    faces = (r.counted for r in rolls if (r.figure, r.purpose) == (asked.figure, asked.purpose))
    return next((face for face in faces if face in asked.faces), "")
