"""Quest files, and the pieces that they and the GM lay on the map."""

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Feature, Table, bestiary
from questlog.engine.geometry.areas import read_map, routes_over
from questlog.projections.geometry.areas import DOOR, Links, links
from questlog.rules.sword_sorcery.components import check_names, condition_names, crowns_in, stock
from questlog.rules.sword_sorcery.pack import pack


@ql.frozen
class Piece:
    """`at` is an area, or the two at an edge. What it `holds` is hidden until it is searched."""

    kind: ql.Name
    at: str = ""
    state: ql.Name = ""
    holds: tuple[ql.Name, ...] = ()

    @property
    def areas(self) -> tuple[str, ...]:
        return tuple(self.at.lower().split())


@ql.frozen
class Quest:
    """It is won when all its `enemies` are dead, and lost after `rounds`, if those are given."""

    title: str
    briefing: str = ""
    act: int = 1
    standalone: bool = False
    map: tuple[str, ...] = ()
    openings: tuple[str, ...] = ()
    start: ql.Name = "a1"
    pieces: tuple[Piece, ...] = ()
    enemies: tuple[Piece, ...] = ()
    decks: bool = True
    rounds: int = 0
    soul_points: int = 0
    stamina_target: int = 0
    journey: tuple[ql.Name, ...] = ()
    next: ql.Name = ""


def map_of(quest: Quest, source: ql.Source) -> Links:
    doors = tuple(piece.at for piece in quest.pieces if piece.kind == DOOR)
    return read_map(source, quest.map, quest.openings + doors)


def read_quest(table: Table, document: ql.Document) -> Quest:
    source = ql.Source(document.name, document.text)
    quest = source.read(Quest)
    linked = map_of(quest, source)
    if linked:
        check_names(source, "start", "area", [quest.start], linked)
        if quest.start in linked and (cut := linked.keys() - routes_over(linked, quest.start)):
            source.problem("map", f"no way leads to {', '.join(sorted(cut))}.")
    elif table.mapped:
        advice = "`--positions table`, or in a campaign `gm option positions table`"
        source.problem("map", f"the quest has none, so it needs {advice}.")
    for n, piece in enumerate(quest.pieces, 1):
        _check_piece(table, source, f"pieces #{n}", piece, linked)
    for n, enemy in enumerate(quest.enemies, 1):
        check_names(source, f"enemies #{n}", "enemy", [enemy.kind or "?"], bestiary.kinds(table))
        if linked:
            check_names(source, f"enemies #{n}", "area", [enemy.at.lower() or "?"], linked)
    if quest.act not in (1, 2) or min(quest.rounds, quest.soul_points, quest.stamina_target) < 0:
        source.problem("", "act is 1 or 2, and no number is below 0.")
    check_names(source, "journey", "condition", quest.journey, condition_names(table.book.traits))
    check_names(source, "next", "sample quest", [quest.next], table.book.samples("quest"))
    source.check()
    return quest


def _check_piece(table: Table, source: ql.Source, place: str, piece: Piece, linked: Links) -> None:
    check_names(source, place, "piece", [piece.kind or "?"], kinds := table.book.names_of("piece"))
    check_names(source, place, "area", piece.areas, linked)
    things = [*stock(table).cards, *condition_names(table.book.traits)]
    check_names(source, place, "card", (w for w in piece.holds if not crowns_in(w)), things)
    if piece.kind not in kinds:
        return
    trait = table.book.traits[piece.kind]
    check_names(source, place, "state", [piece.state], trait.tags)
    if len(piece.areas) != (wanted := trait.numbers.get("areas", 1)):
        source.problem(place, f"{piece.kind} needs {'two areas' if wanted > 1 else 'one area'}.")
    elif wanted == 2 and piece.areas[1] not in linked.get(piece.areas[0], ()):
        source.problem(place, f"no edge joins {' and '.join(piece.areas)}.")


def lay(table: Table, piece: Piece) -> None:
    """The tags of a piece's trait are its states, the usual one first."""
    trait = table.book.traits[piece.kind]
    state, id = piece.state or next(iter(trait.tags), ""), "-".join((piece.kind, *piece.areas))
    with table.citing(trait.rule):
        if trait.numbers.get("token"):
            if piece.kind in table.markers(area := piece.areas[0]):
                table.say(None, f"{area} has its {ql.words(piece.kind)} already.")
            else:
                table.mark(area, piece.kind, state)
            return
        feature = table.features.put(Feature(id, piece.kind, piece.kind, piece.areas, state))
        if piece.holds:
            holds = {"holds": " ".join(piece.holds)}
            table.features.put(evolve(feature, id=f"{id}-contents", details=holds, audience=ql.GM))


def _states(table: Table, _: object) -> list[str]:
    return [state for kind in table.book.names_of("piece") for state in table.tags(kind)]


PIECE = ql.one_of("piece", lambda table, _: table.book.names_of("piece"))
STATE = ql.any_name("STATE", _states).optional("state")


@pack.verb("lay", "ss.area", PIECE, ql.PLACE.optional(many=True), STATE, by=ql.GM)
def gm_lay(table: Table, kind: str, areas: list[str], state: str | None) -> None:
    """Put a door, shrine, chest or other piece on the map, as at setup."""
    table.must_be_mapped("just put it on the table")
    piece, source = Piece(kind, " ".join(areas), state or ""), ql.Source("gm lay", "")
    _check_piece(table, source, "", piece, links(table.state))
    source.check()
    lay(table, piece)
