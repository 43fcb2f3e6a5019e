"""Event cards and treasure, and the outcomes that cards and hazards share."""

from collections.abc import Sequence

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.answers import starts_an_answer
from questlog.engine.api import Figure, Table, events, inventory, life, matching, turns
from questlog.projections import narration
from questlog.rules.warhammer_quest import deck, moments, monsters, settings, spells, wounds
from questlog.rules.warhammer_quest.characteristics import passes
from questlog.rules.warhammer_quest.components import BOX, OBJECTIVE, Card, Outcome
from questlog.rules.warhammer_quest.exploration import DUE, tile_of
from questlog.rules.warhammer_quest.figures import LANTERN, leader, warriors
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.phases import ROUND, STORMED, WEEKS, power_roll

EVENTS, TREASURE = "event", "treasure"
HOARDS = "treasure-to-draw"  # The quest's counter: a card for each event of this combat.
LONGEST_CHAIN = 12  # Of cards that each draw another.


def lose_at_random(table: Table, warrior: Figure, tag: ql.Tag) -> None:
    """Take one of the belongings with a tag, or with "item" any but the lantern."""
    held = inventory.belongings(table, warrior, "" if tag == "item" else tag)
    things = [item for item in held if item.name != LANTERN]
    if names := [item.name for item in things]:
        table.take(warrior, things[names.index(table.pick(warrior, "loss", names))])


def _befall(table: Table, warrior: Figure, outcome: Outcome, card: Card) -> None:
    if card.trap:
        trap = card.name.removesuffix("-trap")
        table.record(events.TrapSprung, warrior.id, trap, table.place_of(warrior))
    if outcome.test and passes(table, warrior, outcome.test):
        return
    if outcome.wounds:
        hurt = ql.roll(table, warrior, "wounds", outcome.wounds)
        if not turns.in_a_quest(table):  # Nobody dies on the road.
            hurt = min(hurt, life.left(table, warrior) - 1)
        life.wound(table, warrior, hurt, cause=card.name)
    if outcome.lose:
        lose_at_random(table, warrior, outcome.lose)
    if outcome.lose_gold:
        inventory.lose_money(table, warrior, ql.roll(table, warrior, "gold", outcome.lose_gold))
    if outcome.gold:
        wounds.earn(table, warrior, ql.roll(table, warrior, "gold", outcome.gold))
    if outcome.item:
        inventory.find(table, warrior, outcome.item)
    if outcome.effect:
        table.gain(warrior, outcome.effect)


def _come_to_pass(table: Table, outcome: Outcome, party: Sequence[Figure], card: Card) -> bool:
    if outcome.text:
        table.say(None, outcome.text)
    personal = (outcome.wounds, outcome.gold, outcome.lose_gold, outcome.lose, outcome.item)
    if party and (any(personal) or outcome.effect):
        if (outcome.who or card.who) == "random":
            party = [table.pick(None, "victim", party)]
        for warrior in party:
            _befall(table, warrior, outcome, card)
    table.add(ql.QUEST, WEEKS, outcome.weeks)
    if monsters.arrive(table, outcome.monsters):
        table.add(ql.QUEST, HOARDS, 1)
    return outcome.another


def play_card(table: Table, card: Card, party: Sequence[Figure]) -> bool:
    """Play a card out for some warriors. Returns whether it calls for another."""
    another = _come_to_pass(table, card, party, card)
    if not card.roll:
        return another
    groups = [[warrior] for warrior in party] if card.each_rolls else [list(party)]
    for group in groups:
        die = table.total(group[0] if card.each_rolls else None, "outcome")
        another |= _come_to_pass(table, ql.look_up(card.roll, die), group, card)
    return another


def draw_event(table: Table) -> None:
    if settings.from_the_book(table):
        table.remind(None, 'Play an event from the book. `gm event "NAME"` records it.', "whq.book")
        return
    for _ in range(LONGEST_CHAIN):
        if not table.decks.size(EVENTS):
            shuffle_events(table)
        if not warriors(table) or not play_event(table, table.draw(None, EVENTS, any_card=True)):
            return


