"""Playing from a printed quest book: the GM places pieces and answers searches."""

import re
from collections.abc import Sequence

from questlog.engine import params
from questlog.engine.notation import is_number, number, slug
from questlog.engine.params import PLACE, Param, one_of
from questlog.engine.table import Table
from questlog.events.errors import Refused, unknown
from questlog.events.parts import EVERYONE, GM, Figure
from questlog.projections.grid import is_square
from questlog.rules.heroquest import gear, pieces, sight, traps, treasure
from questlog.rules.heroquest.body import wound
from questlog.rules.heroquest.box import BOX, HEROES, MONSTERS, QUEST, ROUND, pack
from questlog.rules.heroquest.monsters import STATS, lurker, summon

MARKER = "_book"
DOORS = ("door", "secret-door")
PIECES = (*BOX.monsters, *DOORS, "rubble", "pit", "spear", "block", *BOX.furniture)


def in_use(table: Table) -> bool:
    return MARKER in table.markers(QUEST)


def _stat(table: Table, _: object, word: str) -> tuple[str, int]:
    stat, _, value = word.partition("=")
    if stat not in STATS:
        raise unknown("stat", stat, STATS, table.rule)
    return stat, number(value, int(stat == "body"), 50)


SQUARES = Param("SQUARE", PLACE.read, fits=is_square).optional(many=True)
HIDDEN = Param("hidden", params.WORD.read, fits="hidden".__eq__).optional()
CHANGES = Param("STAT=N", _stat, fits=lambda word: "=" in word and type(word) is str)


@pack.verb(
    "place",
    "core.override",
    one_of("piece", lambda table, _: PIECES),
    SQUARES,
    params.Param("NAME", params.WORD.read).optional("named"),
    CHANGES.optional(many=True),
    HIDDEN,
    by=GM,
)
def place(
    table: Table,
    kind: str,
    squares: Sequence[str],
    name: str | None = None,
    changes: Sequence[tuple[str, int]] = (),
    hidden: str | None = None,
) -> None:
    """Place a monster on each square, or a door, trap, rubble or furniture."""
    if table.phase(ROUND) not in (HEROES, MONSTERS):
        raise Refused("phase", "There is no board between quests.", "hq.board")
    audience = GM if hidden else EVERYONE
    table.conceal_all(audience)
    name = name.title() if name and name.islower() else name or ""
    try:
        if kind in BOX.monsters:
            _place_monsters(table, kind, squares, name, dict(changes), audience)
        elif not table.mapped:
            raise Refused("rule", "With no positions, only monsters are placed.", "core.positions")
        else:
            _place_feature(table, kind, squares, audience)
    except pieces.Misplaced as problem:
        raise Refused("rule", f"The {kind} does not fit: {problem}", "hq.board") from None


def _place_monsters(
    table: Table,
    kind: str,
    squares: Sequence[str],
    name: str,
    changes: dict[str, int],
    audience: str,
) -> None:
    if not squares and (table.mapped or audience):
        raise pieces.Misplaced("it needs a square.")
    for square in squares or [""]:
        table.space.must_be_free(square)
        if audience:
            table.put(lurker(kind, pieces.one_square([square]), name, changes))
        else:
            summon(table, kind, square, name=name, changes=changes)


def _place_feature(table: Table, kind: str, squares: Sequence[str], audience: str) -> None:
    if kind in DOORS:
        feature = pieces.door(squares, kind, audience)
    elif kind in BOX.furniture:
        feature = pieces.furniture(kind, squares, audience)
    elif kind == "rubble":
        feature = traps.rubble(pieces.one_square(squares), audience)
    else:
        lands = squares[1] if kind == "block" and len(squares) == 2 else ""
        at = pieces.one_square(squares[: len(squares) - bool(lands)])
        feature = traps.trap(kind, at, lands=lands, hidden=bool(audience))
    for square in feature.places if feature.blocks else ():
        table.space.must_be_free(square)
    table.put(feature)
    if kind == "secret-door" and not audience:
        sight.open_door(table, table.figures(HEROES)[0], feature)


