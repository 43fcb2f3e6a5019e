"""Event cards and treasure, and the outcomes that cards and hazards share."""

from collections.abc import Sequence

from questlog.engine.chance.expressions import look_up, roll
from questlog.engine.commands import params
from questlog.engine.table import Table
from questlog.engine.tabletop.markets import pay
from questlog.events.parts import GM, MONSTERS, QUEST, Figure
from questlog.rules.warhammer_quest import deck, monsters
from questlog.rules.warhammer_quest.body import earn, passes, wound
from questlog.rules.warhammer_quest.box import (
    BOX,
    WOUNDS,
    indoors,
    leader,
    pack,
    setting,
    under_way,
    warriors,
)
from questlog.rules.warhammer_quest.components import OBJECTIVE, Card, Outcome
from questlog.rules.warhammer_quest.exploration import DUE, tile_of
from questlog.rules.warhammer_quest.gear import belongings, receive
from questlog.rules.warhammer_quest.moments import (
    Draft,
    EventDrawn,
    PowerRolled,
    Unexpected,
    WarriorsDone,
)
from questlog.rules.warhammer_quest.spells import FOUND

EVENTS, TREASURE, WEEKS = "event", "treasure", "weeks-to-go"
HOARDS, STORMED = "_hoards", "_stormed"
LONGEST_CHAIN = 12  # Of cards that each draw another.


def lose_at_random(table: Table, warrior: Figure, tag: str) -> None:
    """Take one of the belongings with a tag, or with "item" any but the lantern."""
    things = [i for i in belongings(table, warrior, tag * (tag != "item")) if i.name != "lantern"]
    if names := [item.name for item in things]:
        table.take(warrior, things[names.index(table.pick(warrior, "loss", names))])


def _befall(table: Table, warrior: Figure, outcome: Outcome) -> None:
    if outcome.test and passes(table, warrior, outcome.test):
        return
    if outcome.wounds:
        hurt = roll(table, warrior, "wounds", outcome.wounds)
        spared = not under_way(table)  # Nobody dies on the road.
        wound(table, warrior, min(hurt, table.counter(warrior, WOUNDS) - spared))
    if outcome.lose:
        lose_at_random(table, warrior, outcome.lose)
    if outcome.lose_gold:
        pay(table, warrior, roll(table, warrior, "gold", outcome.lose_gold))
    if outcome.gold:
        earn(table, warrior, roll(table, warrior, "gold", outcome.gold))
    if outcome.item:
        receive(table, warrior, outcome.item)
    if outcome.effect:
        table.gain(warrior, outcome.effect)


def _come_to_pass(table: Table, outcome: Outcome, party: Sequence[Figure], who: str) -> bool:
    if outcome.text:
        table.say(None, outcome.text)
    personal = (outcome.wounds, outcome.gold, outcome.lose_gold, outcome.lose, outcome.item)
    if party and (any(personal) or outcome.effect):
        for warrior in (
            [table.pick(None, "victim", party)] if (outcome.who or who) == "random" else party
        ):
            _befall(table, warrior, outcome)
    table.add(QUEST, WEEKS, outcome.weeks)
    if monsters.arrive(table, outcome.monsters):
        table.add(QUEST, HOARDS, 1)
    return outcome.another


def resolve(table: Table, card: Card, party: Sequence[Figure]) -> bool:
    """Play a card out for some warriors. Returns whether it calls for another."""
    another = _come_to_pass(table, card, party, card.who)
    groups = [[warrior] for warrior in party] if card.each_rolls else [list(party)]
    for group in groups if card.roll else ():
        die = table.total(group[0] if card.each_rolls else None, "outcome")
        another |= _come_to_pass(table, look_up(card.roll, die), group, card.who)
    return another


def draw_event(table: Table) -> None:
    for _ in range(LONGEST_CHAIN):
        if not table.decks.size(EVENTS):
            shuffle_events(table)
        if not warriors(table) or not play_event(table, table.draw(None, EVENTS, any_card=True)):
            return


def shuffle_events(table: Table) -> None:
    with table.citing(setting(table).event_rule):
        table.decks.shuffle_in(EVENTS, deck.copies(setting(table).events))


def play_event(table: Table, name: str) -> bool:
    if (card := setting(table).events.get(name)) is None:
        table.remind(None, f"We do not know {name}. Play it from the card, with `gm` commands.")
        return False
    with table.citing(card.rule):
        table.announce(drawn := EventDrawn(leader(table), name, card, Draft()))
        return not drawn.draft.settled and resolve(table, card, warriors(table))


EVENT = params.one_of("event", lambda table, _: setting(table).events)


@pack.verb("event", "core.override", EVENT.optional(), by=GM, step="next")
def event(table: Table, name: str | None) -> None:
    """Play an event now: the one named, or the top card of the deck."""
    if not name or play_event(table, name):
        draw_event(table)


@pack.on(PowerRolled, "whq.event.unexpected", order=50)
def _unexpected(table: Table, bearer: Figure, power: PowerRolled) -> None:
    """The stats are the highest roll that brings an event, and how many cards that draws."""
    most, causes = table.reckon(bearer, "unexpected-on", base=1)
    if indoors(table) and power.roll <= most and not table.prevented(Unexpected(bearer)):
        with table.citing(causes[-1].rule if causes and power.roll > 1 else table.rule):
            table.say(None, "An Unexpected Event!")
        for _ in range(table.stat(bearer, "unexpected-cards", base=1)):
            draw_event(table)


@pack.on(WarriorsDone, "whq.event.room", order=50)
def _room_events(table: Table, _: Figure, __: WarriorsDone) -> None:
    for marker, rule in table.markers(QUEST).items():
        if not marker.startswith(DUE):
            continue
        table.unmark(QUEST, marker)
        if not (section := table.state.features.get(marker.removeprefix(DUE))):
            continue
        with table.citing(rule):
            if (tile := tile_of(table, section)).kind == OBJECTIVE:
                table.mark(QUEST, STORMED, "yes")
                resolve(table, Card(monsters=tile.guards), warriors(table))
            else:
                draw_event(table)


def draw_treasure(table: Table) -> None:
    """The card goes to whoever has had fewest in this adventure."""
    finder = min(warriors(table), key=lambda warrior: table.counter(warrior, "_treasures"))
    if not table.decks.size(TREASURE):
        cards = BOX(table).treasure.items()
        table.decks.shuffle_in(TREASURE, [name for name, n in cards for _ in range(min(n, 50))])
    if table.decks.size(TREASURE):
        receive(table, finder, name := table.draw(finder, TREASURE, any_card=True))
        table.add(finder, "_treasures", 1)
        table.add(finder, FOUND + name, 1)


def _combat_is_over(table: Table) -> bool:
    return monsters.COMBAT in table.markers(QUEST) and not table.figures(MONSTERS)


@pack.step("combat-over", "whq.reward", _combat_is_over, order=5)
def combat_over(table: Table) -> None:
    monsters.end_combat(table)
    for _ in range(table.counter(QUEST, HOARDS) if warriors(table) else 0):
        draw_treasure(table)
    table.set_counter(QUEST, HOARDS, 0)