def shuffle_events(table: Table) -> None:
    with table.citing(settings.setting(table).event_rule):
        table.decks.shuffle_in(EVENTS, deck.copies(settings.setting(table).events))


def play_event(table: Table, name: str) -> bool:
    if (card := settings.setting(table).events.get(name)) is None:
        if settings.from_the_book(table):
            table.say(None, f"Event: {narration.words(name)}.")
        else:
            table.remind(None, f"We do not know {name}. Play it from the card, with `gm` commands.")
        return False
    with table.citing(card.rule):
        table.announce(drawn := moments.EventDrawn(leader(table), name, card, moments.Draft()))
        named = evolve(card, name=card.name or name)
        return not drawn.draft.settled and play_card(table, named, warriors(table))


_OURS = ql.one_of("event", lambda table, _: settings.setting(table).events)


def _read_event(table: Table, _: object, word: str) -> str:
    name: str = (ql.any_name("EVENT") if type(word) is ql.Text else _OURS).read(table, None, word)
    return name


def _event_at(table: Table, _: object, words: Sequence[str]) -> ql.Match | None:
    """Words in quotes name an event of the book's, and with no book are the GM's reason."""
    if type(words[0]) is ql.Text:
        return ql.Match(words[0], 1) if settings.from_the_book(table) else None
    if starts_an_answer(words[0]):
        return None
    return matching.find("event", words, settings.setting(table).events) or ql.Match(words[0], 1)


EVENT = evolve(_OURS, read=_read_event, match=_event_at, only_if_matched=True)


@pack.verb("event", ql.OVERRIDE, EVENT.optional(), by=ql.GM, step="intervene")
def event(table: Table, name: str | None) -> None:
    """Play an event now: the one named, or the top card of the deck."""
    if not name or play_event(table, name):
        draw_event(table)


@pack.after(ROUND, "unexpected-event", rule="whq.event.unexpected")
def _unexpected(table: Table) -> None:
    """The stats are the highest roll that brings an event, and how many cards that draws."""
    bearer = leader(table)
    if table.prevented(moments.Unexpected(bearer)):
        return
    causes = table.reckon(bearer, "unexpected-on", base=1).modifiers
    with table.citing(causes[-1].rule if causes and power_roll(table) > 1 else table.rule):
        table.say(None, "An Unexpected Event!")
    for _ in range(table.stat(bearer, "unexpected-cards", base=1)):
        draw_event(table)


@pack.on(moments.WarriorsDone, "whq.event.room", order=50)
def _room_events(table: Table, _: Figure, __: moments.WarriorsDone) -> None:
    for marker, rule in table.markers(ql.QUEST).items():
        if not marker.startswith(DUE):
            continue
        table.unmark(ql.QUEST, marker)
        if not (section := table.state.features.get(marker.removeprefix(DUE))):
            continue
        with table.citing(rule):
            if (tile := tile_of(table, section)).kind == OBJECTIVE:
                table.mark(ql.QUEST, STORMED, "yes")
                play_card(table, Card(monsters=tile.guards), warriors(table))
            else:
                draw_event(table)


def draw_treasure(table: Table) -> None:
    """The card goes to whoever has had fewest in this adventure."""
    if settings.from_the_book(table):
        table.remind(None, 'Enter the treasure with `gm give WARRIOR "NAME"`.', "whq.book")
        return
    finder = min(warriors(table), key=lambda warrior: table.counter(warrior, "_treasures"))
    if not table.decks.size(TREASURE):
        cards = BOX(table).treasure.items()
        table.decks.shuffle_in(TREASURE, [name for name, n in cards for _ in range(min(n, 50))])
    if table.decks.size(TREASURE):
        inventory.find(table, finder, name := table.draw(finder, TREASURE, any_card=True))
        table.add(finder, "_treasures", 1)
        table.add(finder, spells.FOUND + name, 1)


@pack.after(ROUND, "end-combat", rule="whq.reward")
def _share_the_spoils(table: Table) -> None:
    monsters.end_combat(table)
    if warriors(table):
        for _ in range(table.counter(ql.QUEST, HOARDS)):
            draw_treasure(table)
    table.set_counter(ql.QUEST, HOARDS, 0)
