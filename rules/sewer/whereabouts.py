"""Who is in which room or tunnel, and what the ground is like where a figure stands."""

from collections.abc import Sequence

from questlog.authoring import QUEST, Feature, Figure, Table, turns
from questlog.rules.sewer.components import SEWER, TUNNEL
from questlog.rules.warhammer_quest import api as whq

SKIFF = "skiff"


def in_sewers(table: Table) -> bool:
    return whq.indoors(table) == SEWER


def is_tunnel(table: Table, section: Feature) -> bool:
    return whq.tile_of(table, section).kind == TUNNEL or TUNNEL in section.details


def room(table: Table, tag: str) -> Feature | None:
    if not in_sewers(table):
        return None
    return next((s for s in whq.sections(table) if tag in whq.tile_of(table, s).tags), None)


def inside(table: Table, figure: Figure, tag: str) -> bool:
    """For what a player declares: with no positions, anyone may be where the lantern is."""
    there = in_sewers(table) and table.in_play(figure) and turns.in_a_quest(table)
    return bool(there) and tag in whq.tile_of(table, whq.section_of(table, figure)).tags


def found_in(table: Table, tag: str, among: Sequence[Figure]) -> list[Figure]:
    """Those of some figures who are in the room with a tag, asking the table if need be."""
    section = room(table, tag)
    if not section or not turns.in_a_quest(table):
        return []
    present = [figure for figure in among if table.in_play(figure)]
    return present if whq.sections(table) == [section] else whq.those_in(table, section, present)


def holds_a_warrior(table: Table, section: Feature) -> bool:
    if section.id == whq.section_of(table, whq.leader(table)).id:
        return bool(whq.warriors(table))
    return bool(whq.those_in(table, section, whq.warriors(table)))


def sections_of_the_others(table: Table, warrior: Figure) -> list[str]:
    """The IDs of the sections where the other warriors are known to be."""
    others = whq.warriors(table) if table.mapped else []
    return [whq.section_of(table, other).id for other in others if other != warrior]


def in_tunnels(table: Table, among: Sequence[Figure]) -> list[Figure]:
    """Only the table knows which sections of its book are tunnels."""
    tunnels = [section for section in whq.sections(table) if is_tunnel(table, section)]
    if not whq.from_the_book(table):
        if table.mapped:
            return [figure for figure in among if whq.section_of(table, figure) in tunnels]
        if not tunnels:
            return []
        if tunnels == whq.sections(table):
            return list(among)
    return table.choose_several(QUEST, "tunnel", "Who is in a sewer tunnel?", among)


def occupants(table: Table, section: Feature | None) -> list[Figure]:
    """Everyone in a section, provided that a warrior is."""
    found = whq.standing_in(table, section) if section else []
    return found if any(figure.side == whq.WARRIORS for figure in found) else []


def covered_by(table: Table, kind: str) -> set[str]:
    return {place for feature in table.features.of(kind) for place in feature.places}


def open_water(table: Table) -> set[str]:
    return covered_by(table, "water") - covered_by(table, SKIFF)


def aboard(table: Table, figure: Figure) -> bool:
    return table.place_of(figure) in covered_by(table, SKIFF) or table.has(figure, "aboard")


def in_water(table: Table, figure: Figure) -> bool:
    """With no positions, we are told."""
    if table.has(figure, "levitating"):
        return False
    return table.place_of(figure) in open_water(table) or table.has(figure, "swimming")


def within_reach(table: Table, figure: Figure, places: Sequence[str]) -> bool:
    """Whether a figure is on or next to any of some squares. With no positions, it is."""
    here = table.place_of(figure)
    return not here or any(p == here or whq.board(table).touching(here, p) for p in places)
