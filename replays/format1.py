"""All that is known of format 1: how to play on in its games, and how to retell them.

Their rows are never rewritten. Names are spelt out and not imported, since they are those of two
fixed versions, whatever the packs do later.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

import tomli_w
from attrs import evolve

from questlog.engine.content.reader import Source
from questlog.engine.notation import slug
from questlog.engine.table import Table
from questlog.engine.tabletop.naming import KEPT, is_command_word
from questlog.events import vocabulary as ev
from questlog.events.parts import (
    CONTENT,
    CORE,
    DEAD,
    DISTANCE,
    EVERYONE,
    HEROES,
    NOBODY,
    OVERRIDE,
    QUEST,
    READY,
    WAITING,
    Figure,
    Statement,
)
from questlog.projections.chronicle.company import Company
from questlog.projections.state import Effect, State

Renaming = Callable[[str, str], str]  # From an effect's name and old duration to its new one.

# The file is not parsed, since one with faults must fail as it is set up, and not here.
_NAME = re.compile(r"""\b(?:name|player)\s*=\s*["']([^"'\n]+)""")
_ALWAYS_RESERVED = ("gm", "nobody", "all", "auto", "party", "quest", "monsters", "continue")


def upgrade(table: Table) -> None:
    """The events of the `auto upgrade` entry. Nothing happens at the table, so nobody is told."""
    with table.secretly(NOBODY):
        for owner in table.state.effects:
            _rename_durations_of(table, owner, _renaming(table.state.packs))
        for name, translate in _PACKS.items():
            if name in table.state.packs:
                translate(table)
        _keep_names(table)
        _translate_content(table)


def _keep_names(table: Table) -> None:
    """A party that is still to be set up may have names that have since become command words."""
    party = table.state.documents.get("party")
    for name in _NAME.findall(party.text) if party else ():
        if slug(name) not in _ALWAYS_RESERVED and is_command_word(table, slug(name)):
            table.mark(KEPT, f"_{slug(name)}", "yes")


# HeroQuest


def _heroquest(table: Table) -> None:
    if not table.in_force("hq.quest.end"):  # No quest could now end without it.
        with table.secretly(EVERYONE):
            table.record(ev.RuleSwitched, "hq.quest.end", True)
    for figure in table.state.figures.values():
        allowance = _take_effect(table, figure, "_allowance")
        if allowance and _phase(table, "turn", figure) != WAITING:
            _movement_roll(table, figure, allowance)
        _tally(table, figure, DISTANCE, _take_counter(table, figure.id, "_moved"))
        _tally_effect(table, figure, "_acted", "action")
        _tally_effect(table, figure, "_disarmed", "unaided-disarming")
        _take_effect(table, figure, "_move-over")
        if _phase(table, "turn", figure) == "done":  # The end of the move used to come later.
            _rename_durations_of(table, figure.id, _by_duration({"move": "turn-end"}))


def _movement_roll(table: Table, figure: Figure, allowance: Effect) -> None:
    if "move-dice" in figure.profile:
        table.record(ev.Spent, figure.id, "movement-roll", allowance.value)
    horns = table.effect(figure, "horns")
    if horns and table.mapped and _phase(table, "turn", figure) in ("moving", "striking-moved"):
        with table.secretly(horns.audience):
            table.record(ev.EffectGained, figure.id, "_run-up", "turn-end", 0, allowance.source)


# Warhammer Quest, whose "turn" is now a round

_WHQ_DURATIONS = {
    "turn-end": "round-end",
    "own-turn": "turn-end",
    "next-turn-end": "next-round-end",
    "adventure": "quest-end",
}


def _warhammer_quest(table: Table) -> None:
    if table.state.phases.get("game", {}).get("") == "power":
        table.add(QUEST, "round", 1)  # It was raised with the roll, and now is before it.
    for figure in table.state.figures.values():
        _warriors_turn(table, figure)
        _keep_in_hand(table, figure)
        kills = _take_counter(table, figure.id, "_kills")
        if "berserker" in figure.tags:
            table.add(figure, "kills-this-combat", kills)
        if target := table.markers(figure).get("_target"):
            table.mark(figure, "target", target)
        table.unmark(figure, "_target")
    table.add(QUEST, "treasure-to-draw", _take_counter(table, QUEST, "_hoards"))
    table.unmark(QUEST, "_combat")
    _dungeon(table)


def _keep_in_hand(table: Table, figure: Figure) -> None:
    """Of two ready weapons, the older was used. Now the newer is, so the older goes last."""
    for slot in ("weapon", "bow"):
        ready = [item for item in table.items(figure, state=READY) if slot in table.tags(item.name)]
        if ready and ready[0].name != ready[-1].name:
            table.take(figure, ready[0])
            table.give(figure, ready[0].name)


def _warriors_turn(table: Table, figure: Figure) -> None:
    moved = _take_counter(table, figure.id, "_moved")
    _tally(table, figure, DISTANCE, moved)
    _tally(table, figure, "held-up", max(_take_counter(table, figure.id, "_spent") - moved, 0))
    kind = "missile" if _take_effect(table, figure, "_shot") else "melee"
    _tally(table, figure, kind, _take_counter(table, figure.id, "_blows"))
    _take_effect(table, figure, "_raged")
    if not _take_counter(table, figure.id, "_busy"):
        return
    if _phase(table, "turn", figure) == WAITING:
        with table.secretly(EVERYONE):
            table.record(ev.EffectGained, figure.id, "_cast-early", "round-end", 0, "")
    elif figure.id not in table.state.spent:
        _tally(table, figure, "actions", 1)


def _dungeon(table: Table) -> None:
    for marker in table.markers(QUEST):
        if marker.startswith("_visited-"):
            table.unmark(QUEST, marker)
            if (section := marker.removeprefix("_visited-")) in table.state.features:
                table.record(ev.FeatureChanged, section, "entered")
    # A door's number is now the first that is neither on the board nor has a pile.
    for number in range(1, _take_counter(table, QUEST, "_doors") + 1):
        door = f"door-{number}"
        if door not in table.state.features and door not in table.state.piles:
            table.record(ev.PileArranged, door, ())


def _sewer(table: Table) -> None:
    _take_counter(table, QUEST, "_sewer-backs")
    for figure in table.state.figures.values():
        table.add(figure, "most-fatigue", _take_counter(table, figure.id, "_fatigue-pool"))
        _tally_effect(table, figure, "_swam", "strokes")


def _outdoors(table: Table) -> None:
    for figure in table.state.figures.values():
        _tally_effect(table, figure, "_toiled", "whole-turns")


# Sword & Sorcery


def _sword_sorcery(table: Table) -> None:
    _cards_by_name(table)
    for lurker in table.features.of("lurker", hidden=True):
        posted = evolve(lurker, kind="monster", state="posted", details={"name": "", "tags": ""})
        table.record(ev.FeaturePlaced, posted)
    for figure in table.state.figures.values():
        _tally(table, figure, DISTANCE, _take_counter(table, figure.id, "_moved"))
        for activity in ("movement", "combat", "action"):
            _tally(table, figure, activity, _take_counter(table, figure.id, f"_{activity}"))
        _tally_effect(table, figure, "_reorganising", "reorganised")
    # An enemy's turn is now due when a hero was the last to act.
    heroes = [figure for figure in table.state.figures.values() if figure.side == HEROES]
    is_due = _take_counter(table, QUEST, "_enemy-turn")
    if is_due and heroes and "active" not in table.state.phases.get("turn", {}).values():
        last = next((h for h in heroes if _phase(table, "turn", h) == "ended"), heroes[0])
        table.record(ev.TurnEnded, "turn", last.id, _phase(table, "turn", last))


def _cards_by_name(table: Table) -> None:
    """What the table said of its own cards and enemies was kept in the party's markers."""
    for marker, said in table.markers("party").items():
        if marker.startswith("_enemy-") and "=" in said:
            table.record(ev.Stated, _enemy(marker.removeprefix("_enemy-"), said))
        elif marker.startswith("_"):
            kind, activity, cooldown, *tags = said.split()
            numbers = {"cooldown": int(cooldown)} if int(cooldown) else {}
            table.record(ev.Stated, Statement(marker[1:], kind, "", numbers, (), (activity, *tags)))
        else:
            continue
        table.unmark("party", marker)


def _enemy(kind: str, said: str) -> Statement:
    words = [word.partition("=") for word in said.split()]
    numbers = {stat: int(number) for stat, _, number in words if number}
    tags = tuple(tag for tag, _, number in words if not number)
    return Statement(kind, "figure", "", numbers, (), tags)


def _wears_off(name: str, until: str) -> str:
    return "turn-taken" if name in ("slow", "stun", "blind") and until == "turn-end" else until


# The mage game, whose "turn" is now a round

_MAGE_DURATIONS = {
    "turn-end": "round-end",
    "activation": "round-start",
    "missed-card": "missed-turn",
}


def _mage(table: Table) -> None:
    _one_machine(table)
    for figure in table.state.figures.values():
        for name in ("_calm", "_turncoat"):
            if _phase(table, "activation", figure) == "ended":
                _take_effect(table, figure, name)
            elif table.effect(figure, name):
                table.record(ev.DurationChanged, figure.id, name, "turn-end")


def _one_machine(table: Table) -> None:
    """A mage's phases are now part of his activation. Only who has had a card has a phase."""
    phases = {}
    for figure in table.figures():
        activation, own = _phase(table, "activation", figure), _phase(table, "mage", figure)
        at_work = own not in (WAITING, "ended")
        phases[figure.id] = own if at_work or activation == WAITING else activation
    table.record(ev.TurnsCleared, "mage")
    table.record(ev.TurnsCleared, "activation")
    for id, phase in phases.items():
        if phase != WAITING:
            table.record(ev.PhaseEntered, "activation", id, phase)


_PACKS = {
    "heroquest": _heroquest,
    "warhammer-quest": _warhammer_quest,
    "sewer": _sewer,
    "outdoors": _outdoors,
    "sword-sorcery": _sword_sorcery,
    "mage": _mage,
}


# Durations


def _by_duration(new: Mapping[str, str]) -> Renaming:
    return lambda _, until: new.get(until, until)


def _renaming(packs: Collection[str]) -> Renaming:
    if "warhammer-quest" in packs:
        return _by_duration(_WHQ_DURATIONS)
    if "sword-sorcery" in packs:
        return _wears_off
    return _by_duration(_MAGE_DURATIONS if "mage" in packs else {})


def _rename_durations_of(table: Table, owner: str, rename: Renaming) -> None:
    for effect in table.effects(owner):
        if (until := rename(effect.name, effect.until)) != effect.until:
            table.record(ev.DurationChanged, owner, effect.name, until)


# Content


def _in_todays_terms(packs: Collection[str], name: str, row: Mapping[str, Any]) -> dict[str, Any]:
    """What differs in one trait of a content file."""
    changes: dict[str, Any] = {}
    old = slug(row.get("until", ""))
    if (until := _renaming(packs)(slug(name), old)) != old:
        changes["until"] = until
    bans = {slug(verb): rule for verb, rule in row.get("bans", {}).items()}
    if "warhammer-quest" in packs and "ready" in bans:  # It is now another name for `equip`.
        changes["bans"] = bans | {"equip": bans["ready"]}
    return changes


def _translate_content(table: Table) -> None:
    """The game's content files stay as they are, and one more says what differs."""
    rows: dict[str, dict[str, Any]] = {}
    for file in table.state.content:
        for name, row in Source(file.name, file.text).parse().get("traits", {}).items():
            rows.setdefault(slug(name), {}).update(row)
    changes = {name: _in_todays_terms(table.state.packs, name, row) for name, row in rows.items()}
    if traits := {name: row for name, row in changes.items() if row}:
        table.record(ev.DocumentRead, CONTENT, "upgrade", tomli_w.dumps({"traits": traits}))


def to_read_again(events: Sequence[ev.Event], state: State) -> list[ev.Event]:
    """For an amend: the events that led to a state, with any old content file in today's terms."""
    if not state.packs[CORE].version.startswith("1+"):
        return list(events)
    return [_reworded(event, state.packs) for event in events]


def _reworded(event: ev.Event, packs: Collection[str]) -> ev.Event:
    if not isinstance(event, ev.DocumentRead) or event.kind != CONTENT:
        return event
    data = Source(event.name, event.text).parse()
    for name, row in data.get("traits", {}).items():
        row |= _in_todays_terms(packs, name, row)
    return evolve(event, text=tomli_w.dumps(data))


# Flags and counters


def _phase(table: Table, machine: str, figure: Figure) -> str:
    return table.state.phases.get(machine, {}).get(figure.id, WAITING)


def _take_counter(table: Table, owner: str, name: str) -> int:
    value = table.counter(owner, name)
    table.set_counter(owner, name, 0)
    return value


def _take_effect(table: Table, figure: Figure, name: str) -> Effect | None:
    """Unlike `table.lose`, this sets off no rule."""
    if effect := table.effect(figure, name):
        table.record(ev.EffectLost, figure.id, name)
    return effect


def _tally(table: Table, figure: Figure, what: str, amount: int) -> None:
    if amount:
        table.record(ev.Spent, figure.id, what, amount)


def _tally_effect(table: Table, figure: Figure, name: str, what: str) -> None:
    if _take_effect(table, figure, name):
        _tally(table, figure, what, 1)


# Retelling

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
    """Puts old entries in today's vocabulary. It is fed every event in order.

    They changed counters and removed figures without saying who did it. Harm and healing are
    credited only where the same action had just aimed an attack or a spell at that very figure.
    `in_force` says whether the events are of format 1.
    """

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
