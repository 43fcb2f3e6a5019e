"""The subtle mutations that are more than a row of data. Each is its owner's secret."""

from collections.abc import Iterator, Sequence

from questlog import authoring as ql
from questlog.authoring import MONSTERS, Change, Figure, Query, Refused, Table, life
from questlog.rules.heroquest import api as hq
from questlog.rules.heroquest.api import number
from questlog.rules.taint import combat, gifts, nurgle
from questlog.rules.taint.pack import pack


@pack.veto(hq.Declaring, "taint.subtle.dulled-vision", having="dulled-vision")
def short_sight(table: Table, hero: Figure, declaring: hq.Declaring) -> str | None:
    reach = table.stat(hero, "sight", base=ql.FAR)
    unseen = declaring.needs_sight and combat.too_far(table, hero, declaring, reach)
    return f"{hero} sees no further than {reach} squares." if unseen else None


@pack.on(hq.MoveEnded, "taint.subtle.misshapen-lungs", having="misshapen-lungs")
def out_of_breath(table: Table, hero: Figure, _: hq.MoveEnded) -> None:
    free = number(table, "misshapen-lungs", "squares")
    squares = hq.rolled(table, hero)
    if not table.mapped and squares is not None and squares <= free:
        return  # The roll settles it, so nobody is asked.
    if table.space.moved(hero) > free:
        life.wound(table, hero, 1, cause="misshapen-lungs")


@pack.on(combat.RoundFought, "taint.subtle.misshapen-lungs", having="misshapen-lungs", order=9)
def winded(table: Table, hero: Figure, _: combat.RoundFought) -> None:
    life.wound(table, hero, 1, cause="misshapen-lungs")


@pack.on(hq.MoveEnded, "taint.subtle.acute-vision", having="acute-vision")
def farsight(table: Table, hero: Figure, _: hq.MoveEnded) -> None:
    reach = int(table.option("farsight-range"))
    gifts.unknown_to_us(table, hero, f"{hero} spots traps in sight within {reach} squares.")
    for trap in gifts.hidden_near(table, hero, "trap", lambda _: reach):
        in_sight = hq.board(table).reaches(ql.SIGHT, hero, trap.places[0])
        if in_sight and not table.objection(hq.Noticing(hero, trap)):
            table.features.reveal(trap)


def _doors(table: Table, hero: Figure) -> Iterator[Sequence[str]]:
    return hq.doors_at_hand(table, hero) if table.mapped else iter([()])


@pack.verb(
    "listen",
    "taint.subtle.acute-hearing",
    ql.PLACE.optional(),
    having="acute-hearing",
    step="free",
    offers=_doors,
    order=7,
)
def listen(table: Table, hero: Figure, behind: str | None) -> None:
    """Learn how many monsters are behind the closed door at hand."""
    sides = [place for (place,) in hq.doors_at_hand(table, hero) if behind in (None, place)]
    if table.mapped and len(sides) != 1:
        raise Refused("rule", f"Name the square behind one closed door beside {hero}.", table.rule)
    gifts.once(table, hero, "listen", ql.Until.TURN_END)
    if not gifts.unknown_to_us(table, hero, f"Tell {hero} how many monsters are behind the door."):
        room = hq.board(table).layout.room(sides[0])
        placed = [monster for monster in table.figures(MONSTERS) if table.place_of(monster) in room]
        count = len(placed) + len(table.features.at(room, "monster", hidden=True))
        table.tell(hero, f"{hero} hears {ql.counted(count, 'monster')} behind the door.")


@pack.on(ql.TurnStarted, "taint.subtle.acute-smell", having="acute-smell")
def foescent(table: Table, hero: Figure, _: ql.TurnStarted) -> None:
    reach = int(table.option("foescent-range"))
    smells = gifts.hidden_near(table, hero, "monster", lambda _: reach)
    reminder = f"Tell {hero} if an unseen monster is within {reach} squares."
    if smells or not gifts.unknown_to_us(table, hero, reminder):
        table.tell(hero, f"{hero} smells {'an' if smells else 'no'} unseen monster nearby.")


@pack.on(hq.Stepped, "taint.subtle.warpsense", having="warpsense")
@pack.on(ql.TurnStarted, "taint.subtle.warpsense", having="warpsense")
def warpsense(table: Table, hero: Figure, moment: object) -> None:
    reach = number(table, "warpsense", "squares")
    if isinstance(moment, ql.TurnStarted):
        reminder = f"Place monsters of Chaos that come within {reach} squares of {hero}."
        gifts.unknown_to_us(table, hero, reminder)
    gifts.sense(table, hero, lambda tags: reach if "chaos" in tags else -1)


def _landings(table: Table, hero: Figure) -> Iterator[Sequence[str]]:
    if not table.mapped:
        return iter([()])
    finder, known = hq.Wayfinder(table, hero, over_traps=True), table.features.of("trap")
    traps = {trap.places[0] for trap in known}
    return ([p] for p in finder.within(number(table, "springheels", "squares")) if p not in traps)


@pack.verb(
    "spring",
    "taint.subtle.springheels",
    ql.PLACE.optional(),
    having="springheels",
    step="move",
    offers=_landings,
    order=7,
)
def spring(table: Table, hero: Figure, place: str | None) -> None:
    """Spring over any traps to a square, in place of the movement roll."""
    reach = number(table, "springheels", "squares")
    if hq.rolled(table, hero) is not None or hq.is_moving(table, hero):
        table.refuse(f"{hero} has already rolled or moved.")
    if nurgle.broken_legs(table, hero):
        table.refuse(f"{hero} cannot spring on a broken leg.")
    if not table.mapped:
        return hq.leap(table, hero, (), reach)
    finder = hq.Wayfinder(table, hero, over_traps=True)
    if not place or not finder.can_stop(place) or not (route := finder.route([place])):
        raise Refused("rule", "Name an empty square to land on.", table.rule)
    least = reach if table.option("spring-distance") == "exactly-seven" else 1
    if not least <= len(route) <= reach:
        table.refuse(f"The way to {place} is {len(route)} squares, and a spring is {reach}.")
    return hq.leap(table, hero, route, reach)


@pack.on(hq.Attacking, "taint.subtle.burning-gaze")
def meet_gaze(table: Table, attacker: Figure, attack: hq.Attacking) -> None:
    gaze = table.effect(attack.target, "burning-gaze")
    if gaze and combat.is_round(attack.tags) and not table.effect(attack.target, "_gazing"):
        with table.secretly(gaze.audience):
            table.gain(attack.target, "_gazing", ql.Until.TURN_START, source=attacker.id)


@pack.modifier("attack", "taint.subtle.burning-gaze", when="melee")
def burning_gaze(table: Table, attacker: Figure, query: Query) -> Change | None:
    hero = query.other
    if not hero or not table.has(hero, "burning-gaze"):
        return None
    gazing = table.effect(hero, "_gazing")
    met = gazing and gazing.source == attacker.id
    return Change("add", -1, f"{hero.id}/burning-gaze") if met else None