@pack.verb("spring", "core.override", one_of("trap", traps.TRAPS), params.FIGURE, SQUARES, by=GM)
def spring(table: Table, kind: str, figure: Figure, squares: Sequence[str]) -> None:
    """Spring a trap under a figure, first moving it back to the trap's square if one is given."""
    for square in filter(None, squares[:1]):
        table.space.must_be_free(square, figure)
        table.move(figure, square)
    traps.spring(
        table, figure, traps.trap(kind, table.place_of(figure), lands="".join(squares[1:2]))
    )


@pack.verb("wandering", "core.override", one_of("monster", tuple(BOX.monsters)), by=GM)
def wandering(table: Table, kind: str) -> None:
    """Name the quest's wandering monster."""
    table.conceal_all()
    treasure.name_wanderer(table, kind)


def consult(table: Table, hero: Figure, sought: str) -> None:
    """Ask what the book says, as in "120 gold and a poison needle", and apply each part."""
    samples = ["card", "nothing", "50 gold"] if sought == "treasure" else ["nothing"]
    text = f"What does the book say of {hero}'s search for {sought}?"
    answer = table.ask_text(hero, f"book-{sought}", text, samples)
    for part in re.split(r",(?!\d{3}\b)|\band\b", answer):
        words = [
            w
            for w in slug(part.replace(",", "")).split("-")
            if w not in ("", "a", "an", "the", "at")
        ]
        if words and table.in_play(hero):
            (_find_treasure if sought == "treasure" else _find_trap)(table, hero, words)


def _find_treasure(table: Table, hero: Figure, words: list[str]) -> None:
    name = "-".join(words)
    amount = re.search(r"(?:^|-)(\d+)-(gold|coins?|body|wounds?)\b", name)
    if name in ("card", "treasure-card"):
        treasure.draw(table, hero)
    elif name == "nothing":
        table.tell(hero, f"{hero} finds nothing.")
    elif amount and amount[2] in ("gold", "coin", "coins"):
        table.add(hero, "gold", number(amount[1], 0))
    elif amount:
        with table.citing("hq.trap.chest"):
            wound(table, hero, number(amount[1], 0))
    elif name == "wandering-monster" or name in BOX.monsters:
        treasure.wander(table, hero, name if name in BOX.monsters else "")
    elif is_number(name):
        raise Refused("malformed", f"Say what {name} is: gold, or body.", table.rule)
    else:
        _find_thing(table, hero, _known_item(table, words) or name)


def _known_item(table: Table, words: list[str]) -> str | None:
    """ "Potion of healing" is the healing-potion, and "battleaxe" the battle-axe."""
    plain = [word for word in words if word != "of"]
    spellings = {"".join(plain), "".join(reversed(plain))}
    things = (name for name, trait in table.book.traits.items() if trait.kind != "effect")
    return next((name for name in things if name.replace("-", "") in spellings), None)


def _find_thing(table: Table, hero: Figure, name: str) -> None:
    text = f"How much Body does the {name.replace('-', ' ')} cost {hero}? 0 keeps it as an item."
    if name not in table.book.traits and (harm := table.ask_number(hero, name, text, 0, 20, GM)):
        with table.citing("hq.trap.chest"):
            wound(table, hero, harm)
    else:
        gear.receive(table, hero, name)


def _find_trap(table: Table, hero: Figure, words: list[str]) -> None:
    squares = [word for word in words if is_square(word)]
    kind = "-".join(word for word in words if word not in (*squares, "trap", "falling"))
    if table.mapped and squares and kind not in ("spear", "chest"):
        if kind not in ("pit", "block", "secret-door"):
            raise unknown("trap", kind, (*traps.TRAPS, "secret-door"), table.rule)
        place(table, kind, squares)
    else:
        table.tell(hero, f"{hero} finds: {' '.join(words)}.")
