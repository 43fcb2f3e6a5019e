"""The subtle mutations that are more than a row of data. Each is its owner's secret."""

from collections.abc import Iterator, Sequence

from questlog.authoring import (
    FAR,
    MONSTERS,
    PLACE,
    SIGHT,
    Change,
    Figure,
    Query,
    Refused,
    Table,
    TurnStarted,
    Until,
    life,
)
from questlog.rules.heroquest.api import (
    Attacking,
    Declaring,
    MoveEnded,
    Noticing,
    Stepped,
    Wayfinder,
    board,
    doors_at_hand,
    is_moving,
    leap,
    number,
    rolled,
)
from questlog.rules.taint.combat import RoundFought, is_round, too_far
from questlog.rules.taint.gifts import once
from questlog.rules.taint.nurgle import broken_legs
from questlog.rules.taint.pack import pack
from questlog.rules.taint.senses import hidden_near, sense, unknown_to_us


@pack.veto(Declaring, "taint.subtle.dulled-vision", having="dulled-vision")
def short_sight(table: Table, hero: Figure, declaring: Declaring) -> str | None:
    reach = table.stat(hero, "sight", base=FAR)
    unseen = declaring.needs_sight and too_far(table, hero, declaring, reach)
    return f"{hero} sees no further than {reach} squares." if unseen else None


@pack.on(MoveEnded, "taint.subtle.misshapen-lungs", having="misshapen-lungs")
def out_of_breath(table: Table, hero: Figure, _: MoveEnded) -> None:
    free = number(table, "misshapen-lungs", "squares")
    squares = rolled(table, hero)
    if not table.mapped and squares is not None and squares <= free:
        return  # The roll settles it, so nobody is asked.
    if table.space.moved(hero) > free:
        life.wound(table, hero, 1, cause="misshapen-lungs")


@pack.on(RoundFought, "taint.subtle.misshapen-lungs", having="misshapen-lungs", order=9)
def winded(table: Table, hero: Figure, _: RoundFought) -> None:
    life.wound(table, hero, 1, cause="misshapen-lungs")


@pack.on(MoveEnded, "taint.subtle.acute-vision", having="acute-vision")
def farsight(table: Table, hero: Figure, _: MoveEnded) -> None:
    reach = int(table.option("farsight-range"))
    unknown_to_us(table, hero, f"{hero} spots traps in sight within {reach} squares.")
    for trap in hidden_near(table, hero, "trap", lambda _: reach):
        in_sight = board(table).reaches(SIGHT, hero, trap.places[0])
        if in_sight and not table.objection(Noticing(hero, trap)):
            table.features.reveal(trap)


def _doors(table: Table, hero: Figure) -> Iterator[Sequence[str]]:
    return doors_at_hand(table, hero) if table.mapped else iter([()])


@pack.verb(
    "listen",
    "taint.subtle.acute-hearing",
    PLACE.optional(),
    having="acute-hearing",
    step="free",
    offers=_doors,
    order=7,
)
def listen(table: Table, hero: Figure, behind: str | None) -> None:
    """Learn how many monsters are behind the closed door at hand."""
    sides = [place for (place,) in doors_at_hand(table, hero) if behind in (None, place)]
    if table.mapped and len(sides) != 1:
        raise Refused("rule", f"Name the square behind one closed door beside {hero}.", table.rule)
    once(table, hero, "listen", Until.TURN_END)
    if not unknown_to_us(table, hero, f"Tell {hero} how many monsters are behind the door."):
        room = board(table).layout.room(sides[0])
        placed = [monster for monster in table.figures(MONSTERS) if table.place_of(monster) in room]
        count = len(placed) + len(table.features.at(room, "monster", hidden=True))
        monsters = "monster" if count == 1 else "monsters"
        table.tell(hero, f"{hero} hears {count} {monsters} behind the door.")


@pack.on(TurnStarted, "taint.subtle.acute-smell", having="acute-smell")
def foescent(table: Table, hero: Figure, _: TurnStarted) -> None:
    reach = int(table.option("foescent-range"))
    smells = hidden_near(table, hero, "monster", lambda _: reach)
    reminder = f"Tell {hero} if an unseen monster is within {reach} squares."
    if smells or not unknown_to_us(table, hero, reminder):
        table.tell(hero, f"{hero} smells {'an' if smells else 'no'} unseen monster nearby.")


@pack.on(Stepped, "taint.subtle.warpsense", having="warpsense")
@pack.on(TurnStarted, "taint.subtle.warpsense", having="warpsense")
def warpsense(table: Table, hero: Figure, moment: object) -> None:
    reach = number(table, "warpsense", "squares")
    if isinstance(moment, TurnStarted):
        unknown_to_us(
            table, hero, f"Place monsters of Chaos that come within {reach} squares of {hero}."
        )
    sense(table, hero, lambda tags: reach if "chaos" in tags else -1)


def _landings(table: Table, hero: Figure) -> Iterator[Sequence[str]]:
    if not table.mapped:
        return iter([()])
    finder, known = Wayfinder.of(table, hero, over_traps=True), table.features.of("trap")
    traps = {trap.places[0] for trap in known}
    return ([p] for p in finder.within(number(table, "springheels", "squares")) if p not in traps)


@pack.verb(
    "spring",
    "taint.subtle.springheels",
    PLACE.optional(),
    having="springheels",
    step="move",
    offers=_landings,
    order=7,
)
def spring(table: Table, hero: Figure, place: str | None) -> None:
    """Spring over any traps to a square, in place of the movement roll."""
    reach = number(table, "springheels", "squares")
    if rolled(table, hero) is not None or is_moving(table, hero):
        table.refuse(f"{hero} has already rolled or moved.")
    if broken_legs(table, hero):
        table.refuse(f"{hero} cannot spring on a broken leg.")
    if not table.mapped:
        return leap(table, hero, (), reach)
    finder = Wayfinder.of(table, hero, over_traps=True)
    if not place or not finder.can_stop(place) or not (route := finder.route([place])):
        raise Refused("rule", "Name an empty square to land on.", table.rule)
    least = reach if table.option("spring-distance") == "exactly-seven" else 1
    if not least <= len(route) <= reach:
        table.refuse(f"The way to {place} is {len(route)} squares, and a spring is {reach}.")
    return leap(table, hero, route, reach)


@pack.on(Attacking, "taint.subtle.burning-gaze")
def meet_gaze(table: Table, attacker: Figure, attack: Attacking) -> None:
    gaze = table.effect(attack.target, "burning-gaze")
    if gaze and is_round(attack.tags) and not table.effect(attack.target, "_gazing"):
        with table.secretly(gaze.audience):
            table.gain(attack.target, "_gazing", Until.TURN_START, source=attacker.id)


@pack.modifier("attack", "taint.subtle.burning-gaze", when="melee")
def burning_gaze(table: Table, attacker: Figure, query: Query) -> Change | None:
    hero = query.other
    if not hero or not table.has(hero, "burning-gaze"):
        return None
    gazing = table.effect(hero, "_gazing")
    met = gazing and gazing.source == attacker.id
    return Change("add", -1, f"{hero.id}/burning-gaze") if met else None
