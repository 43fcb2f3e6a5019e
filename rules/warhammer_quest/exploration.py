"""The dungeon grows: doorways are explored, sections laid, and the deck divided among exits."""

from collections.abc import Iterator, Sequence
from itertools import count
from string import ascii_letters, digits

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Change, Feature, Figure, Refused, Table, events, matching, turns
from questlog.events.parts import FIXED
from questlog.rules.warhammer_quest import deck, geometry, moments
from questlog.rules.warhammer_quest.components import LONGEST_SIDE, OBJECTIVE, ROOM, SIDES, Tile
from questlog.rules.warhammer_quest.figures import LANTERN, leader
from questlog.rules.warhammer_quest.geometry import SECTION, apart, doors, section_of, sections
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.phases import HAS_A_LAST_WORD
from questlog.rules.warhammer_quest.settings import from_the_book, indoors
from questlog.rules.warhammer_quest.tiles import Cell, Footprint, step, turned

START, HEADING = (9, 39), "east"
AREAS = ascii_letters + digits
DUE = "_due-"  # With a section's ID, a marker: its event comes when the warriors have moved.


def tile_of(table: Table, section: Feature) -> Tile:
    return deck.tiles(table).get(section.label) or Tile()


def _names_suffice(table: Table) -> bool:
    """In a book with no positions, a section is only its name, and has a way on."""
    return from_the_book(table) and not table.mapped


def lay_first(table: Table) -> Feature:
    card = "entrance" if _names_suffice(table) else deck.reveal(table, deck.DECK)
    section = _lay(table, card, START, HEADING)
    is_the_objective = tile_of(table, section).kind == OBJECTIVE and not from_the_book(table)
    if geometry.on_squares(table) and is_the_objective:
        table.mark(ql.QUEST, DUE + section.id, "whq.event.room")
    _open_up(table, section, deck.DECK)
    return section


def _lay(table: Table, card: str, anchor: Cell, facing: str, entrance: str = "") -> Feature:
    tile, laid = deck.tiles(table).get(card, Tile()), sections(table)
    if len(laid) >= len(AREAS):
        raise Refused("too-large", f"A dungeon has at most {len(AREAS)} sections.", table.rule)
    outline = Footprint.of_tile(tile, anchor, facing)
    twins = sum(section.label == card for section in laid)
    details = {
        "area": AREAS[len(laid)],
        "anchor": ql.square(*anchor),
        "facing": facing,
        "entrance": entrance,
        "width": str(outline.width),
        "length": str(outline.length),
        FIXED: "yes",
    }
    with table.citing(tile.rule):
        id = f"{card}-{twins + 1}" if twins or card in table.state.features else card
        state = "" if laid else geometry.ENTERED  # The party starts in the first.
        section = table.features.put(Feature(id, SECTION, card, state=state, details=details))
        if geometry.on_squares(table):
            places = tuple(ql.square(*cell) for cell in outline.cells())
            table.record(events.AreaLaid, details["area"], places)
            table.record(events.SquaresSeen, places)
        if card not in deck.tiles(table) and not _names_suffice(table):
            table.remind(None, f"We do not know {card}: it counts as a plain dungeon room.")
    return section


def _new_door_id(table: Table) -> str:
    """A dead end leaves an empty pile behind, so that its number is not given again."""
    ids = (f"door-{n}" for n in count(1))
    return next(id for id in ids if id not in table.state.features and id not in table.state.piles)


def add_exit(table: Table, section: Feature, side: str, label: str = "doorway") -> Feature:
    outline, id = Footprint.of(section), _new_door_id(table)
    facing = turned(outline.facing, side)
    pairs = (c for cell in outline.doorway(side) for c in (cell, step(cell, facing)))
    places = tuple(ql.square(*cell) for cell in pairs) if geometry.on_squares(table) else ()
    details = {"from": section.id, "side": side, "facing": facing, "sort": label}
    name = label if places else f"{label}-({id},-{side})"
    return table.features.put(Feature(id, geometry.DOOR, name, places, "closed", details=details))


def exits(table: Table, section: Feature) -> list[Feature]:
    """Clockwise from the entrance."""
    found = (door for door in doors(table) if door.details["from"] == section.id)
    return sorted(found, key=lambda door: SIDES.index(door.details["side"]))


