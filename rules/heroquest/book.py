"""Playing from a printed quest book: the GM places pieces and answers searches."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Feature, Figure, Refused, Table, inventory, life, placing, stating
from questlog.engine.tabletop.overrides.targets import conceal_all
from questlog.rules.heroquest import findings, geometry, moments, pieces, sight, traps, treasure
from questlog.rules.heroquest.components import BOX
from questlog.rules.heroquest.edition import edition
from questlog.rules.heroquest.pack import pack

MARKER = "_book"  # Of a quest on a map. With no positions, every quest is from a book.
DOORS = ("door", "secret-door")
FILLERS = ("", "a", "an", "the", "at", "on", "between")


def in_use(table: Table) -> bool:
    return not table.mapped or MARKER in table.markers(ql.QUEST)


def _pieces(table: Table) -> tuple[str, ...]:
    return (*DOORS, "rubble", "pit", "spear", "block", *BOX(table).furniture)


@contextmanager
def fitting(kind: str) -> Iterator[None]:
    try:
        yield
    except pieces.Misplaced as problem:
        raise Refused("rule", f"The {kind} does not fit: {problem}", "hq.board") from None


def _check_square(table: Table, square: str) -> None:
    with fitting("figure"):
        pieces.on_board(geometry.board(table).layout.grid, square)


def _put(
    table: Table, kind: str, squares: Sequence[str], audience: str, finder: Figure | None = None
) -> None:
    """A pit, spear or rubble on each square, or one door, block or piece of furniture."""
    table.must_be_mapped("only figures are placed")
    with fitting(kind):
        features = _features(table, kind, squares, audience)
    for feature in features:
        for square in feature.places if feature.blocks else ():
            table.space.must_be_free(square)
        table.features.put(feature)
        if feature.label == "secret-door" and audience == ql.EVERYONE:
            sight.find_door(table, finder, feature)


pack.use(placing.Placing(_pieces, _put, check_place=_check_square))


def _features(table: Table, kind: str, squares: Sequence[str], audience: str) -> list[Feature]:
    grid = geometry.board(table).layout.grid
    if kind in DOORS:
        return [pieces.door(grid, squares, kind, audience)]
    if kind in BOX(table).furniture:
        return [pieces.furnishing(kind, pieces.footprint(grid, squares), audience)]
    pieces.on_board(grid, *squares)
    if not squares or (kind == "block" and len(squares) > 2):
        raise pieces.Misplaced("it needs a square, and a block may add the one that it lands on.")
    if kind == "block":
        return [traps.trap(kind, squares[0], lands=squares[-1], hidden=bool(audience))]
    if kind == "rubble":
        return [traps.rubble(square, audience) for square in squares]
    return [traps.trap(kind, square, hidden=bool(audience)) for square in squares]


TRAP = ql.one_of("trap", traps.TRAPS)
SQUARES = evolve(ql.PLACE, name="SQUARE", fits=ql.is_square).optional(many=True)


@pack.verb("spring", ql.OVERRIDE, TRAP, ql.FIGURE, SQUARES, by=ql.GM, step="intervene")
def spring(table: Table, kind: str, figure: Figure, squares: Sequence[str]) -> None:
    """Spring a trap under a figure, first moving it back to the trap's square if one is given."""
    if len(squares) > (2 if kind == "block" else 1):
        raise Refused("malformed", "Give one square, and for a block the one that it lands on.")
    with fitting(kind):
        for square in filter(None, squares[:1]):
            table.space.must_be_free(square, figure)
            table.expire(figure, moments.Lasts.STEP)
            table.move(figure, square)
        trap = traps.trap(kind, table.place_of(figure), lands="".join(squares[1:2]))
    traps.spring(table, figure, trap)


HOW_MANY = evolve(ql.whole_number("N", 1, treasure.MOST_WANDERERS), label="How many").optional()


@pack.verb("wandering", ql.OVERRIDE, HOW_MANY, *placing.ANY_KIND, by=ql.GM)
def wandering(
    table: Table, count: int | None, kind: str, like: str | None, stated: list[ql.StatChange]
) -> None:
    """Name the quest's wandering monster, which may be of a new kind, and how many come."""
    conceal_all(table)
    kind = placing.kind_meant(table, kind, like, stated, ql.GM)
    treasure.name_wanderers(table, [kind] * (count or 1))


