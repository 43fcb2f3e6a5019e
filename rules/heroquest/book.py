"""Playing from a printed quest book: the GM places pieces and answers searches."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from questlog.engine.commands import params
from questlog.engine.commands.params import PLACE, one_of
from questlog.engine.notation import number, slug
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.tabletop import inventory
from questlog.engine.tabletop.bestiary import summon
from questlog.engine.tabletop.campaign import under_way
from questlog.engine.tabletop.life import wound
from questlog.engine.tabletop.overrides.targets import conceal_all
from questlog.events.errors import Refused, unknown
from questlog.events.parts import EVERYONE, GM, QUEST, Feature, Figure
from questlog.projections.geometry.grid import is_square
from questlog.rules.heroquest import findings, pieces, sight, traps, treasure
from questlog.rules.heroquest.components import BOX, STATS
from questlog.rules.heroquest.edition import edition
from questlog.rules.heroquest.geometry import board
from questlog.rules.heroquest.moments import Lasts
from questlog.rules.heroquest.monsters import lurker
from questlog.rules.heroquest.pack import pack

MARKER = "_book"  # Of a quest on a map. With no positions, every quest is from a book.
DOORS = ("door", "secret-door")
FILLERS = ("", "a", "an", "the", "at", "on", "between")


def in_use(table: Table) -> bool:
    return not table.mapped or MARKER in table.markers(QUEST)


def _pieces(table: Table, _: object) -> tuple[str, ...]:
    return (*BOX(table).monsters, *DOORS, "rubble", "pit", "spear", "block", *BOX(table).furniture)


def _stat(table: Table, _: object, word: str) -> tuple[str, int]:
    stat, _, value = word.partition("=")
    if stat not in STATS:
        raise unknown("stat", stat, STATS, table.rule)
    least = 1 if stat == "body" else 0
    return stat, number(value, least, 50)


SQUARES = Param("SQUARE", PLACE.read, fits=is_square).optional(many=True)
HIDDEN = Param("hidden", params.WORD.read, fits="hidden".__eq__).optional()
CHANGES = Param("STAT=N", _stat, fits=lambda word: "=" in word and type(word) is str)


@pack.verb(
    "place",
    "core.override",
    one_of("piece", _pieces),
    SQUARES,
    Param("NAME", params.WORD.read).optional("named"),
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
    """Place a monster, pit, spear or rubble on each square, or a door, block or furniture."""
    audience = GM if hidden else EVERYONE
    conceal_all(table, audience)
    name = name or ""
    if name.islower():
        name = name.title()
    if len(dict(changes)) < len(changes):
        raise Refused("malformed", "Give each stat once.")
    if (name or changes) and kind not in BOX(table).monsters:
        raise Refused("malformed", "Only a monster takes a name or stats.")
    with _on_the_board(table, kind):
        if kind in BOX(table).monsters:
            _place_monsters(table, kind, squares, name, dict(changes), audience)
        elif not table.mapped:
            raise Refused("rule", "With no positions, only monsters are placed.", "core.positions")
        else:
            for feature in _features(table, kind, squares, audience):
                _set_down(table, feature)


@contextmanager
def _on_the_board(table: Table, kind: str) -> Iterator[None]:
    if not under_way(table):
        raise Refused("phase", "There is no board between quests.", "hq.board")
    try:
        yield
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
    if (table.mapped and not squares) or (audience and not table.mapped):
        raise pieces.Misplaced("it needs a square.")
    for square in squares or [""]:
        if table.mapped:
            pieces.on_board(board(table).layout.grid, square)
        table.space.must_be_free(square)
        if audience:
            table.features.put(lurker(kind, square, name, changes))
        else:
            summon(table, kind, square, name=name, changes=changes)


def _features(table: Table, kind: str, squares: Sequence[str], audience: str) -> list[Feature]:
    grid = board(table).layout.grid
    if kind in DOORS:
        return [pieces.door(grid, squares, kind, audience)]
    if kind in BOX(table).furniture:
        return [pieces.furniture(grid, kind, squares, audience)]
    pieces.on_board(grid, *squares)
    if not squares or (kind == "block" and len(squares) > 2):
        raise pieces.Misplaced("it needs a square, and a block may add the one that it lands on.")
    if kind == "block":
        return [traps.trap(kind, squares[0], lands=squares[-1], hidden=bool(audience))]
    if kind == "rubble":
        return [traps.rubble(square, audience) for square in squares]
    return [traps.trap(kind, square, hidden=bool(audience)) for square in squares]


def _set_down(table: Table, feature: Feature, finder: Figure | None = None) -> None:
    if feature.blocks:
        for square in feature.places:
            table.space.must_be_free(square)
    table.features.put(feature)
    if feature.label == "secret-door" and feature.audience == EVERYONE:
        sight.find_door(table, finder, feature)


@pack.verb("spring", "core.override", one_of("trap", traps.TRAPS), params.FIGURE, SQUARES, by=GM)
def spring(table: Table, kind: str, figure: Figure, squares: Sequence[str]) -> None:
    """Spring a trap under a figure, first moving it back to the trap's square if one is given."""
    if len(squares) > (2 if kind == "block" else 1):
        raise Refused("malformed", "Give one square, and for a block the one that it lands on.")
    with _on_the_board(table, kind):
        for square in filter(None, squares[:1]):
            table.space.must_be_free(square, figure)
            table.expire(figure, Lasts.STEP)
            table.move(figure, square)
        trap = traps.trap(kind, table.place_of(figure), lands="".join(squares[1:2]))
    traps.spring(table, figure, trap)


