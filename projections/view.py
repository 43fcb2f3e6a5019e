"""The one filter: what a seat may know of an event, an entry or a state."""

from collections.abc import Mapping

from attrs import evolve

from questlog.events import vocabulary as ev
from questlog.events.entry import Entry
from questlog.events.parts import EVERYONE, GM, NOBODY, Feature, Modifier
from questlog.projections.derived import derived
from questlog.projections.state import Effect, Paused, Stat, State

Effects = Mapping[str, tuple[Effect, ...]]
Stats = Mapping[str, Mapping[str, Stat]]

RECEIPT_BYTES = 8
PRIVATE_QUESTION = ev.Asked("", "", "", "", "", GM, "A private question is waiting.", "", (), "")


def sees(seat: str, audience: str) -> bool:
    return audience in (EVERYONE, seat) or (seat == GM and audience != NOBODY)


def _modifiers(modifiers: tuple[Modifier, ...], seat: str) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in modifiers if sees(seat, modifier.audience))


def _stat(value: int, shown: int, modifiers: tuple[Modifier, ...], seat: str) -> Stat:
    known = _modifiers(modifiers, seat)
    return Stat(value if known == modifiers else shown, shown, known)


def _without_grounds(event: ev.Event) -> ev.Event:
    """Everyone knows that a secret entry was amended or ruled on, but not how or why."""
    match event:
        case ev.Amended():
            return evolve(event, change="", reason="")
        case ev.RulingGiven():
            return evolve(event, reason="")
    return event


def event_for(event: ev.Event, seat: str) -> ev.Event | None:
    if not sees(seat, event.audience):
        return None
    if seat == GM:
        return event
    if not sees(seat, event.rule_audience):
        event = evolve(_without_grounds(event), rule="", rule_audience=EVERYONE)
    match event:
        case ev.DiceRolled():
            return evolve(event, modifiers=_modifiers(event.modifiers, seat))
        case ev.StatChanged():
            stat = _stat(event.value, event.shown, event.modifiers, seat)
            return evolve(event, value=stat.value, modifiers=stat.modifiers)
        case ev.Asked():
            return evolve(event, spare="")
    return event


def entry_for(entry: Entry, seat: str) -> Entry:
    """A hidden entry is a placeholder with no line and no events. Players get a short hash."""
    events = tuple(seen for event in entry.events if (seen := event_for(event, seat)))
    if seat == GM:
        return evolve(entry, events=events)
    line = entry.line if sees(seat, entry.audience) else ""
    short = entry.hash[:RECEIPT_BYTES]
    return evolve(entry, line=line, audience=EVERYONE, id="", events=events, hash=short)


@derived
def _features_for(features: Mapping[str, Feature], seat: str) -> Mapping[str, Feature]:
    return {id: feature for id, feature in features.items() if sees(seat, feature.audience)}


@derived
def _effects_for(effects: Effects, seat: str) -> Effects:
    if {effect.audience for held in effects.values() for effect in held} <= {EVERYONE, seat}:
        return {owner: held for owner, held in effects.items() if held}
    return {
        owner: known
        for owner, held in effects.items()
        if (known := tuple(effect for effect in held if sees(seat, effect.audience)))
    }


@derived
def _stats_for(stats: Stats, seat: str) -> Stats:
    in_force = [stat for sheet in stats.values() for stat in sheet.values()]
    if {modifier.audience for stat in in_force for modifier in stat.modifiers} <= {EVERYONE, seat}:
        return {owner: sheet for owner, sheet in stats.items() if sheet}
    seen = {
        owner: {name: _stat(s.value, s.shown, s.modifiers, seat) for name, s in sheet.items()}
        for owner, sheet in stats.items()
    }
    return {
        owner: changed
        for owner, sheet in seen.items()
        if (changed := {name: stat for name, stat in sheet.items() if stat.modifiers})
    }


def state_for(state: State, seat: str) -> State:
    if seat == GM:
        return state
    view = state.copy()
    view.documents, view.rolls, view.changed = {}, {}, {}
    if state.stated and not all(sees(seat, statement.audience) for statement in state.stated):
        view.stated = tuple(each for each in state.stated if sees(seat, each.audience))
    if state.deferred and state.deferred.seat != seat:
        view.deferred = None
    view.features = _features_for(state.features, seat)
    view.effects = _effects_for(state.effects, seat)
    view.stats = _stats_for(state.stats, seat)
    if state.paused:
        question = event_for(state.paused.question, seat)
        asked = question if isinstance(question, ev.Asked) else PRIVATE_QUESTION
        view.paused = Paused(State(), "", "", (), asked)
    return view
