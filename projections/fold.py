"""Reducers: each applies one recorded fact to a state. None judges, rolls or derives."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from attrs import evolve

from questlog.events import vocabulary as ev
from questlog.events.entry import AUTO, PLAY, Entry
from questlog.events.parts import CONTENT, DISTANCE, GONE, MOVEMENT, ROUND_NUMBER
from questlog.projections.geometry.grid import xy
from questlog.projections.provenance import (
    LATELY,
    PLACED,
    POSITION,
    STATEMENTS,
    gone,
    move_on,
    note_change,
    restated,
)
from questlog.projections.state import (
    Document,
    Effect,
    Item,
    PackInUse,
    Paused,
    PutOff,
    Seat,
    Stat,
    State,
)

T = TypeVar("T")
R = TypeVar("R", bound=Callable[[State, Any], None])
_EMPTY: Mapping[str, Any] = {}
_BY_FIGURE = ("figures", "counters", "stats", "effects", "items", "markers", "spent", "changed")


def _no_change(state: State, event: ev.Event) -> None:
    pass


REDUCERS: dict[object, Callable[[State, Any], None]] = dict.fromkeys(
    ev.VOCABULARY.values(), _no_change
)


def reducer(function: R) -> R:
    """Register a reducer for the events that its second parameter is annotated with."""
    kind = function.__annotations__["e"]
    REDUCERS.update(dict.fromkeys(getattr(kind, "__args__", [kind]), function))
    return function


def fold(state: State, number: int, seat: str, line: str, events: Sequence[ev.Event]) -> None:
    """Apply one entry of play to a state that nobody else holds yet."""
    paused = state.paused
    if paused and events and type(events[0]) is ev.Interposed:
        before = paused.before.copy()  # The action runs again from there, so it must hear too.
        for event in events:
            REDUCERS[type(event)](before, event)
        # A seat that the action added, and that is now there before it, is not added again.
        kept = (e for e in paused.events if type(e) is not ev.SeatSet or e.seat not in before.seats)
        state.paused = evolve(
            paused,
            before=before,
            events=tuple(kept),
            meanwhile=(*paused.meanwhile, (seat, line)),
            unchanged=paused.unchanged or paused.before,
        )
    elif events and type(question := events[-1]) is ev.Asked:
        so_far = paused or Paused(state.copy(), seat, line, (), question)
        played = (event for event in events[:-1] if type(event) is not ev.Amended)
        state.paused = evolve(so_far, events=(*so_far.events, *played), question=question)
    elif paused:
        state.paused = None
    move_on(state, number)
    if not paused:
        state.began = number
        state.depth += 1
        if state.deferred and not line.startswith(f"{AUTO} "):
            state.deferred = None
    for event in events:
        REDUCERS[event.__class__](state, event)  # Not `type`, as it may be a stand-in.


def after(before: State, entry: Entry) -> State:
    """The state once an entry is written, given the state at its parent."""
    if entry.kind not in PLAY:
        return before
    state = before.copy()
    fold(state, entry.number, entry.seat, entry.line, entry.events)
    return state


def counter_change(event: ev.Event) -> ev.CounterChanged | None:
    """The change of a counter that an event carries, whatever else it tells."""
    cited = event.rule, event.audience, event.rule_audience
    match event:
        case ev.CounterChanged():
            return event
        case ev.LifeChanged(figure=figure, counter=counter, was=was, value=value):
            return ev.CounterChanged(*cited, figure, counter, value - was, value)
        case ev.Bought():
            return ev.CounterChanged(*cited, event.owner, event.purse, -event.price, event.left)
        case ev.Sold():
            return ev.CounterChanged(*cited, event.owner, event.purse, event.price, event.left)
        case ev.Walked() if event.distance:
            return ev.CounterChanged(*cited, event.figure, MOVEMENT, -event.distance, event.left)
        case ev.RoundBegun():
            return ev.CounterChanged(*cited, event.owner, ROUND_NUMBER, 1, event.number)
    return None


def _without(mapping: Mapping[str, T], key: str) -> Mapping[str, T]:
    return {k: value for k, value in mapping.items() if k != key} if key in mapping else mapping


def _minus(values: tuple[T, ...], index: int) -> tuple[T, ...]:
    return values[:index] + values[index + 1 :]


@reducer
def _pack(s: State, e: ev.PackAdded) -> None:
    s.packs = {**s.packs, e.pack: PackInUse(e.version, s.entry)}


@reducer
def _option(s: State, e: ev.OptionSet) -> None:
    s.options = {**s.options, e.option: e.value}


@reducer
def _switch(s: State, e: ev.RuleSwitched) -> None:
    s.rules_off = tuple(sorted({*s.rules_off, e.switched} - ({e.switched} if e.on else set())))


@reducer
def _seat(s: State, e: ev.SeatSet) -> None:
    s.seats = {**s.seats, e.seat: Seat(e.player, e.dice, e.cards)}


@reducer
def _document(s: State, e: ev.DocumentRead) -> None:
    if e.kind == CONTENT:
        s.content += (Document(e.name, e.text),)
        return
    kept = {e.kind: Document(e.name, e.text)} if e.name else {}
    s.documents = {**_without(s.documents, e.kind), **kept}


@reducer
def _quest(s: State, e: ev.QuestStarted) -> None:
    s.quest = e.title


@reducer
def _outcome(s: State, e: ev.QuestEnded) -> None:
    s.outcome = e.outcome


@reducer
def _phase(s: State, e: ev.PhaseEntered) -> None:
    s.phases = {**s.phases, e.machine: {**s.phases.get(e.machine, _EMPTY), e.owner: e.phase}}


@reducer
def _turn_begun(s: State, e: ev.TurnBegun) -> None:
    _phase(s, e)
    s.spent = _without(s.spent, e.owner)
    _drop_movement(s, e.owner)


@reducer
def _turn_ended(s: State, e: ev.TurnEnded) -> None:
    _phase(s, e)
    s.last_to_act = e.owner
    _drop_movement(s, e.owner)


def _drop_movement(s: State, id: str) -> None:
    if s.counters.get(id, _EMPTY).get(MOVEMENT):
        _set_counter(s, id, MOVEMENT, 0)


@reducer
def _spent(s: State, e: ev.Spent) -> None:
    _tally(s, e.figure, e.what, e.amount)


def _tally(s: State, id: str, what: str, amount: int) -> None:
    so_far = s.spent.get(id, _EMPTY)
    s.spent = {**s.spent, id: {**so_far, what: so_far.get(what, 0) + amount}}


@reducer
def _turns_cleared(s: State, e: ev.TurnsCleared) -> None:
    for id in s.phases.get(e.machine, ()):
        _drop_movement(s, id)
    s.phases, s.spent, s.last_to_act = _without(s.phases, e.machine), {}, ""


@reducer
def _round(s: State, e: ev.RoundBegun) -> None:
    _turns_cleared(s, e)
    _set_counter(s, e.owner, ROUND_NUMBER, e.number)
    s.located = {}


@reducer
def _board(s: State, e: ev.BoardLaid) -> None:
    s.geometry, s.board = e.geometry, e.rows
    s.seen, s.features, s.places, s.located = frozenset(), {}, {}, {}


@reducer
def _area(s: State, e: ev.AreaLaid) -> None:
    rows = list(s.board)
    for x, y in map(xy, e.places):
        rows += [""] * (y + 1 - len(rows))
        rows[y] = rows[y][:x].ljust(x) + e.area + rows[y][x + 1 :]
    s.board = tuple(rows)


@reducer
def _seen(s: State, e: ev.SquaresSeen) -> None:
    s.seen = s.seen.union(e.places)


@reducer
def _feature(s: State, e: ev.FeaturePlaced) -> None:
    s.features = {**s.features, e.feature.id: e.feature}


@reducer
def _feature_changed(s: State, e: ev.FeatureChanged | ev.Opened) -> None:
    s.features = {**s.features, e.feature: evolve(s.features[e.feature], state=e.state)}


@reducer
def _feature_removed(s: State, e: ev.FeatureRemoved) -> None:
    s.features = _without(s.features, e.feature)


@reducer
def _placed(s: State, e: ev.FigurePlaced) -> None:
    id = e.figure.id
    s.figures = {**s.figures, id: e.figure}
    s.places = {**s.places, id: e.place} if e.place else _without(s.places, id)
    note_change(s, id, PLACED)
    note_change(s, id, POSITION)


@reducer
def _moved(s: State, e: ev.FigureMoved) -> None:
    s.places = {**s.places, e.figure: e.to}
    note_change(s, e.figure, POSITION)


@reducer
def _walked(s: State, e: ev.Walked) -> None:
    if e.to:
        _moved(s, e)
    else:
        note_change(s, e.figure, POSITION)
    _tally(s, e.figure, DISTANCE, e.distance)
    if e.left != s.counters.get(e.figure, _EMPTY).get(MOVEMENT, 0):
        _set_counter(s, e.figure, MOVEMENT, e.left)


@reducer
def _removed(s: State, e: ev.FigureRemoved | ev.Killed) -> None:
    s.places = _without(s.places, e.figure)
    s.phases = {machine: _without(owners, e.figure) for machine, owners in s.phases.items()}
    s.figures = {**s.figures, e.figure: evolve(s.figures[e.figure], status=e.status)}
    note_change(s, e.figure, POSITION)
    if e.status == GONE:
        for part in _BY_FIGURE:
            setattr(s, part, _without(getattr(s, part), e.figure))


@reducer
def _located(s: State, e: ev.Located) -> None:
    key = f"{e.relation} {e.figure}"
    told = {other: other in e.found for other in e.asked}
    s.located = {**s.located, key: {**s.located.get(key, _EMPTY), **told}}


@reducer
def _unlocated(s: State, e: ev.LocationsForgotten) -> None:
    s.located = {
        key: _without(told, e.figure)
        for key, told in s.located.items()
        if e.figure and not key.endswith(f" {e.figure}")
    }


@reducer
def _counter(s: State, e: ev.CounterChanged | ev.MoneyFound) -> None:
    _set_counter(s, e.owner, e.counter, e.value)


def _set_counter(s: State, owner: str, name: str, value: int) -> None:
    # Most events come here. One nested literal would make replay a twentieth slower.
    counters = s.counters = {**s.counters}
    sheet = counters[owner] = {**counters.get(owner, _EMPTY)}
    sheet[name] = value
    if s.changed.get(owner, _EMPTY).get(name) != LATELY:
        note_change(s, owner, name)


@reducer
def _life(s: State, e: ev.Wounded | ev.Healed) -> None:
    _set_counter(s, e.figure, e.counter, e.value)


@reducer
def _stat(s: State, e: ev.StatChanged) -> None:
    kept = {e.stat: Stat(e.value, e.shown, e.modifiers)} if e.modifiers else {}
    s.stats = {**s.stats, e.figure: {**_without(s.stats.get(e.figure, _EMPTY), e.stat), **kept}}


@reducer
def _effect(s: State, e: ev.EffectGained | ev.EffectLost) -> None:
    held = tuple(effect for effect in s.effects.get(e.owner, ()) if effect.name != e.name)
    if isinstance(e, ev.EffectGained):
        held += (Effect(e.name, e.rule, e.until, e.value, e.source, e.audience, s.began),)
    elif not e.name.startswith("_"):
        note_change(s, e.owner, gone(e.name))
    s.effects = {**s.effects, e.owner: held}


@reducer
def _duration(s: State, e: ev.DurationChanged) -> None:
    held = (evolve(x, until=e.until) if x.name == e.name else x for x in s.effects[e.owner])
    s.effects = {**s.effects, e.owner: tuple(held)}


@reducer
def _item(s: State, e: ev.ItemGained | ev.ItemFound) -> None:
    item = Item(e.name, e.kind, e.state, s.began)
    s.items = {**s.items, e.owner: (*s.items.get(e.owner, ()), item)}


@reducer
def _item_changed(s: State, e: ev.ItemChanged | ev.ItemLost) -> None:
    held = list(s.items[e.owner])
    index = [(item.name, item.state) for item in held].index((e.name, e.was))
    if isinstance(e, ev.ItemChanged):
        held[index] = evolve(held[index], state=e.state)
    else:
        del held[index]
        note_change(s, e.owner, gone(e.name))
    s.items = {**s.items, e.owner: tuple(held)}


@reducer
def _given(s: State, e: ev.ItemGiven) -> None:
    _item_changed(s, ev.ItemLost(e.rule, e.audience, e.rule_audience, e.giver, e.name, e.was))
    _item(s, e)


@reducer
def _bought(s: State, e: ev.Bought) -> None:
    _item(s, e)
    _set_counter(s, e.owner, e.purse, e.left)


@reducer
def _sold(s: State, e: ev.Sold) -> None:
    _item_changed(s, e)
    _set_counter(s, e.owner, e.purse, e.left)


@reducer
def _marker(s: State, e: ev.MarkerPlaced | ev.MarkerFlipped) -> None:
    s.markers = {**s.markers, e.owner: {**s.markers.get(e.owner, _EMPTY), e.marker: e.side}}
    note_change(s, e.owner, e.marker)


@reducer
def _unmarked(s: State, e: ev.MarkerRemoved) -> None:
    s.markers = {**s.markers, e.owner: _without(s.markers[e.owner], e.marker)}
    note_change(s, e.owner, e.marker)


@reducer
def _rolled(s: State, e: ev.DiceRolled | ev.CardDrawn) -> None:
    if e.key:
        pair, nth = f"{e.purpose} {e.figure}", int(e.key.rpartition(".")[2])
        s.rolls = {**s.rolls, pair: max(nth, s.rolls.get(pair, 0))}


@reducer
def _drawn(s: State, e: ev.CardDrawn) -> None:
    _rolled(s, e)
    if e.pile:
        pool = s.piles[e.pile][0]
        s.piles = {**s.piles, e.pile: s.piles[e.pile][1:]}
        s.pools = {**s.pools, pool: _minus(s.pools[pool], s.pools[pool].index(e.card))}


@reducer
def _shuffled(s: State, e: ev.CardsAdded) -> None:
    s.piles = {**s.piles, e.pile: s.piles.get(e.pile, ()) + (e.pool,) * len(e.cards)}
    s.pools = {**s.pools, e.pool: tuple(sorted(s.pools.get(e.pool, ()) + e.cards))}


@reducer
def _dealt(s: State, e: ev.PileArranged) -> None:
    s.piles = {**s.piles, e.pile: e.slots}


@reducer
def _pool(s: State, e: ev.PoolFilled) -> None:
    s.pools = {**s.pools, e.pool: tuple(sorted(e.cards))}


@reducer
def _boxed(s: State, e: ev.PileCleared) -> None:
    s.piles = _without(s.piles, e.pile)
    in_use = {pool for slots in s.piles.values() for pool in slots}
    s.pools = {pool: cards for pool, cards in s.pools.items() if pool in in_use}


@reducer
def _stated(s: State, e: ev.Stated) -> None:
    new = e.statement
    s.stated = (*(old for old in s.stated if not new.replaces(old)), new)
    note_change(s, STATEMENTS, new.name)


@reducer
def _restated(s: State, e: ev.Restated) -> None:
    figure = s.figures[e.figure]
    s.figures = {**s.figures, e.figure: evolve(figure, profile={**figure.profile, e.stat: e.value})}
    note_change(s, e.figure, restated(e.stat))


@reducer
def _renamed(s: State, e: ev.Renamed) -> None:
    s.figures = {**s.figures, e.figure: evolve(s.figures[e.figure], name=e.name)}


@reducer
def _deferred(s: State, e: ev.Deferred) -> None:
    s.deferred = PutOff(e.seat, e.line, e.last_round) if e.line else None


@reducer
def _luck(s: State, e: ev.LuckChanged) -> None:
    s.luck = e.luck
