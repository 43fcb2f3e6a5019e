"""The pack, its box, and what the ground is like where a figure stands."""

from collections.abc import Callable, Mapping, Sequence

from attrs import frozen

from questlog.engine.chance.expressions import roll
from questlog.engine.content.components import Box
from questlog.engine.content.reader import Source
from questlog.engine.content.traits import Trait
from questlog.engine.pack import Pack
from questlog.engine.rulebook.chapter import PackData
from questlog.engine.table import Table
from questlog.events.parts import QUEST, Feature, Figure
from questlog.rules import read_data, samples, source
from questlog.rules.warhammer_quest import box as base
from questlog.rules.warhammer_quest.body import wound
from questlog.rules.warhammer_quest.components import Setting, check_setting
from questlog.rules.warhammer_quest.exploration import tile_of
from questlog.rules.warhammer_quest.geometry import section_of, sections, standing_in, those_in
from questlog.rules.warhammer_quest.moments import EventDrawn
from questlog.rules.warhammer_quest.tiles import TURNS

SEWER, TUNNEL, SKIFF = "sewer", "tunnel", "skiff"
PIPE = "pipe-"  # With a direction, the tag of a tile. The first such tag is pipe 1.
MOST_PIPES = 4
Play = Callable[[Table, Figure], None]


@frozen
class Contents:
    sewer: Setting


def _check(box: Contents, source: Source, traits: Mapping[str, Trait]) -> None:
    check_setting(
        box.sewer, source, traits, {**base.BOX.shipped.monsters, **box.sewer.monsters}, TUNNEL
    )
    for name, tile in box.sewer.sections.items():
        flows = [tag.removeprefix(PIPE) for tag in tile.tags if tag.startswith(PIPE)]
        for flow in flows:
            source.known(f"sections {name}", "direction of flow", flow, TURNS)
        if len(flows) > MOST_PIPES:
            source.problem(f"sections {name}", f"a tile has at most {MOST_PIPES} pipes.")


BOX = Box(Contents, source(__file__, "box.toml"), _check)
pack = Pack(
    read_data(__file__, "rules.toml", PackData),
    boxes=[BOX],
    samples={"quest": samples(__file__, "quests", "under-tanners-row")},
)
pack.use(base.Backdrop(SEWER, lambda table: BOX(table).sewer))


def in_sewers(table: Table) -> bool:
    return base.indoors(table) == SEWER


def card(name: str) -> Callable[[Play], Play]:
    """Give an event card a function, of the table and the lantern bearer."""

    def register(play: Play) -> Play:
        @pack.on(EventDrawn, f"sewer.event.{name}")
        def drawn(table: Table, bearer: Figure, event: EventDrawn) -> None:
            if in_sewers(table) and event.card.rule == table.rule and not event.draft.settled:
                play(table, bearer)

        return play

    return register


def is_tunnel(table: Table, section: Feature) -> bool:
    return tile_of(table, section).kind == TUNNEL or TUNNEL in section.details


def room(table: Table, tag: str) -> Feature | None:
    found = (
        (s for s in sections(table) if tag in tile_of(table, s).tags) if in_sewers(table) else ()
    )
    return next(iter(found), None)


def inside(table: Table, figure: Figure, tag: str) -> bool:
    """For what a player declares: with no positions, anyone may be where the lantern is."""
    there = in_sewers(table) and table.in_play(figure) and base.under_way(table)
    return bool(there) and tag in tile_of(table, section_of(table, figure)).tags


def found_in(table: Table, tag: str, among: Sequence[Figure]) -> list[Figure]:
    """Those of some figures who are in the room with a tag, asking the table if need be."""
    section = room(table, tag)
    if not section or not base.under_way(table):
        return []
    present = [figure for figure in among if table.in_play(figure)]
    return present if sections(table) == [section] else those_in(table, section, present)


def holds_a_warrior(table: Table, section: Feature) -> bool:
    if section.id == section_of(table, base.leader(table)).id:
        return bool(base.warriors(table))
    return bool(those_in(table, section, base.warriors(table)))


def in_tunnels(table: Table, among: Sequence[Figure]) -> list[Figure]:
    if table.mapped:
        return [figure for figure in among if is_tunnel(table, section_of(table, figure))]
    tunnels = [section for section in sections(table) if is_tunnel(table, section)]
    if not tunnels:
        return []
    if tunnels == sections(table):
        return list(among)
    return table.choose_several(QUEST, "tunnel", "Who is in a sewer tunnel?", among)


def occupants(table: Table, section: Feature | None) -> list[Figure]:
    """Everyone in a section, provided that a warrior is."""
    found = standing_in(table, section) if section else []
    return found if any(figure.side == base.WARRIORS for figure in found) else []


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


def hurt(table: Table, figure: Figure, dice: str, purpose: str = "wounds") -> None:
    amount = roll(table, figure, purpose, dice)
    with table.citing("sewer.base.wounds"):
        wound(table, figure, amount)


def random_warrior(table: Table) -> Figure:
    with table.citing("sewer.base.random"):
        return table.pick(None, "victim", base.warriors(table))
