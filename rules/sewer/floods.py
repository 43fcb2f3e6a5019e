"""Water on the move: gushing pipes, the wave and the reservoir."""

from collections.abc import Iterator, Sequence

from questlog import authoring as ql
from questlog.authoring import Feature, Figure, Table, life, shoving
from questlog.rules.sewer import components, event_cards, skiff, water
from questlog.rules.sewer.pack import pack
from questlog.rules.sewer.whereabouts import SKIFF, holds_a_warrior, in_sewers, occupants, room
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments


@pack.on(ql.QuestBegun, "sewer.base.power-order")
def _order_of_business(table: Table, warrior: Figure, _: ql.QuestBegun) -> None:
    dealt = in_sewers(table) and not whq.from_the_book(table)
    if dealt and not table.mapped and warrior == whq.leader(table):
        order = "the power die, waking from gas, pipes, the reservoir, falling blocks, events"
        table.remind(None, f"Each Power Phase asks for its dice in this order: {order}.")


def _flotsam(table: Table, figures: Sequence[Figure], flow: str) -> Iterator[list[Figure]]:
    """What the water moves as one: each figure, or the skiff's crew with the Navigator first."""
    crew, pilot = skiff.crew(table), skiff.navigator(table)
    afloat = sorted(crew, key=lambda figure: figure != pilot)
    if table.mapped:
        figures = shoving.downstream_first(whq.board(table), figures, flow)
    for figure in figures:
        if figure not in crew:
            yield [figure]
        elif afloat:
            yield afloat
            afloat = []


def _sweep(table: Table, group: Sequence[Figure], flow: str, distance: int) -> int:
    """Push a figure or the skiff, and return how far it went."""
    first = group[0]
    if not table.mapped:
        text = f"{first} is swept {distance} squares. How many does he go before he is stopped?"
        return table.ask_number(first, "swept", text, 0, distance)
    if first not in skiff.crew(table):
        run = shoving.free_run(whq.board(table), table.place_of(first), flow, distance)
        water.set_down(table, first, run)
        return len(run)
    boat = table.state.features[SKIFF]
    run = [boat.places[0]]
    while len(run) <= distance and (on := skiff.drift(table, boat, run[-1], [ql.DIRECTIONS[flow]])):
        run += on
    skiff.float_to(table, boat, run[-1])
    return len(run) - 1


def _batter(table: Table, figure: Figure, squares_short: int) -> None:
    with table.citing("sewer.event.wave-blocked"):
        life.wound(table, figure, squares_short, cause="battering")


def _stands_firm(table: Table, figure: Figure) -> bool:
    if ql.HERO in figure.tags and whq.able(table, figure):
        with table.citing("sewer.pipe.ride"):
            if table.confirm(figure, "ride", f"Does {figure} ride the wave?", usually=False):
                return False
    return whq.passes(table, figure, "strength")


def gush(table: Table, figures: Sequence[Figure], flow: str) -> None:
    for group in _flotsam(table, figures, flow):
        if _stands_firm(table, group[0]):
            continue
        distance = table.total(group[0], "distance")
        moved = _sweep(table, group, flow, distance)
        for figure in group:
            with table.citing("sewer.pipe.fatigue"):
                water.tire(table, figure, moved, rule="sewer.pipe.drown")
            if moved < distance:
                with table.citing("sewer.pipe.blocked"):
                    table.say(figure, f"{figure} is stopped {distance - moved} short.")
                if table.option("pipe-battering") == "as-wave-event":
                    _batter(table, figure, distance - moved)


def _flows(table: Table, section: Feature) -> list[str]:
    tags = whq.tile_of(table, section).tags
    return [tag.removeprefix(components.PIPE) for tag in tags if tag.startswith(components.PIPE)]


@pack.on(moments.PowerRolled, "sewer.pipe.roll", where=in_sewers, order=20)
def _pipes(table: Table, _: Figure, __: moments.PowerRolled) -> None:
    if table.mapped:
        sections = (whq.section_of(table, warrior) for warrior in whq.warriors(table))
        occupied = list({section.id: section for section in sections}.values())
    else:
        occupied = [s for s in whq.lit(table) if _flows(table, s) and holds_a_warrior(table, s)]
    for section in occupied:
        flows = _flows(table, section)
        if flows and (pipe := table.total(None, "pipe")) <= len(flows):
            flow = whq.turned(section.details["facing"], flows[pipe - 1])
            with table.citing("sewer.pipe.push"):
                direction = f" {flow}ward" if table.mapped else ""
                table.say(None, f"Pipe {pipe} gushes{direction}.")
                gush(table, whq.standing_in(table, section), flow)


def _inflows(table: Table, section: Feature) -> dict[str, str]:
    """For each doorway of a section, the direction that leads straight away from it."""
    inflows = {}
    for door in whq.doors(table, of=section):
        way = "back" if door.details["from"] == section.id else "ahead"
        inflows[door.id] = whq.turned(door.details["facing"], way)
    return inflows or {"entrance": section.details["facing"]}


@event_cards.card("wave")
def wave(table: Table, bearer: Figure) -> None:
    section = whq.section_of(table, bearer)
    inflows = _inflows(table, section)
    flow = inflows[door := table.pick(None, "doorway", list(inflows))]
    table.say(None, f"It bursts in by the {table.state.features.get(door, door)}.")
    figures = whq.standing_in(table, section)
    shared = table.option("wave-distance") == "one-roll" and table.total(None, "distance", 2)
    drowning = "1" if table.option("wave-drowning") == "one-wound" else "d3"
    for group in _flotsam(table, figures, flow):
        distance = shared or table.total(group[0], "distance", 2)
        moved = _sweep(table, group, flow, distance)
        for figure in group:
            water.tire(table, figure, moved, drowning, "sewer.event.wave-drown")
            _batter(table, figure, distance - moved)


@pack.on(moments.PowerRolled, "sewer.room.reservoir", order=30)
def _flood(table: Table, _: Figure, __: moments.PowerRolled) -> None:
    section = room(table, "reservoir")
    if not section or not holds_a_warrior(table, section):
        return
    a, b = ql.faces(table, None, "reservoir", 2, any_order=True)
    if a != b:
        return
    caught = occupants(table, section)
    with table.citing("sewer.room.reservoir-fatigue"):
        for figure in caught:
            water.tire(table, figure, a if table.option("reservoir-loss") == "one-die" else a + b)
    with table.citing("sewer.room.reservoir-scatter"):
        table.remind(None, "The flood lifts everyone in the room, and sets each down at random.")
    if table.mapped:
        _scatter(table, section, caught)


def _scatter(table: Table, section: Feature, figures: Sequence[Figure]) -> None:
    solid = whq.board(table).layout.solid
    free = [place for place in whq.squares(table, section) if place not in solid]
    with table.citing("sewer.base.search-position"):
        for figure in figures:
            free.remove(place := table.pick(figure, "square", free))
            table.move(figure, place)
