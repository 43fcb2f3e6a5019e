"""What to set up or put back on the real table, so that it shows a state."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from questlog.events import vocabulary as ev
from questlog.events.parts import EVERYONE, IN_PLAY, Figure
from questlog.projections.narration import one_line, words
from questlog.projections.sheets import sheet, sheets
from questlog.projections.state import State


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
