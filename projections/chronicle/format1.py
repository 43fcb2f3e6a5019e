"""Entries of format 1, retold in today's vocabulary as far as they recorded it.

They changed counters and removed figures without saying who did it. Harm and healing are credited
only where the same action had just aimed an attack or a spell at that very figure.
"""

from collections.abc import Iterator

from questlog.events import vocabulary as ev
from questlog.events.parts import CORE, DEAD, EVERYONE, OVERRIDE
from questlog.projections.chronicle.company import Company

_CITED = "core.record", EVERYONE, EVERYONE

# What the packs of that release would have recorded of themselves.
_TRACKED = {
    "heroquest": [ev.Tracked(*_CITED, "life", "body", "", "")],
    "warhammer-quest": [ev.Tracked(*_CITED, "life", "wounds", "", "")],
    "mage": [ev.Tracked(*_CITED, "life", "strength", "", "")],
    "sword-sorcery": [
        ev.Tracked(*_CITED, "life", "wounds", "hp", ""),
        ev.Tracked(*_CITED, "money", "crowns", "", ""),
        ev.Tracked(*_CITED, "own", "soul-points", "", "soul points"),
    ],
    "taint": [ev.Tracked(*_CITED, "own", "spirit", "", "spirit points")],
}


class Reteller:
    """Fed every event in order. `in_force` says whether they are of format 1."""

    def __init__(self, company: Company) -> None:
        self.in_force = False
        self._company = company
        self._aimed: dict[str, tuple[str, str]] = {}  # By target: the figure, and its means.

    def end_action(self) -> None:
        self._aimed.clear()

    def retell(self, event: ev.Event) -> Iterator[ev.Event]:
        if isinstance(event, ev.PackAdded) and event.pack == CORE:
            self.in_force = event.version.startswith("1+")
        if not self.in_force:
            yield event
            return
        yield self._in_todays_words(event)
        if isinstance(event, ev.PackAdded):
            yield from _TRACKED.get(event.pack, ())

    def _in_todays_words(self, event: ev.Event) -> ev.Event:
        cited = event.rule, event.audience, event.rule_audience
        match event:
            case ev.Attacked():
                self._aimed[event.target] = event.figure, event.weapon
            case ev.SpellCast():
                self._aimed[event.target] = event.figure, event.spell
            case ev.FigureRemoved(figure=id, status=status) if status == DEAD:
                return ev.Killed(*cited, id, DEAD, *self._aimed.get(id, ("", "")))
            case ev.CounterChanged(owner=id) if self._is_in_play(event):
                if event.counter == self._company.life_counter:
                    return self._life_change(event)
                if event.counter == self._company.purse and event.by > 0:
                    return ev.MoneyFound(*cited, id, event.counter, event.by, event.value)
        return event

    def _is_in_play(self, change: ev.CounterChanged) -> bool:
        """Whether a change is neither the GM's word nor part of a newcomer's sheet."""
        company = self._company
        is_new = change.owner in company.arriving
        return change.owner in company and not is_new and change.rule != OVERRIDE

    def _life_change(self, change: ev.CounterChanged) -> ev.LifeChanged:
        hurt = change.by > 0 if self._company.counts_up else change.by < 0
        kind = ev.Wounded if hurt else ev.Healed
        by, cause = self._aimed.get(change.owner, ("", ""))
        cited = change.rule, change.audience, change.rule_audience
        numbers = change.counter, change.value - change.by, change.value
        return kind(*cited, change.owner, abs(change.by), by, cause, *numbers)
