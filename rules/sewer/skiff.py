"""The skiff: launching it, poling it, and finding it again."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from questlog import authoring as ql
from questlog.authoring import Feature, Figure, Refused, Routes, Table
from questlog.rules.sewer import water, whereabouts
from questlog.rules.sewer.pack import pack
from questlog.rules.sewer.whereabouts import SKIFF, aboard, covered_by, in_sewers, within_reach
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

NAVIGATOR = "_navigator"
SPEED, BERTHS, VANISHES_ON = 4, 4, 2
FIGHTING = ("attack", "shoot", "kills", "wounds", "misses")
CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))


def crew(table: Table) -> list[Figure]:
    return [f for f in table.figures() if f.side != whq.BYSTANDERS and aboard(table, f)]


def navigator(table: Table) -> Figure | None:
    return next((w for w in crew(table) if w.id == table.markers(ql.QUEST).get(NAVIGATOR)), None)


def berth(table: Table, corner: str) -> tuple[str, ...]:
    """The skiff's four squares with this one at the top left, if it could float there."""
    space, water, own = whq.board(table), covered_by(table, "water"), covered_by(table, SKIFF)
    places = space.layout.grid.around(corner, CORNERS)
    clear = all(p in water and (p in own or space.free(p)) for p in places)
    whole = len(places) == len(CORNERS) and space.touching(places[0], places[-1])
    return tuple(places) if clear and whole else ()


def drift(table: Table, skiff: Feature, corner: str, way: Sequence[tuple[int, int]]) -> list[str]:
    """The corners that the skiff can reach from one in a single step."""
    space = whq.board(table)
    near = (p for p in space.layout.grid.around(corner, way) if space.touching(corner, p))
    return [place for place in near if berth(table, place)] if not skiff.state else []


def float_to(table: Table, skiff: Feature, corner: str) -> None:
    seats = dict(zip(skiff.places, berth(table, corner), strict=True))
    passengers = crew(table)
    table.features.put(evolve(skiff, places=tuple(seats.values())))
    for figure in passengers:
        water.set_down(table, figure, [seats[table.place_of(figure)]])


def _launched(table: Table) -> Feature:
    if not (skiff := table.state.features.get(SKIFF)):
        raise Refused("rule", "No skiff is on the water.", table.rule)
    return skiff


def _at_hand(table: Table, figure: Figure) -> Feature:
    if not within_reach(table, figure, (skiff := _launched(table)).places):
        table.refuse(f"{figure} is not next to the skiff.")
    return skiff


@pack.verb("launch", "sewer.item.skiff", ql.PLACE.optional(), step="enter", order=8)
def launch(table: Table, figure: Figure, corner: str | None) -> None:
    """Put the skiff on the water nearby. A square, if named, is its top left corner."""
    item = table.item(figure, SKIFF)
    if not item or SKIFF in table.state.features or not in_sewers(table):
        raise Refused("rule", f"{figure} has no skiff to launch here.", table.rule)
    places: tuple[str, ...] = ()
    if table.mapped:
        corners = [corner] if corner else sorted(covered_by(table, "water"))
        berths = (berth(table, each) for each in corners)
        if not (places := next((b for b in berths if within_reach(table, figure, b)), ())):
            raise Refused("rule", f"There is no 2 by 2 of open water next to {figure}.", table.rule)
    table.take(figure, item)
    details = {"owner": figure.id, "section": whq.section_of(table, figure).id}
    table.features.put(Feature(SKIFF, SKIFF, SKIFF, places, details=details))


@pack.verb("board", "sewer.item.skiff", step="prepare", order=8)
def get_in(table: Table, figure: Figure) -> None:
    """With no positions, get into the skiff. On a map, move onto it."""
    water.must_be_unmapped(table)
    _launched(table)
    if aboard(table, figure) or len(crew(table)) >= BERTHS:
        table.refuse(f"The skiff has no other place for {figure}.")
    table.lose(figure, "swimming")
    table.gain(figure, "aboard")


