"""Fishing: guessing at face-down Fate cards. A card is drawn only after the guess is made."""

from collections.abc import Iterable

from questlog import authoring as ql
from questlog.authoring import Figure, Refused, Table, inventory
from questlog.rules.northwind.components import BOX, FATE, Fish
from questlog.rules.northwind.decks import gather_fate, relieve, unclaimed
from questlog.rules.northwind.pack import pack
from questlog.rules.northwind.phases import ATTEMPTS, FISHING, NEEDED, Fishing
from questlog.rules.sword_sorcery import api as ss

SPOT, COOKED = "fishing-spot", ql.Own("cooked")
FISH = "fish"  # The tag of a fish that is known by name alone.
HOOKED = "hooked"  # A marker of the angler, whose side is the fish.


def _uncaught(table: Table, names: Iterable[str]) -> list[str]:
    free = unclaimed(table, list(names))
    return [name for name in free if f"_caught-{name}" not in table.markers(ql.QUEST)]


def _own_fish(table: Table, name: str | None, correct: int | None, attempts: int | None) -> Fish:
    """A fish known by name alone, from the numbers on its card."""
    if not name or name in ss.stock(table).cards or not correct or (attempts or 0) < correct:
        reason = "Name one of our fish, or one of yours as in `fish pike correct 2 attempts 5`."
        raise Refused("malformed", reason, table.rule, BOX(table).fish_cards)
    return Fish(correct=correct, attempts=attempts or correct)


@pack.verb(
    "fish",
    "northwind.fishing.requirements",
    ql.any_name("FISH", lambda table, _: BOX(table).fish_cards).optional(),
    ql.whole_number("N", 1, len(ql.DIRECTIONS)).optional("correct"),
    ql.whole_number("N", 1, 99).optional("attempts"),
    step="act",
    order=3,
)
def fish(
    table: Table, hero: Figure, named: str | None, correct: int | None, attempts: int | None
) -> None:
    """Spend an Action to fish. With no positions, name the fish if the quest does."""
    poles = {pole: more for pole, more in BOX(table).poles.items() if table.item(hero, pole)}
    spots = ss.pieces_at(table, hero, SPOT)
    if not poles:
        table.refuse(f"{hero} has no Pole: {' or '.join(BOX(table).poles)}.")
    for pole in poles:
        table.check(ss.Using(hero, pole))
    if table.mapped and not spots:
        table.refuse(f"There is nowhere to fish in {table.place_of(hero)}.")
    ss.must_be_undisturbed(table, hero)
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
    table.commit()
    name = table.pick(hero, "fish", swimming)
    card = cards[name]
    if name not in BOX(table).fish_cards:
        ss.describe(table, name, ss.Card(tags=(FISH,)))
    table.advance(FISHING, "cast", hero)
    with table.citing(ss.rule_or_own(table, card.rule)):
        table.mark(hero, HOOKED, name)
        table.set_counter(hero, NEEDED, card.correct)
        table.set_counter(hero, ATTEMPTS, card.attempts + max(poles.values(), default=0))
    gather_fate(table)
    table.say(hero, f"{hero} is to `guess` {_directions(table)}.")


def _directions(table: Table) -> str:
    return " or ".join(d for d in BOX(table).fate_cards if d in table.state.pools.get(FATE, ()))


@pack.veto(ql.Attempt, "northwind.fishing.guess")
def hands_full(table: Table, hero: Figure, attempt: ql.Attempt) -> str | None:
    if attempt.verb == "guess" or table.phase(FISHING, hero) != Fishing.GUESSING:
        return None
    return f"{hero} has a fish on the line, and must `guess` {_directions(table)}."


DIRECTION = ql.one_of("direction", lambda table, _: BOX(table).fate_cards)


@pack.verb("guess", "northwind.fishing.guess", DIRECTION, step="guess", order=-9)
def guess(table: Table, hero: Figure, direction: str) -> None:
    """Name the direction of the next Fate card."""
    if table.phase(FISHING, hero) != Fishing.GUESSING:
        raise Refused("rule", f"{hero} has no fish on the line.", table.rule)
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
    for ending in ("land", "lose-fish"):
        table.advance_if_allowed(FISHING, ending, hero)


