"""Choosing how to meet a hazard, and quests that are nothing but a journey."""

from collections.abc import Sequence

from attrs import evolve

from questlog import authoring as ql
from questlog.authoring import GOLD, Figure, Table, campaign, inventory
from questlog.rules.outdoors import battles, prisoner, situation
from questlog.rules.outdoors.components import BOX, BRIGANDS, HAZARDS, PRISONER
from questlog.rules.outdoors.pack import pack
from questlog.rules.outdoors.phases import ROUND
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments


@pack.on(moments.HazardMet, "outdoors.hazard.choice")
def meet(table: Table, bearer: Figure, met: moments.HazardMet) -> None:
    hazard, party = met.card.name, whq.warriors(table)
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
    keen = len(party) - len(wary)
    if len(wary) > keen or (len(wary) == keen and chief in wary):
        _quick_roll(table, met.card, party)
        return
    with table.citing("outdoors.hazard.opt-out"):
        text, may = "Who stays out, and rolls alone?", wary if hazard != BRIGANDS else []
        absent = table.choose_several(chief, "opt-out", text, may)
        for warrior in absent:
            whq.play_card(table, _for_one(met.card), [warrior])
    battles.begin(table, hazard, [warrior for warrior in party if warrior not in absent])


def _those_who_will_not_pay(table: Table, party: Sequence[Figure]) -> list[Figure]:
    with table.citing("outdoors.brigands.pay"):
        tolls = {warrior: ql.roll(table, warrior, "toll", BOX(table).toll) for warrior in party}
        solvent = [warrior for warrior in party if tolls[warrior] <= table.counter(warrior, GOLD)]
        asked = ", ".join(f"{warrior} {tolls[warrior]}" for warrior in solvent)
        payers = table.choose_several(whq.leader(table), "toll", f"Who pays? ({asked})", solvent)
        for warrior in payers:
            inventory.lose_money(table, warrior, tolls[warrior])
    return [warrior for warrior in party if warrior not in payers]


def _quick_roll(table: Table, card: whq.Card, party: Sequence[Figure]) -> None:
    if card.name == BRIGANDS:
        with table.citing("outdoors.brigands.same-method"):
            whq.fight_brigands(table, party)
    else:
        with table.citing("outdoors.hazard.quick"):
            whq.play_card(table, card, party)


def _for_one(card: whq.Card) -> whq.Card:
    """The battle decides the prisoner's fate, so a lone roll cannot rescue him."""
    rows = {key: whq.Outcome() if row.weeks else row for key, row in card.roll.items()}
    return evolve(card, roll=rows) if card.name == PRISONER else card


@pack.before(ROUND, "set-out", rule="outdoors.hazard.choice")
def _set_out(table: Table) -> None:
    ql.must_have_a_party(table)
    document = table.state.documents["quest"]
    quest, source = campaign.open_quest(table), ql.Source(document.name, document.text)
    hazards = (card.name for card in whq.BOX(table).hazards.values())
    source.all_known("special", "hazard", quest.special, hazards)
    source.check()
    table.mark(ql.QUEST, situation.ROUTE, " ".join(quest.special))
    table.set_counter(ql.QUEST, whq.WEEKS, len(quest.special))
    whq.note_the_book(table, quest)
    if quest.book:
        table.add(ql.QUEST, whq.WEEKS, 1)


@pack.after(ROUND, "week", rule="whq.book", order=10)
def _wait_for_the_gm(table: Table) -> None:
    """A journey from a book has always another week, until the GM says that it is over."""
    if whq.from_the_book(table) and situation.ROUTE in table.markers(ql.QUEST):
        table.set_counter(ql.QUEST, whq.WEEKS, 1)
        table.mark(ql.QUEST, whq.HALTED, "yes")


@pack.after(ROUND, "next-hazard", rule="outdoors.hazard.choice")
def _next_on_the_route(table: Table) -> None:
    name, _, rest = table.markers(ql.QUEST)[situation.ROUTE].partition(" ")
    table.mark(ql.QUEST, situation.ROUTE, rest)
    table.add(ql.QUEST, whq.WEEKS, -1)
    table.say(None, f"{name.replace('-', ' ').capitalize()}.")
    card = next(card for card in whq.BOX(table).hazards.values() if card.name == name)
    table.announce(met := moments.HazardMet(whq.leader(table), card, moments.Draft()))
    if not met.draft.settled:
        _quick_roll(table, card, whq.warriors(table))


@pack.before(ROUND, "win", "lose", rule="outdoors.hazard.choice")
def _end_of_the_road(table: Table) -> None:
    if table.phase(ROUND) != whq.Round.JOURNEY:
        return
    for warrior in whq.warriors(table):
        table.announce(moments.Arrived(warrior))
    table.unmark(ql.QUEST, prisoner.ESCORT)
    table.set_counter(ql.QUEST, whq.WEEKS, 0)