@pack.verb("navigate", "sewer.item.skiff-navigator", step="enter", order=8)
def navigate(table: Table, figure: Figure) -> None:
    """Take the pole. It changes hands only before either warrior has done anything."""
    old = navigator(table)
    if not aboard(table, figure) or old == figure:
        raise Refused("rule", f"{figure} is not a passenger in the skiff.", table.rule)
    if old and (whq.has_been_busy(table, old) or whq.has_been_busy(table, figure)):
        table.refuse("The Navigator changes at the start of a turn.")
    table.mark(ql.QUEST, NAVIGATOR, figure.id)
    table.say(figure, f"{figure} is the Navigator.")


@pack.veto(ql.Attempt, "sewer.item.skiff-navigator")
def _hands_full(table: Table, figure: Figure, attempt: ql.Attempt) -> str | None:
    busy = attempt.verb in (*FIGHTING, "cast", "use", "force", "search", "push", "calm")
    return f"{figure} can only pole." if busy and navigator(table) == figure else None


def _routes(table: Table, skiff: Feature) -> Routes:
    steps = (*ql.DIRECTIONS.values(), *ql.DIAGONALS)
    return Routes(skiff.places[0], lambda at: drift(table, skiff, at, steps), most=SPEED)


def _polings(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    if (skiff := table.state.features.get(SKIFF)) and navigator(table) == figure:
        if skiff.places:
            yield from ((place,) for place in _routes(table, skiff).costs)
        else:
            yield ()


@pack.verb(
    "pole",
    "sewer.item.skiff",
    ql.PLACE.optional(),
    step="toil",
    offers=_polings,
    order=8,
    where=in_sewers,
)
def pole(table: Table, figure: Figure, corner: str | None) -> None:
    """Move the skiff up to four squares. Name where its top left corner ends."""
    skiff = _launched(table)
    if navigator(table) != figure or not whq.able(table, figure):
        table.refuse("Only the Navigator poles the skiff.", "sewer.item.skiff-navigator")
    if skiff.state:
        raise Refused("rule", "The skiff is tied up.", "sewer.item.skiff-anchor")
    if skiff.places and not _routes(table, skiff).costs.get(corner or ""):
        raise Refused("rule", f"Name a square within {SPEED} of open water.", table.rule)
    if corner:
        float_to(table, skiff, corner)


@pack.verb("tie", "sewer.item.skiff-anchor", step="enter", order=8)
def tie(table: Table, figure: Figure) -> None:
    """Tie the skiff up with a rope, or untie it."""
    if (skiff := _at_hand(table, figure)).state:
        _untie(table, skiff)
    elif rope := table.item(figure, "rope", ql.READY):
        table.turn(figure, rope, ql.SPENT)
        table.features.change(skiff, "tied")
    else:
        raise Refused("rule", f"{figure} has no rope.", table.rule)


def _untie(table: Table, skiff: Feature) -> None:
    table.features.put(evolve(skiff, state=""))
    for warrior in whq.warriors(table):
        if rope := table.item(warrior, "rope", ql.SPENT):
            table.turn(warrior, rope, ql.READY)


@pack.verb("carry", "sewer.item.skiff", step="enter", order=8)
def carry(table: Table, figure: Figure) -> None:
    """Take the empty skiff out of the water."""
    skiff = _at_hand(table, figure)
    if crew(table):
        table.refuse("Someone is still aboard.")
    if skiff.state:
        _untie(table, skiff)
    table.features.remove(skiff)
    table.give(figure, SKIFF)


@pack.on(moments.Entering, "sewer.item.skiff-anchor")
def _is_it_still_there(table: Table, warrior: Figure, entering: moments.Entering) -> None:
    if not (skiff := table.state.features.get(SKIFF)) or skiff.state or crew(table):
        return
    moored = whq.section_at(table, skiff.places[0]).id if skiff.places else skiff.details["section"]
    others = whereabouts.sections_of_the_others(table, warrior)
    returning = entering.section.id == moored and moored not in others
    was_left = returning and whq.visited(table, entering.section)
    if was_left and table.total(None, SKIFF) <= VANISHES_ON:
        table.features.remove(skiff)


@pack.on(ql.QuestEnding, "sewer.item.skiff")
def _take_it_home(table: Table, warrior: Figure, _: ql.QuestEnding) -> None:
    if (skiff := table.state.features.get(SKIFF)) and skiff.details["owner"] == warrior.id:
        table.features.remove(skiff)
        table.give(warrior, SKIFF)