@pack.after(FISHING, "land", "lose-fish", "reel-in", rule="northwind.fishing.attempts")
def _put_the_line_away(table: Table, hero: Figure) -> None:
    table.set_counter(hero, ATTEMPTS, 0)
    table.set_counter(hero, NEEDED, 0)
    gather_fate(table)


def _unhook(table: Table, hero: Figure) -> str:
    name = table.markers(hero).get(HOOKED, "")
    table.unmark(hero, HOOKED)
    return name


@pack.after(FISHING, "land", rule="northwind.fishing.attempts", order=1)
def keep_the_catch(table: Table, hero: Figure) -> None:
    with table.citing("northwind.fishing.result"):
        if name := _unhook(table, hero):
            table.mark(ql.QUEST, f"_caught-{name}", "yes")
            inventory.find(table, hero, name)


@pack.after(FISHING, "lose-fish", rule="northwind.fishing.attempts", order=1)
def it_gets_away(table: Table, hero: Figure) -> None:
    with table.citing("northwind.fishing.result"):
        table.say(hero, f"The {ql.words(_unhook(table, hero))} swims free.")
        table.gain(hero, "_fished", ss.Lasts.TIME_PHASE)


@pack.on(ql.Died, "northwind.fishing.attempts")
@pack.on(ql.TurnEnded, "northwind.fishing.attempts")
@pack.on(ql.QuestOver, "northwind.fishing.attempts")
def cut_short(table: Table, hero: Figure, _: object) -> None:
    hooked = _unhook(table, hero)
    if table.allows(FISHING, "reel-in", hero):
        table.advance(FISHING, "reel-in", hero)
    elif hooked:  # Death has taken the hero out of every phase.
        _put_the_line_away(table, hero)


def creel(table: Table, hero: Figure) -> list[str]:
    held = (item.name for item in table.items(hero))
    return [n for n in held if n in BOX(table).fish_cards or FISH in ss.card_named(table, n).tags]


CATCH = ql.one_of("fish", creel)


@pack.verb("cook", "northwind.fishing.cook", CATCH, step="handle", order=3)
def cook(table: Table, hero: Figure, name: str) -> None:
    """Spend an Action, or nothing on a Journey, to cook a fish."""
    table.check(ss.Using(hero, name))
    if (item := inventory.held(table, hero, name)).state == COOKED:
        table.refuse(f"The {ql.words(name)} is cooked already.")
    ss.perform(table, hero, ss.ACTION)
    table.turn(hero, item, COOKED)


@pack.verb("eat", "northwind.fishing.cook", CATCH, step="handle", order=3)
def eat(table: Table, hero: Figure, name: str) -> None:
    """Eat a cooked fish. It is free."""
    item = inventory.held(table, hero, name, COOKED)
    table.check(ss.Using(hero, name))
    ss.perform(table, hero, ss.FREE)
    with inventory.using(table, hero, name):
        table.take(hero, item)
    if card := BOX(table).fish_cards.get(name):
        with table.citing(ss.rule_or_own(table, card.rule)):
            relieve(table, hero, card, name, by=hero)
    else:
        table.remind(hero, f"Enter what the {ql.words(name)} does, as with `gm heal`.")


def card_texts(table: Table) -> dict[str, str]:
    box, texts = BOX(table), ss.card_texts(table)
    for name, extra in box.poles.items():
        more = f" It adds {extra} to the attempts." if extra else ""
        texts[name] = f"A Pole: its owner can spend an Action to fish at a fishing spot.{more}"
    for name, fish in box.fish_cards.items():
        catch = f"Caught with {fish.correct} right of {fish.attempts} guesses."
        texts[name] = f"{catch} Sell it raw for {fish.price} crowns, or cook it and eat it."
    return texts


pack.roles["card_texts"] = card_texts
pack.use(ql.Marker(HOOKED, "northwind.fishing.attempts", lambda table: BOX(table).fish_cards))