def spare_walls(table: Table, section: Feature, room: int = 2) -> list[str]:
    """The sides with no exit that have a clear space, `room` squares each way, beyond them."""
    outline, used = Footprint.of(section), [door.details["side"] for door in exits(table, section)]

    def clear(side: str) -> bool:
        facing = turned(outline.facing, side)
        beyond = Footprint(step(outline.doorway(side)[0], facing), facing, room, room)
        return not geometry.on_squares(table) or beyond.fits(table.state.board)

    return [side for side in SIDES if side not in used and clear(side)]


def _open_up(table: Table, section: Feature, pile: str) -> None:
    """Give a new section its exits, and share out among them what is left of its pile."""
    sides = tile_of(table, section).exits
    if _names_suffice(table):
        sides = sides or Tile().exits
    elif section.label not in deck.tiles(table):
        text = f"Which exits has the {section}?"
        sides = tuple(table.choose_several(ql.QUEST, "exits", text, SIDES))
    for side in dict.fromkeys(sides):
        add_exit(table, section, side)
    table.announce(moments.Laid(leader(table), section))
    if from_the_book(table):
        return
    cards, onward = table.state.piles[pile], exits(table, section)
    table.decks.arrange(pile, ())
    with table.citing("whq.explore.divide"):
        for door, share in zip(onward, deck.divide(cards, len(onward)), strict=True):
            table.decks.arrange(door.id, share)
            if not share:
                table.say(None, f"No card is left for the {door}: it is a dead end.")
                table.features.remove(door)
        if cards and not onward:
            _pass_on(table, section, cards)
    table.announce(moments.Divided(leader(table), section))


def _pass_on(table: Table, section: Feature, cards: Sequence[str]) -> None:
    """Cards with nowhere to go lie under the nearest pile, or behind a new doorway if none is."""
    here = section.details["anchor"]
    if waiting := [door for door in doors(table, "closed") if table.decks.size(door.id)]:
        door = min(waiting, key=lambda door: apart(here, (door.places or [here])[0]))
    elif any(tile_of(table, each).kind == OBJECTIVE for each in sections(table)):
        table.decks.arrange(deck.DECK, [*table.state.piles[deck.DECK], *cards])
        return
    else:
        nearest = sorted(sections(table), key=lambda s: apart(here, s.details["anchor"]))
        walls = ((s, side) for s in nearest for side in spare_walls(table, s, LONGEST_SIDE))
        if not (wall := next(walls, None)):
            raise Refused("rule", "There is no room on the table for more dungeon.", table.rule)
        door = add_exit(table, *wall, "hidden-doorway")
    table.decks.arrange(door.id, [*table.state.piles.get(door.id, ()), *cards])
    table.announce(moments.Stacked(leader(table), door.id))


def open_door(table: Table, door: Feature, by: Figure | None = None) -> Feature | None:
    """Reveal and lay the section beyond an exit. Returns it, if it fits."""
    card, facing = deck.reveal(table, door.id), door.details["facing"]
    anchor = ql.xy(door.places[1]) if door.places else START
    outline = Footprint.of_tile(deck.tiles(table).get(card, Tile()), anchor, facing)
    if geometry.on_squares(table) and not outline.fits(table.state.board):
        table.say(None, f"The {card.replace('-', ' ')} does not fit: this is a dead end.")
        cards = [deck.KNOWN + card, *table.state.piles.get(door.id, ())]
        table.decks.arrange(door.id, ())
        table.features.remove(door)
        if not from_the_book(table):
            _pass_on(table, table.state.features[door.details["from"]], cards)
        return None
    section = _lay(table, card, anchor, facing, door.id)
    if by:
        table.features.open(door, by)
    else:
        table.features.change(door, "open")
    _open_up(table, section, door.id)
    return section


def _at_hand(table: Table, figure: Figure) -> list[Feature]:
    """The unexplored doorways at which a figure stands. With no positions, any will do."""
    closed = [d for d in doors(table, "closed") if table.decks.size(d.id) or from_the_book(table)]
    if geometry.on_squares(table):
        return [door for door in closed if table.place_of(figure) in door.places[::2]]
    return sorted(closed, key=lambda door: door.details["from"] != section_of(table, figure).id)


