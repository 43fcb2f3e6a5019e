"""What the heroes can see, and setting it out on the board."""

from collections.abc import Collection, Mapping

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import MONSTERS, Feature, Figure, Table, events, placing
from questlog.engine.tabletop.bestiary import emerge, lurker_tags
from questlog.projections.derived import derived
from questlog.rules.heroquest import components, geometry, pieces, rock
from questlog.rules.heroquest.edition import edition, edition_name
from questlog.rules.heroquest.moments import SPELL, Declaring, Discovering, Noticing
from questlog.rules.heroquest.pack import pack

IN_PLAIN_SIGHT = ("door", "furniture", "rubble", "stairway", "scenery", "monster")


def must_see(table: Table, figure: Figure, target: Figure, how: str) -> None:
    reach, modifiers = table.reckon(figure, "sight", base=ql.FAR)
    if modifiers and not table.space.allows(ql.within(reach), figure, target):
        table.refuse(f"{figure} sees no further than {reach} squares.", modifiers[-1].rule)
    elif not table.space.allows(ql.CLEAR_SIGHT if how == SPELL else ql.SIGHT, figure, target):
        table.refuse(f"{figure} cannot see {target}.", f"hq.los.{edition_name(table)}")


def board_allows(table: Table, declaring: Declaring) -> bool:
    """With no positions, whether an attack or a spell survives the questions of house rules."""
    return table.mapped or table.permits(lambda: table.check(declaring))


@derived
def _true_layout(features: Mapping[str, Feature], rows: tuple[str, ...]) -> ql.Layout:
    """Rubble that nobody has seen yet still hides what is behind it."""
    walls = [f for f in features.values() if f.kind == "door" or f.blocks == "sight"]
    return ql.layout_of(rows, walls)


def _opened(layout: ql.Layout, place: str) -> set[str]:
    """What shows from a square: its room, and the corridors in sight."""
    if (area := layout.grid.area[place]) == components.ROCK:
        return {place}
    return {*layout.view(place), *(layout.grid.squares[area] if area != ql.CORRIDOR else ())}


def in_view(table: Table, hero: Figure, place: str) -> set[str]:
    layout = _true_layout(table.state.features, rock.true_rows(table))
    squares = _opened(layout, place)
    for near in layout.steps(place):
        if layout.grid.area[near] not in (ql.CORRIDOR, layout.grid.area[place]):
            squares.update(layout.room(near))
    reach = table.stat(hero, "sight", base=ql.FAR)
    if reach >= ql.FAR:
        return squares
    return {square for square in squares if ql.distance(place, square) <= reach}


def holds_news(table: Table, squares: set[str]) -> bool:
    if not squares <= table.state.seen:
        return True
    return bool(_unseen(table, squares) or _dormant(table, squares))


def _dormant(table: Table, squares: Collection[str]) -> list[Figure]:
    there = (monster for monster in table.figures(MONSTERS) if table.place_of(monster) in squares)
    return [monster for monster in there if table.effect(monster, "dormant")]


def _unseen(table: Table, squares: Collection[str]) -> list[Feature]:
    """In the order of the board, since the order in the quest file is a secret."""
    there = table.features.at(squares, *IN_PLAIN_SIGHT, hidden=True)
    return sorted((f for f in there if f.state != placing.KEPT_BACK), key=lambda f: f.places)


def look(table: Table, hero: Figure) -> bool:
    """Set out what a hero sees from where they stand. Returns whether a monster came to light."""
    place = table.place_of(hero)
    return bool(place) and uncover(table, hero, in_view(table, hero, place))


def uncover(table: Table, hero: Figure, squares: set[str]) -> bool:
    alarmed = False
    with table.citing("hq.reveal"):
        if new := squares - table.state.seen:
            table.record(events.SquaresSeen, tuple(sorted(new)))
            rock.chart(table, new)
            _point_out(table, new)
        for monster in _dormant(table, squares):
            if not table.objection(Discovering(hero, table.place_of(monster), monster.tags)):
                alarmed |= table.lose(monster, "dormant")
        for feature in _unseen(table, squares):
            if feature.kind == "monster":
                discovery = Discovering(hero, feature.places[0], lurker_tags(table, feature))
                if not table.objection(discovery):
                    alarmed |= appear(table, feature).side == MONSTERS
            elif not table.objection(Noticing(hero, feature)):
                table.features.reveal(feature)
        _read_notes(table, squares)
    return alarmed


def _point_out(table: Table, squares: set[str]) -> None:
    for piece in table.features.at(squares, "scenery", hidden=True):
        if piece.state == placing.KEPT_BACK:
            with table.secretly():
                table.tell(None, f"The {piece} is in view. `gm reveal {piece.places[0]}` shows it.")


def _read_notes(table: Table, squares: set[str]) -> None:
    """A note stays on the board, for a search of its room may concern it."""
    for note in table.features.at(squares, "note", hidden=True):
        if not note.state and note.details["text"]:
            table.features.put(evolve(note, state="read"))
            with table.secretly():
                table.tell(None, f"Note {note.label} at {note.places[0]}: {note.details['text']}")


def appear(table: Table, hidden: Feature) -> Figure:
    """Put a hidden monster on its square, or on the nearest free one."""
    return emerge(table, hidden, nearest_free(table, hidden.places[0]))


def nearest_free(table: Table, place: str) -> str:
    """Empty if there is no free square that can be walked to."""
    space = geometry.board(table)
    traps = pieces.trapped_squares(table.features.of("trap"))
    if space.free(place) and place not in traps:
        return place
    free = (p for p in ql.steps_from(space.layout, place) if space.free(p) and p not in traps)
    return next((p for p in free if p in table.state.seen), "")


def find_door(table: Table, finder: Figure | None, door: Feature) -> None:
    """A secret door has been set out, by a hero's search or else by the GM."""
    if not edition(table).secret_doors_stay_shut:
        open_door(table, finder, door)


def open_door(table: Table, opener: Figure | None, door: Feature) -> None:
    """Open a door from afar, and show what lies on both sides of it."""
    if opener:
        table.features.open(door, opener)
    else:
        table.features.change(door, "open")
    hero = opener or table.figures(ql.HEROES)[0]
    for place in door.places:
        uncover(table, hero, in_view(table, hero, place))


@pack.on(ql.Overruled, "hq.reveal")
def overruled(table: Table, figure: Figure, _: ql.Overruled) -> None:
    if ql.HERO in figure.tags and table.mapped:
        look(table, figure)
