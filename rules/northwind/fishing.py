"""Fishing: guessing at face-down Fate cards. A card is drawn only after the guess is made."""

from collections.abc import Iterable

from questlog.engine.commands import params
from questlog.engine.commands.reading import Attempt
from questlog.engine.geometry.areas import COMPASS
from questlog.engine.table import Table
from questlog.events.errors import Refused
from questlog.events.parts import QUEST, Figure, Own
from questlog.projections.narration import words
from questlog.rules.northwind.box import BOX, FISHING, Fish, pack
from questlog.rules.northwind.decks import FATE, gather_fate, relieve, unclaimed
from questlog.rules.sword_sorcery import actions, gear, turns
from questlog.rules.sword_sorcery.box import CROWNS, rule_or_own, stock
from questlog.rules.sword_sorcery.components import ACTION, FREE, Card
from questlog.rules.sword_sorcery.moments import Died, QuestOver, TurnEnded, Using

SPOT, COOKED = "fishing-spot", Own("cooked")
FISH = "fish"  # The tag of a fish that is known by name alone.
HOOKED = "hooked"  # A marker of the angler, whose side is the fish.
ATTEMPTS, NEEDED = "attempts-left", "guesses-needed"


def _uncaught(table: Table, names: Iterable[str]) -> list[str]:
    free = unclaimed(table, list(names))
    return [name for name in free if f"_caught-{name}" not in table.markers(QUEST)]


def _own_fish(table: Table, name: str | None, correct: int | None, attempts: int | None) -> Fish:
    """A fish known by name alone, from the numbers on its card."""
    if not name or name in stock(table).cards or not correct or (attempts or 0) < correct:
        reason = "Name one of our fish, or one of yours as in `fish pike correct 2 attempts 5`."
        raise Refused("malformed", reason, table.rule, BOX(table).fish_cards)
    return Fish(correct=correct, attempts=attempts or correct)


@pack.verb(
    "fish",
    "northwind.fishing.requirements",
    params.any_name("FISH", lambda table, _: BOX(table).fish_cards).optional(),
    params.whole_number("N", 1, len(COMPASS)).optional("correct"),
    params.whole_number("N", 1, 99).optional("attempts"),
    step="act",
    order=3,
)
def fish(
    table: Table, hero: Figure, named: str | None, correct: int | None, attempts: int | None
) -> None:
    """Spend an Action to fish. With no positions, name the fish if the quest does."""
    poles = {pole: more for pole, more in BOX(table).poles.items() if table.item(hero, pole)}
    spots = actions.here(table, hero, SPOT)
    if not poles:
        table.refuse(f"{hero} has no Pole: {' or '.join(BOX(table).poles)}.")
    for pole in poles:
        table.check(Using(hero, pole))
    if table.mapped and not spots:
        table.refuse(f"There is nowhere to fish in {table.place_of(hero)}.")
    actions.must_be_undisturbed(table, hero)
    if table.has(hero, "_fished"):
        table.refuse(f"{hero} may try again next round.", "northwind.fishing.result")
    if named and table.mapped:
        table.refuse("The quest says which fish is here.")
    named = named or next((spot.state for spot in spots if spot.state != "any"), None)
    cards = BOX(table).fish_cards
    if correct or attempts or (named and named not in cards):
        cards = {named or "": _own_fish(table, named, correct, attempts)}
    if not (swimming := [name for name in _uncaught(table, cards) if named in (None, name)]):
        raise Refused("rule", "There is no fish left to catch here.", table.rule)
    turns.spend(table, hero, ACTION)
    name = table.pick(hero, "fish", swimming)
    card = cards[name]
    if name not in BOX(table).fish_cards:
        gear.describe(table, name, Card(tags=(FISH,)))
    table.advance(FISHING, "cast", hero)
    with table.citing(rule_or_own(table, card.rule)):
        table.mark(hero, HOOKED, name)
        table.set_counter(hero, NEEDED, card.correct)
        table.set_counter(hero, ATTEMPTS, card.attempts + max(poles.values(), default=0))
    gather_fate(table)
    table.say(hero, f"{hero} is to `guess` {_directions(table)}.")


def _directions(table: Table) -> str:
    return " or ".join(d for d in BOX(table).fate_cards if d in table.state.pools.get(FATE, ()))