def consult(table: Table, hero: Figure, sought: str) -> None:
    """Ask what the book says, as in "120 gold and a poison needle", and apply each part."""
    samples = ["card", "nothing", "50 gold"] if sought == "treasure" else ["nothing"]
    text = f"What does the book say of {hero}'s search for {sought.replace('-', ' ')}?"
    answer = table.ask_text(hero, f"book-{sought}", text, samples)
    if sought == "treasure":
        for finding in findings.read(table, answer):
            if table.in_play(hero):
                _find_treasure(table, hero, finding)
    else:
        for words in _traps_in(table, answer):
            _find_trap(table, hero, words)


def _traps_in(table: Table, answer: str) -> list[list[str]]:
    """The words of each thing found. A square belongs to the thing before it: "e3 and f3"."""
    parts: list[list[str]] = []
    for part in re.split(r",|\band\b", answer.lower()):
        words = [word for word in ql.slug(part).split("-") if word not in FILLERS]
        if words and parts and ql.is_square(words[0]):
            parts[-1] += words
        elif words:
            parts.append(words)
    if not parts or (len(parts) > 1 and ["nothing"] in parts):
        raise _not_a_trap(table, answer)
    return parts


def _not_a_trap(table: Table, text: str) -> Refused:
    forms = ["nothing", "pit at d4", "spear at d4", "block d3 e3", "chest", "secret door e2 f2"]
    reason = f"Questlog cannot tell what {text[:60]!r} means."
    return Refused("malformed", reason, table.rule, forms)


def _find_treasure(table: Table, hero: Figure, found: findings.Finding) -> None:
    match found.kind:
        case findings.NOTHING:
            table.tell(hero, f"{hero} finds nothing.")
        case findings.CARD:
            treasure.draw(table, hero)
        case findings.GOLD if found.amount >= 0:
            inventory.find_money(table, hero, found.amount)
        case findings.GOLD:
            if (purse := inventory.money(table, hero)) < -found.amount:
                table.tell(hero, f"{hero} has only {purse} gold to lose.")
            inventory.lose_money(table, hero, -found.amount)
        case findings.HARM:
            with table.citing("hq.trap.chest"):
                life.wound(table, hero, found.amount, cause="trap")
        case findings.MONSTER:
            for _ in range(found.amount):
                if table.in_play(hero):
                    treasure.wander(table, hero, found.name)
        case findings.ITEM:
            if found.numbers:
                stating.state_card(table, found.name, "item", found.numbers, owner=hero)
            for _ in range(found.amount):
                inventory.find(table, hero, found.name)
        case findings.THING:
            _find_thing(table, hero, found.name)


def _find_thing(table: Table, hero: Figure, name: str) -> None:
    text = f"How much Body does the {name.replace('-', ' ')} cost {hero}? 0 keeps it as an item."
    if name not in table.book.traits and (harm := table.ask_number(hero, name, text, 0, 20, ql.GM)):
        with table.citing("hq.trap.chest"):
            life.wound(table, hero, harm, cause=name)
    else:
        inventory.find(table, hero, name)


def _find_trap(table: Table, hero: Figure, words: list[str]) -> None:
    squares = [word for word in words if ql.is_square(word)]
    named = (word.removesuffix("s") for word in words if word not in squares)
    kind = "-".join(word for word in named if word not in ("trap", "falling"))
    harmless = ("chest",) if edition(table).traps_stay_armed else ("spear", "chest")
    if kind in ("nothing", "none", "no", "no-secret-door") and not squares:
        table.tell(hero, f"{hero} finds nothing.")
    elif not table.mapped or kind in harmless:
        table.tell(hero, f"{hero} finds: {' '.join(words)}.")
    elif squares and kind in ("pit", "spear", "block", "secret-door"):
        _put(table, kind, squares, ql.EVERYONE, hero)
    else:
        raise _not_a_trap(table, " ".join(words))
