"""Gates, ladders and falling blocks."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from questlog import authoring as ql
from questlog.authoring import MONSTERS, Feature, Figure, Refused, Table, shoving, turns
from questlog.rules.sewer import event_cards, water, whereabouts
from questlog.rules.sewer.pack import pack
from questlog.rules.sewer.whereabouts import covered_by, holds_a_warrior, in_sewers, occupants, room
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

RUBBLE, OUTSIDE, WAY_OUT = "rubble", "outside", "_way-out"
LEFT_IN = "_left-in"  # The round in which a warrior climbed out.


def _fitting(table: Table, warrior: Figure, kind: str) -> Feature:
    """The gate or ladder at hand. With no positions, each section may have one of each."""
    if not in_sewers(table) or ql.HERO not in warrior.tags:
        raise Refused("rule", f"There is no {kind} for {warrior} here.", table.rule)
    if not table.place_of(warrior):
        id = f"{kind}-of-{whq.section_of(table, warrior).id}"
        return table.state.features.get(id) or Feature(id, kind, kind, state="closed")
    for feature in table.features.of(kind):
        if whereabouts.within_reach(table, warrior, feature.places):
            return feature
    raise Refused("rule", f"{warrior} is not next to a {kind}.", table.rule)


def _unblocked(table: Table, feature: Feature) -> Feature:
    """A fitting about to be opened or sealed. With no positions, it is only now put on record."""
    if feature.blocks or feature.id not in table.state.features:
        return table.features.put(evolve(feature, blocks=""))
    return feature


@pack.verb("force", "sewer.gate.force", step="toil", order=8)
def force(table: Table, warrior: Figure) -> None:
    """Spend the whole turn trying to force an iron gate."""
    if (gate := _fitting(table, warrior, "gate")).state == "open" and gate.places:
        raise Refused("rule", "The gate is already open.", table.rule)
    if whq.passes(table, warrior, "strength"):
        table.features.open(_unblocked(table, gate), warrior)


@pack.verb("climb", "sewer.ladder.climb", step="act", order=8, where=in_sewers)
def climb(table: Table, warrior: Figure) -> None:
    """Climb a ladder, try the manhole, and perhaps leave the sewers."""
    ladder = _fitting(table, warrior, "ladder")
    tried = f"_tried-{ladder.id}"
    if ladder.state == "sealed" or (ladder.state != "open" and table.effect(warrior, tried)):
        table.refuse("That manhole cover will not move.", "sewer.ladder.manhole")
    if not whq.passes(table, warrior, "initiative"):
        event_cards.hurt(table, warrior, "d6", "fall")
        return
    if ladder.state != "open":
        with table.citing("sewer.ladder.manhole"):
            if not whq.passes(table, warrior, "strength"):
                table.gain(warrior, tried, ql.Until.QUEST_END)
                if table.option("manhole-tries") == "per-exit":
                    table.features.change(_unblocked(table, ladder), "sealed")
                return
            table.features.open(_unblocked(table, ladder), warrior)
            if not table.confirm(warrior, "leave", f"Does {warrior} go out?", usually=False):
                return
    with table.citing("sewer.ladder.exit"):
        whq.note_place(table, warrior)
        table.mark(warrior, WAY_OUT, ladder.id)
        table.set_counter(warrior, LEFT_IN, turns.round_number(table))
        table.remove(warrior, OUTSIDE)


def _outside(table: Table, _: object = None) -> list[str]:
    return [figure.id for figure in table.state.figures.values() if figure.status == OUTSIDE]


@pack.verb("return", "sewer.ladder.exit", ql.one_of("warrior", _outside), by=ql.TABLE, step="enter")
def come_back(table: Table, name: str) -> None:
    """Bring a warrior back down the ladder by which he left."""
    table.action.must_control(warrior := table.state.figures[name])
    ladder = table.state.features.get(table.markers(warrior).get(WAY_OUT, ""))
    places = ladder.places if ladder else ()
    foot = shoving.nearest_free(whq.board(table), places[0]) if places else []
    if table.mapped and not foot:
        raise Refused("rule", "There is no room at the foot of the ladder.", table.rule)
    warrior = table.place(warrior, *foot[:1])
    if table.counter(warrior, LEFT_IN) == turns.round_number(table):  # Climbing was his turn.
        table.advance(whq.TURN, "skip", warrior)


@pack.on(moments.Abandoning, "sewer.ladder.exit")
def _second_thoughts(table: Table, _: Figure, __: moments.Abandoning) -> None:
    for name in table.choose_several(ql.QUEST, "return", "Who goes back down?", _outside(table)):
        come_back(table, name)


def _put_rubble(table: Table, place: str) -> None:
    with table.citing("sewer.room.crumbling-rubble"):
        table.features.put(Feature(f"{RUBBLE}-{place}", RUBBLE, RUBBLE, (place,), blocks="move"))


def block_falls(table: Table, place: str, victim: Figure | None) -> None:
    if place:
        _put_rubble(table, place)
    if not victim:
        return
    with table.citing("sewer.room.crumbling-hit"):
        if not whq.passes(table, victim, "initiative"):
            event_cards.hurt(table, victim, "d6", "falling-block")
        if not table.in_play(victim):
            return
        if not place:
            table.remind(victim, f"Put rubble on {victim}'s square, and him next to it.")
        elif free := shoving.nearest_free(whq.board(table), place):
            aside = table.choose(victim, "square", f"Where does {victim} go?", free)
            water.set_down(table, victim, [aside])


@event_cards.card("falling-block")
def falling_block(table: Table, _: Figure) -> None:
    victim = event_cards.random_warrior(table)
    table.say(victim, f"A block falls on {victim}.")
    block_falls(table, table.place_of(victim), victim)


@pack.on(moments.PowerRolled, "sewer.room.crumbling", order=40)
def _crumble(table: Table, _: Figure, __: moments.PowerRolled) -> None:
    section = room(table, "crumbling")
    if not section or not holds_a_warrior(table, section):
        return
    (row, column), outline = ql.faces(table, None, "block", 2), whq.Footprint.of(section)
    if row > outline.length or column > outline.width:
        table.say(None, "The roof holds.", "sewer.room.crumbling-miss")
    elif not table.mapped:
        under = [None, *whq.warriors(table), *table.figures(MONSTERS)]
        text = f"A block falls in row {row}, column {column}. Who is under it?"
        block_falls(table, "", table.choose(ql.QUEST, "under", text, under))
    elif (place := ql.square(*outline.cell(row - 1, column - 1))) not in covered_by(table, RUBBLE):
        under_it = (f for f in occupants(table, section) if table.place_of(f) == place)
        block_falls(table, place, next(under_it, None))


def _pushes(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    if table.mapped:
        yield from ((place,) for place in sorted(covered_by(table, RUBBLE)))
    else:
        yield ()


def _row(table: Table, figure: Figure, place: str) -> list[str]:
    """The blocks that a push would shift, and then the square that the last would go to."""
    space, blocks, here = whq.board(table), covered_by(table, RUBBLE), table.place_of(figure)
    way = next((way for way in ql.DIRECTIONS if shoving.ahead(space, here, way) == place), None)
    if place not in blocks or not way:
        raise Refused("rule", f"Name a block in {figure}'s row or column, next to him.", table.rule)
    row, area = [place], space.layout.grid.area
    while row[-1] in blocks:
        row.append(shoving.ahead(space, row[-1], way))
    if not row[-1] or area[row[-1]] != area[place] or not space.free(row[-1]):
        raise Refused("rule", "A wall, a doorway or a figure is in the way.", table.rule)
    return row


@pack.verb(
    "push",
    "sewer.room.crumbling-push",
    ql.PLACE.optional(),
    step="toil",
    offers=_pushes,
    order=8,
)
def push(table: Table, figure: Figure, place: str | None) -> None:
    """Spend the whole turn trying to shift a fallen block one square."""
    if not in_sewers(table):
        raise Refused("rule", "There are no blocks to push here.", table.rule)
    row = _row(table, figure, place or "?") if table.mapped else []
    blocks = len(row) - 1 if row else table.ask_number(figure, "blocks", "How many blocks?", 1, 8)
    with table.citing("sewer.room.crumbling-row" if blocks > 1 else table.rule):
        if not whq.passes(table, figure, "strength", 1 - blocks):
            return
    if row:
        table.features.remove(table.features.at(row[:1], RUBBLE)[0])
        _put_rubble(table, row[-1])