@pack.veto(Attempt, "northwind.fishing.guess")
def hands_full(table: Table, hero: Figure, attempt: Attempt) -> str | None:
    if attempt.verb == "guess" or table.phase(FISHING, hero) != "guessing":
        return None
    return f"{hero} has a fish on the line, and must `guess` {_directions(table)}."


DIRECTION = params.one_of("direction", lambda table, _: BOX(table).fate_cards)


@pack.verb("guess", "northwind.fishing.guess", DIRECTION, step="guess", order=-9)
def guess(table: Table, hero: Figure, direction: str) -> None:
    """Name the direction of the next Fate card."""
    if direction not in (left := table.state.pools[FATE]):
        raise Refused("rule", f"{direction.title()} is on the table already.", table.rule, left)
    card = table.draw(hero, FATE)
    if card == direction:
        with table.citing("northwind.fishing.correct"):
            table.say(hero, "Right: the card is set aside.")
            table.add(hero, NEEDED, -1)
    else:
        with table.citing("northwind.fishing.wrong"):
            table.say(hero, "Wrong: the card is shuffled back.")
            table.decks.shuffle_in(FATE, [card])
    if card != direction or table.option("fishing-attempts") == "every-guess":
        with table.citing("northwind.fishing.attempts"):
            table.add(hero, ATTEMPTS, -1)
    caught = table.counter(hero, NEEDED) <= 0
    if caught or table.counter(hero, ATTEMPTS) <= 0 or not table.decks.size(FATE):
        _land(table, hero, caught)


def _land(table: Table, hero: Figure, caught: bool) -> None:
    name = table.markers(hero).get(HOOKED, "")
    _reel_in(table, hero)
    with table.citing("northwind.fishing.result"):
        if caught and name:
            table.mark(QUEST, f"_caught-{name}", "yes")
            gear.receive(table, hero, name)
        else:
            table.say(hero, f"The {words(name)} swims free.")
            table.gain(hero, "_fished", "time-phase")


@pack.on(Died, "northwind.fishing.attempts")
@pack.on(TurnEnded, "northwind.fishing.attempts")
@pack.on(QuestOver, "northwind.fishing.attempts")
def _reel_in(table: Table, hero: Figure, _: object = None) -> None:
    if table.phase(FISHING, hero) == "guessing":
        table.advance(FISHING, "reel-in", hero)
    if HOOKED in table.markers(hero):
        table.unmark(hero, HOOKED)
        for counter in (ATTEMPTS, NEEDED):
            table.set_counter(hero, counter, 0)
        gather_fate(table)


def creel(table: Table, hero: Figure) -> list[str]:
    held = (item.name for item in table.items(hero))
    return [n for n in held if n in BOX(table).fish_cards or FISH in gear.card(table, n).tags]


CATCH = params.one_of("fish", creel)


@pack.verb("cook", "northwind.fishing.cook", CATCH, step="handle", order=3)
def cook(table: Table, hero: Figure, name: str) -> None:
    """Spend an Action, or nothing on a Journey, to cook a fish."""
    table.check(Using(hero, name))
    if (item := gear.held(table, hero, name)).state == COOKED:
        table.refuse(f"The {words(name)} is cooked already.")
    turns.spend(table, hero, ACTION)
    table.turn(hero, item, COOKED)


@pack.verb("eat", "northwind.fishing.cook", CATCH, step="handle", order=3)
def eat(table: Table, hero: Figure, name: str) -> None:
    """Eat a cooked fish. It is free."""
    item = gear.held(table, hero, name, COOKED)
    table.check(Using(hero, name))
    turns.spend(table, hero, FREE)
    table.take(hero, item)
    if card := BOX(table).fish_cards.get(name):
        with table.citing(rule_or_own(table, card.rule)):
            relieve(table, hero, card)
    else:
        table.remind(hero, f"Enter what the {words(name)} does, as with `gm heal`.")


@pack.verb("sell", "northwind.fishing.sell", CATCH, step="trade")
def sell(table: Table, hero: Figure, name: str) -> None:
    """On a Journey, sell a raw fish at Frostgate market."""
    if (item := gear.held(table, hero, name)).state == COOKED:
        table.refuse("The market buys only raw fish.")
    table.take(hero, item)
    card, text = BOX(table).fish_cards.get(name), f"How many crowns is the {words(name)} worth?"
    table.add(hero, CROWNS, card.price if card else table.ask_number(hero, "price", text, 0, 9999))