@pack.modifier(HAS_A_LAST_WORD, "whq.phase.exploration")
def _might_explore(table: Table, figure: Figure, _: ql.Query) -> Change | None:
    free_to = indoors(table) and table.item(figure, LANTERN) and not table.figures(ql.MONSTERS)
    return Change("add", 1) if free_to and _at_hand(table, figure) else None


def _doorways(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    found = _at_hand(table, figure)
    if len(found) == 1:
        yield ()
    else:
        yield from ((door.id,) for door in found)


DOORWAY = ql.one_of("doorway", lambda table, _: [door.id for door in doors(table, "closed")])


@pack.verb(
    "explore",
    "whq.phase.exploration",
    DOORWAY.optional(),
    step="explore",
    offers=_doorways,
    order=-1,
)
def explore(table: Table, figure: Figure, name: str | None) -> None:
    """Look through an unexplored doorway."""
    if not table.item(figure, LANTERN):
        table.refuse("Only the lantern bearer explores.")
    if table.figures(ql.MONSTERS):
        table.refuse("Nobody explores while there are monsters on the board.")
    if not (found := [door for door in _at_hand(table, figure) if name in (None, door.id)]):
        raise Refused("rule", f"{figure} is not at an unexplored doorway.", table.rule)
    if open_door(table, found[0], figure) and not table.mapped:
        table.remind(None, "Say `enter` when the party goes in.")
    turns.cut_short(table, figure)


def come_into(table: Table, warrior: Figure, section: Feature) -> None:
    """A room's first visitor brings its event, which waits until the warriors have moved."""
    is_new = not geometry.visited(table, section)
    events = 1 if is_new and tile_of(table, section).kind in (ROOM, OBJECTIVE) else 0
    table.announce(entering := moments.Entering(warrior, section, moments.Draft(number=events)))
    if is_new:
        table.features.change(section, geometry.ENTERED)
    if entering.draft.number and not from_the_book(table):
        table.mark(ql.QUEST, DUE + section.id, entering.draft.rule or "whq.event.room")


def _unvisited(table: Table, _: object) -> list[str]:
    found = [] if table.mapped else sections(table)
    return [section.id for section in found if not geometry.visited(table, section)]


_LAID = ql.one_of("section", _unvisited, valid=lambda t, _: [s.id for s in sections(t)])


def _read_section(table: Table, _: object, word: str) -> str:
    param = ql.any_name("SECTION") if from_the_book(table) else _LAID
    return deck.tile_called(table, param.read(table, None, word))


def _section_at(table: Table, _: object, words: Sequence[str]) -> ql.Match | None:
    """In a book, all the words are the name."""
    if from_the_book(table):
        return next(iter(matching.runs(words)), None)
    return matching.find("section", words, [section.id for section in sections(table)])


PLACE = evolve(_LAID, read=_read_section, match=_section_at, fits=lambda word: word != "dice")


@pack.verb(
    "enter",
    "whq.event.room",
    PLACE.optional(),
    by=ql.TABLE,
    step="enter",
    offers=lambda table, _: [(name,) for name in _unvisited(table, None)],
)
def enter(table: Table, name: str | None) -> None:
    """With no positions, say that the party has gone into a section: by default the newest.

    In an adventure from a book, a new name makes a new section.
    """
    if table.mapped or not indoors(table):
        raise Refused("rule", "Move the warriors there instead.", "core.positions")
    if name and name not in (section.id for section in sections(table)):
        name = _lay(table, name, START, HEADING).id
    section = table.state.features[name] if name else sections(table)[-1]
    if section.id == section_of(table, leader(table)).id:
        raise Refused("rule", f"The party is already in the {section}.", table.rule)
    laid = sections(table)
    if any(geometry.visited(table, newer) for newer in laid[laid.index(section) + 1 :]):
        table.mark(ql.QUEST, geometry.PARTY_IN, section.id)
    else:
        table.unmark(ql.QUEST, geometry.PARTY_IN)
    if geometry.visited(table, section):
        table.say(None, f"The party goes back to the {section}.")
    table.space.forget()
    come_into(table, leader(table), section)
