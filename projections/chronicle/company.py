"""Who is at the table, and their life and money, kept up to date from one seat's events."""

from typing import NamedTuple

from questlog.events import vocabulary as ev
from questlog.events.parts import DEAD, GOLD, HERO, MONSTERS, OVERRIDE, Figure
from questlog.projections.fold import REDUCERS, counter_change
from questlog.projections.narration import name_of
from questlog.projections.state import State


class Step(NamedTuple):
    """An event, with what only the events before it can tell."""

    event: ev.Event
    changed: str = ""  # The figure whose sheet it changed.
    before: Figure | None = None  # That figure until then.
    lasting: bool = False  # Whether it brings or ends an effect that does not wear off.
    revived: bool = False  # Whether it brings a dead figure back.


class Company:
    """Starts from a state as that seat sees it.

    `cast` keeps figures that have been cleared away. `arriving` holds the figures whose sheets are
    still being filled in, so that their first numbers are not taken for gains.
    """

    def __init__(self, state: State) -> None:
        self._state = state.copy()
        self.cast = dict(state.figures)
        self.arriving: set[str] = set()
        self.dead = {id for id, figure in state.figures.items() if figure.status == DEAD}
        self.life_counter, self.purse = "", GOLD
        self.labels: dict[str, str] = {}  # Of the counters and markers that packs want told.
        self._limit = ""  # The stat that wounds count up to, in a game where they do.
        self._lasting = {
            (owner, effect.name)
            for owner, held in state.effects.items()
            for effect in held
            if _lasts(effect.name, effect.until)
        }

    @property
    def counts_up(self) -> bool:
        return bool(self._limit)

    def __contains__(self, id: str) -> bool:
        return id in self._state.figures

    def name(self, id: str) -> str:
        return name_of(id, self.cast)

    def is_hero(self, id: str) -> bool:
        return id in self.cast and HERO in self.cast[id].tags

    def has_foes_in_play(self) -> bool:
        return any(not f.status and is_foe(f) for f in self._state.figures.values())

    def life(self, id: str) -> int:
        """What a figure has left, whichever way its game counts."""
        value = self._counter(id, self.life_counter)
        if not self.counts_up:
            return value
        changed = self._state.stats.get(id, {}).get(self._limit)
        most = changed.value if changed else self.cast[id].profile.get(self._limit, 0)
        return most - value

    def money(self, id: str) -> int:
        return self._counter(id, self.purse)

    def is_windfall(self, change: ev.CounterChanged) -> bool:
        """Whether it is money that was found, or that the GM has granted."""
        if change.counter != self.purse or change.by <= 0:
            return False
        return isinstance(change, ev.MoneyFound) or change.rule == OVERRIDE

    def label(self, name: str) -> str:
        """What a pack calls a counter or a numbered marker, if it wants it told."""
        return self.labels.get(name) or self.labels.get(name.rpartition("-")[0], "")

    def _counter(self, id: str, name: str) -> int:
        return self._state.counters.get(id, {}).get(name, 0)

    def follow(self, event: ev.Event) -> Step:
        match event:
            case ev.Tracked():
                self._track(event)
            case ev.FigurePlaced(figure=figure):
                return self._place(event, figure.id)
            case ev.Killed() if event.figure in self:
                self.dead.add(event.figure)
                return self._apply(event, event.figure)
            case ev.FigureRemoved() | ev.Renamed() | ev.Restated() | ev.StatChanged():
                if event.figure in self:
                    return self._apply(event, event.figure)
            case ev.Attacked() | ev.SpellCast():
                self.arriving -= {event.figure, event.target}
            case ev.CounterChanged() | ev.LifeChanged() | ev.Bought() | ev.Sold():
                if (change := counter_change(event)) and change.owner in self:
                    return self._apply(change, change.owner)._replace(event=event)
            case ev.EffectGained() if _lasts(event.name, event.until):
                is_new = (event.owner, event.name) not in self._lasting
                self._lasting.add((event.owner, event.name))
                return Step(event, lasting=is_new)
            case ev.EffectLost() if (event.owner, event.name) in self._lasting:
                self._lasting.remove((event.owner, event.name))
                return Step(event, lasting=True)
        return Step(event)

    def _place(self, event: ev.FigurePlaced, id: str) -> Step:
        revived = id in self and id in self.dead
        self.dead.discard(id)
        if id not in self:
            self.arriving.add(id)
        return self._apply(event, id)._replace(revived=revived)

    def _apply(self, event: ev.Event, id: str) -> Step:
        before = self._state.figures.get(id)
        REDUCERS[type(event)](self._state, event)
        if id in self:
            self.cast[id] = self._state.figures[id]
        else:
            self._lasting = {held for held in self._lasting if held[0] != id}
        return Step(event, id, before)

    def _track(self, tracked: ev.Tracked) -> None:
        if tracked.role == "life":
            self.life_counter, self._limit = tracked.name, tracked.limit
        elif tracked.role == "money":
            self.purse = tracked.name
        else:
            self.labels[tracked.name] = tracked.label


def is_foe(figure: Figure) -> bool:
    return figure.side == MONSTERS and HERO not in figure.tags


def _lasts(effect: str, until: str) -> bool:
    return not until and not effect.startswith("_")
