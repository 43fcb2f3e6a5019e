"""What the numbers that the GM states make of a card: a weapon, armour, a potion or a spell."""

from attrs import evolve

from questlog.engine.api import OVERRIDE, Refused, Statement, Table, listed
from questlog.rules.heroquest.moments import Lasts

REACHES = ("diagonal", "ranged", "thrown")
CURES = ("heal", "heal-dice")
NUMBERS = (*CURES, "damage", "hands", *REACHES)
POTIONS = {"potion", "brew", "elixir"}  # Words in a name.
# What a potion may add to, and for how long.
BOOSTS = {
    "attack": Lasts.ATTACK,
    "defend": Lasts.DEFENCE,
    "move": Lasts.MOVEMENT_ROLL,
    "move-dice": Lasts.MOVEMENT_ROLL,
}


def interpret(table: Table, card: Statement) -> Statement:
    if card.sort == "effect":
        return _effect(card)
    if "damage" in card.numbers:
        return _spell(card)
    if card.numbers.keys() & CURES or POTIONS.intersection(card.name.split("-")):
        return _potion(card)
    return _gear(card)


def _takes_only(card: Statement, what: str, *allowed: str) -> None:
    """A number that no rule would read is refused."""
    if strays := [name for name in card.numbers if name not in (*allowed, "price")]:
        raise Refused("malformed", f"{what} has no use for {listed(strays, 'or')}.", OVERRIDE)


def _effect(card: Statement) -> Statement:
    """What an effect sets a number to holds whatever the figure carries."""
    _takes_only(card, "An effect")
    modifiers = (evolve(m, op="exactly") if m.op == "set" else m for m in card.modifiers)
    return evolve(card, modifiers=tuple(modifiers))


def _spell(card: Statement) -> Statement:
    if card.modifiers:
        raise Refused("malformed", "A spell that does damage changes no stat.", OVERRIDE)
    _takes_only(card, "A spell", "damage")
    numbers = {"wounds" if name == "damage" else name: n for name, n in card.numbers.items()}
    return evolve(card, sort="spell", numbers=numbers, tags=("hostile",))


def _potion(card: Statement) -> Statement:
    """Its stats are numbers on the card, since they do nothing until it is drunk."""
    _takes_only(card, "A potion", *CURES)
    if any(m.op != "add" or m.stat not in (*BOOSTS, "mind") for m in card.modifiers):
        reason = "A potion takes heal=N or heal-dice=N, or adds to a stat, as in attack+2."
        raise Refused("malformed", reason, OVERRIDE)
    numbers = {**card.numbers, **{m.stat: m.amount for m in card.modifiers}}
    return evolve(card, sort="potion", numbers=numbers, modifiers=())


def _gear(card: Statement) -> Statement:
    """Attack dice of its own make a weapon, and defence dice of its own a suit of armour."""
    dice = {m.stat: m for m in card.modifiers if m.op == "set"}
    tags = ["any-hero"]
    if "defend" in dice:
        tags.append("body-armour")
    if "attack" not in dice:
        _takes_only(card, "Without attack=N, an item")
        return evolve(card, sort="gear", tags=tuple(tags)) if card.modifiers else card
    tags += ["weapon", *(reach for reach in REACHES if card.numbers.get(reach))]
    numbers = {"attack": dice["attack"].amount, "hands": 1, **card.numbers}
    others = tuple(m for m in card.modifiers if m != dice["attack"])
    return evolve(card, sort="gear", numbers=numbers, modifiers=others, tags=tuple(tags))
