"""Choosing how to meet a hazard, and quests that are nothing but a journey."""

from collections.abc import Sequence

from attrs import evolve

from questlog.engine.chance.expressions import roll
from questlog.engine.content.reader import Source
from questlog.engine.table import Table
from questlog.engine.tabletop.markets import pay
from questlog.events.parts import GOLD, QUEST, Figure
from questlog.rules.outdoors import battles
from questlog.rules.outdoors.box import (
    BOX,
    BRIGANDS,
    HAZARDS,
    JOURNEY,
    OUTDOORS,
    PRISONER,
    pack,
)
from questlog.rules.outdoors.prisoner import ESCORT
from questlog.rules.warhammer_quest import box as base
from questlog.rules.warhammer_quest.box import ROUND, leader, warriors
from questlog.rules.warhammer_quest.campaign import open_quest, read_quest
from questlog.rules.warhammer_quest.components import Card, Outcome
from questlog.rules.warhammer_quest.happenings import WEEKS, resolve
from questlog.rules.warhammer_quest.moments import Arrived, Draft, HazardMet
from questlog.rules.warhammer_quest.travel import fight_brigands

ROUTE = "_route"  # The quest's marker, in a quest that is a journey: the hazards still ahead.


@pack.on(HazardMet, "outdoors.hazard.choice")
def meet(table: Table, bearer: Figure, met: HazardMet) -> None:
    hazard, party = met.card.name, warriors(table)
    if hazard not in HAZARDS or met.draft.settled:
        return
    met.draft.settled = True
    if hazard == PRISONER and not table.confirm(bearer, "rescue", "Try to free him?"):
        return
    if hazard == BRIGANDS and not (party := _those_who_will_not_pay(table, party)):
        return
    chief = bearer if bearer in party else party[0]
    text = "Who votes to settle it with a roll, and not a battle?"
    wary = table.choose_several(chief, "vote", text, party)
    if 2 * len(wary) + (chief in wary) > len(party):
        _quick_roll(table, met.card, party)
        return
    with table.citing("outdoors.hazard.opt-out"):
        text, may = "Who stays out, and rolls alone?", wary if hazard != BRIGANDS else []
        absent = table.choose_several(chief, "opt-out", text, may)
        for warrior in absent:
            resolve(table, _for_one(met.card), [warrior])
    battles.begin(table, hazard, [warrior for warrior in party if warrior not in absent])


def _those_who_will_not_pay(table: Table, party: Sequence[Figure]) -> list[Figure]:
    with table.citing("outdoors.brigands.pay"):
        tolls = {warrior: roll(table, warrior, "toll", BOX(table).toll) for warrior in party}
        solvent = [warrior for warrior in party if tolls[warrior] <= table.counter(warrior, GOLD)]
        asked = ", ".join(f"{warrior} {tolls[warrior]}" for warrior in solvent)
        payers = table.choose_several(leader(table), "toll", f"Who pays? ({asked})", solvent)
        for warrior in payers:
            pay(table, warrior, tolls[warrior])
    return [warrior for warrior in party if warrior not in payers]


def _quick_roll(table: Table, card: Card, party: Sequence[Figure]) -> None:
    if card.name == BRIGANDS:
        with table.citing("outdoors.brigands.same-method"):
            fight_brigands(table, party)
    else:
        with table.citing("outdoors.hazard.quick"):
            resolve(table, card, party)


def _for_one(card: Card) -> Card:
    """The battle decides the prisoner's fate, so a lone roll cannot rescue him."""
    rows = {key: Outcome() if row.weeks else row for key, row in card.roll.items()}
    return evolve(card, roll=rows) if card.name == PRISONER else card


def _is_a_journey(table: Table) -> bool:
    mustering = table.phase(ROUND) == "mustering"
    return mustering and read_quest(table, table.state.documents["quest"]).setting == OUTDOORS


@pack.step("set-out", "outdoors.hazard.choice", _is_a_journey, order=-1)
def set_out(table: Table) -> None:
    document = table.state.documents["quest"]
    quest, source = open_quest(table), Source(document.name, document.text)
    for name in quest.special:
        source.known("special", "hazard", name, (c.name for c in base.BOX(table).hazards.values()))
    source.check()
    table.mark(QUEST, ROUTE, " ".join(quest.special))
    table.set_counter(QUEST, WEEKS, len(quest.special))
    table.advance(JOURNEY, "set-out")


def _ours_to_say(table: Table) -> bool:
    """The base game rolls for each week, unless a route names its hazard or the road has ended."""
    if table.phase(ROUND) != "journey":
        return False
    route = table.markers(QUEST).get(ROUTE)
    return not warriors(table) or bool(route) or (route == "" and table.counter(QUEST, WEEKS) <= 0)


@pack.step("road", "outdoors.hazard.choice", _ours_to_say, order=19)
def next_on_the_route(table: Table) -> None:
    name, _, rest = table.markers(QUEST).get(ROUTE, "").partition(" ")
    if name and warriors(table):
        table.mark(QUEST, ROUTE, rest)
        table.add(QUEST, WEEKS, -1)
        table.say(None, f"{name.replace('-', ' ').capitalize()}.")
        card = next(card for card in base.BOX(table).hazards.values() if card.name == name)
        table.announce(met := HazardMet(leader(table), card, Draft()))
        if not met.draft.settled:
            _quick_roll(table, card, warriors(table))
        return
    for warrior in warriors(table):
        table.announce(Arrived(warrior))
    for marker in (ROUTE, ESCORT):
        table.unmark(QUEST, marker)
    table.set_counter(QUEST, WEEKS, 0)
    table.advance(JOURNEY, "end-journey")
    table.end_game("won" if warriors(table) else "lost")