@pack.verb(
    "wandering", "core.override", one_of("monster", lambda table, _: BOX(table).monsters), by=GM
)
def wandering(table: Table, kind: str) -> None:
    """Name the quest's wandering monster."""
    conceal_all(table)
    treasure.name_wanderer(table, kind)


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
        words = [word for word in slug(part).split("-") if word not in FILLERS]
        if words and parts and is_square(words[0]):
            parts[-1] += words
        elif words:
            parts.append(words)
    if not parts or (len(parts) > 1 and ["nothing"] in parts):
        raise _not_a_trap(table, answer)
    return parts


def _not_a_trap(table: Table, text: str) -> Refused:
    forms = ["nothing", "pit at d4", "spear at d4", "block d3 e3", "chest", "secret door e2 f2"]
    return Refused(
        "malformed", f"Questlog cannot tell what {text[:60]!r} means.", table.rule, forms
    )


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
                wound(table, hero, found.amount, cause="trap")
        case findings.MONSTER:
            for _ in range(found.amount):
                if table.in_play(hero):
                    treasure.wander(table, hero, found.name)
        case findings.ITEM:
            for _ in range(found.amount):
                inventory.find(table, hero, found.name)
        case findings.THING:
            _find_thing(table, hero, found.name)


def _find_thing(table: Table, hero: Figure, name: str) -> None:
    text = f"How much Body does the {name.replace('-', ' ')} cost {hero}? 0 keeps it as an item."
    if name not in table.book.traits and (harm := table.ask_number(hero, name, text, 0, 20, GM)):
        with table.citing("hq.trap.chest"):
            wound(table, hero, harm, cause=name)
    else:
        inventory.find(table, hero, name)


def _find_trap(table: Table, hero: Figure, words: list[str]) -> None:
    squares = [word for word in words if is_square(word)]
    named = (word.removesuffix("s") for word in words if word not in squares)
    kind = "-".join(word for word in named if word not in ("trap", "falling"))
    harmless = ("chest",) if edition(table).traps_stay_armed else ("spear", "chest")
    if kind in ("nothing", "none", "no", "no-secret-door") and not squares:
        table.tell(hero, f"{hero} finds nothing.")
    elif not table.mapped or kind in harmless:
        table.tell(hero, f"{hero} finds: {' '.join(words)}.")
    elif squares and kind in ("pit", "spear", "block", "secret-door"):
        with _on_the_board(table, kind):
            for feature in _features(table, kind, squares, EVERYONE):
                _set_down(table, feature, hero)
    else:
        raise _not_a_trap(table, " ".join(words))
