"""Starting and ending a quest, and the time in town before the next."""

from attrs import evolve

from questlog.engine.commands import params
from questlog.engine.commands.params import PLACE
from questlog.engine.geometry.layout import distance
from questlog.engine.rulebook.verbs import TABLE, Param
from questlog.engine.table import Table
from questlog.engine.table.figures import add_seat
from questlog.engine.tabletop.documents import load, put_away
from questlog.engine.tabletop.heroes import heroes
from questlog.engine.tabletop.moments import Mustering
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import (
    AWAY,
    GM,
    GONE,
    HERO,
    HEROES,
    MONSTERS,
    MOVEMENT,
    QUEST,
    READY,
    Feature,
    Figure,
)
from questlog.rules.heroquest import book, pieces, rock, sight, treasure
from questlog.rules.heroquest.body import heal
from questlog.rules.heroquest.box import ROUND, TURN, board, pack
from questlog.rules.heroquest.edition import EDITION, UK, edition_name, follow_quest
from questlog.rules.heroquest.moments import Departing, QuestBegun, QuestOver, Recovering
from questlog.rules.heroquest.monsters import GOAL, PROGRESS
from questlog.rules.heroquest.plan import Quest
from questlog.rules.heroquest.quest import read_quest

ESCAPED = "escaped"


def _party(table: Table) -> list[Figure]:
    return [figure for figure in table.figures(HEROES) if HERO in figure.tags]


def under_way(table: Table) -> bool:
    return table.phase(ROUND) in (HEROES, MONSTERS)


def _playable(table: Table, quest: Quest) -> Quest:
    if not table.mapped and not quest.book:
        reason = f'"{quest.title}" is played on a map.'
        raise Refused("rule", f'{reason} With no positions, use "printed".', "core.positions")
    return quest


def _must_have_a_party(table: Table) -> None:
    if not _party(table):
        raise Refused("rule", "No hero is left to go. `gm join` adds one.", table.rule)


@pack.step("begin-quest", "hq.quest.end", lambda table: table.phase(ROUND) == "mustering")
def begin_quest(table: Table) -> None:
    quest = _playable(table, read_quest(table, put_away(table, "quest")))
    add_seat(table, MONSTERS, "bot" if table.mapped else "person")
    table.record(ev.QuestStarted, quest.title, quest.briefing)
    follow_quest(table, quest.edition)
    if edition_name(table) != UK:
        with table.citing("hq.edition"):
            table.tell(None, "The US edition is played.")
    with table.secretly(), table.citing("core.content"):
        for note in quest.notes:
            table.tell(None, note)
    if quest.book:
        table.mark(QUEST, book.MARKER, "open")
    if quest.wandering:
        treasure.name_wanderer(table, quest.wandering)
    if table.mapped:
        with table.citing("hq.board"):
            rock.lay_board(table, quest.board, quest.printed or quest.board)
        for feature in quest.features:
            table.features.put(feature)
        _line_up(
            table, table.state.features.get("stairway") or table.features.put(_ask_stairway(table))
        )
    if _goals_left(table):
        table.mark(QUEST, PROGRESS, "open")
    treasure.shuffle_deck(table)
    table.set_counter(QUEST, "round", 1)
    table.advance(ROUND, "start")
    for hero in _party(table):
        table.announce(QuestBegun(hero))


def _ask_stairway(table: Table) -> Feature:
    text = "Where is the stairway? Give its top left square."
    return _stairway(table, table.ask_text(QUEST, "stairway", text, ["b2"]))


def _stairway(table: Table, corner: str) -> Feature:
    try:
        return pieces.stairway(board(table).layout.grid, corner)
    except pieces.Misplaced as problem:
        raise Refused("rule", f"The stairway does not fit: {problem}", "hq.board") from None


def _line_up(table: Table, stairway: Feature) -> None:
    """Heroes who do not fit on the stairway stand as near to it as they can."""
    rock.chart(table, stairway.places)
    for hero in _party(table):
        spots = ((stair, sight.nearest_free(table, stair)) for stair in stairway.places)
        free = [pair for pair in spots if pair[1]]
        if not (free := free or [(stairway.places[0], p) for p in _empty_squares(table)]):
            raise Refused("rule", f"There is no room for {hero} on the board.", "hq.board")
        table.move(hero, min(free, key=lambda pair: distance(*pair))[1])
        sight.look(table, hero)


def _empty_squares(table: Table) -> list[str]:
    used = {place for feature in table.state.features.values() for place in feature.places}
    free = (p for p in board(table).layout.grid.area if p not in used and board(table).free(p))
    return [place for place in free if not rock.is_rock(table, place)]


@pack.verb("start", "core.override", PLACE, by=GM, step="finish-quest")
def start(table: Table, place: str) -> None:
    """Make a square the way in and out, and line the heroes up there."""
    if not table.mapped:
        raise Refused("rule", "With no positions, there is no square to name.", "core.positions")
    if rock.is_rock(table, place):
        raise Refused("rule", f"{place} is solid rock.", "hq.board")
    if (old := table.state.features.get("stairway")) and old.label == "stairway":
        table.features.put(evolve(old, id=f"stairway-{old.places[0]}", kind="scenery"))
    stairs = [f for f in table.state.features.values() if f.label == "stairway"]
    there = next((f for f in stairs if place in f.places), None)
    if there:
        table.features.remove(there)
    label, places = ("stairway", there.places) if there else ("start", (place,))
    _line_up(table, table.features.put(Feature("stairway", "stairway", label, places)))


def _goals_left(table: Table) -> bool:
    if table.inputs.rehearsal:  # A player's view lacks the goals that are still hidden.
        return True
    hidden = table.features.of("monster", "treasure", hidden=True)
    return any(GOAL in feature.details["tags"].split() for feature in hidden) or any(
        GOAL in monster.tags for monster in table.figures(MONSTERS)
    )


def _goal_is(table: Table, state: str) -> bool:
    return table.markers(QUEST).get(PROGRESS) == state and under_way(table)


@pack.step("goal", "hq.quest.end", lambda t: _goal_is(t, "open") and not _goals_left(t))
@pack.verb("goal", "core.override", by=GM, step="finish-quest")
def meet_goal(table: Table) -> None:
    """Declare the goal met, so that the heroes can leave by the stairway."""
    table.mark(QUEST, PROGRESS, "met")
    table.say(None, "The goal is met. Back to the stairway!")


def _on_the_way_out(table: Table) -> Figure | None:
    stairway = table.state.features.get("stairway")
    if not stairway or not _goal_is(table, "met"):
        return None
    return next((f for f in table.figures(HEROES) if table.place_of(f) in stairway.places), None)


@pack.step("leave", "hq.quest.end", _on_the_way_out)
def leave(table: Table, hero: Figure) -> None:
    table.remove(hero, ESCAPED)


@pack.step("end-quest", "hq.quest.end", lambda table: under_way(table) and not _party(table))
def nobody_is_left(table: Table) -> None:
    finish(table, "won" if any(hero.status == ESCAPED for hero in heroes(table)) else "lost")


@pack.ending("finish-quest")
def finish(table: Table, outcome: str) -> None:
    with table.citing("hq.quest.end"):
        table.advance(ROUND, "finish-quest")
        table.end_game(outcome)
        table.space.forget()
        for figure in table.state.figures.values():
            if HERO not in figure.tags:
                table.remove(figure, GONE)
        for hero in heroes(table):
            if hero.status != AWAY:
                table.advance(TURN, "reset", hero)
                _come_home(table, hero if table.in_play(hero) else table.place(hero))
        table.expire(QUEST, "quest-end")
        table.lose(QUEST, treasure.WANDERING)
        for marker in table.markers(QUEST):
            if marker != EDITION:  # The sheets stay as they are until the next quest is named.
                table.unmark(QUEST, marker)


def _come_home(table: Table, hero: Figure) -> None:
    for effect in table.effects(hero):
        if effect.until:
            table.lose(hero, effect.name)
    for counter in (MOVEMENT, "_moved"):
        table.set_counter(hero, counter, 0)
    for counter in ("body", "mind"):
        recover(table, hero, counter)
    for spell in table.items(hero, "spell"):
        table.turn(hero, spell, READY)
    table.announce(QuestOver(hero))


def recover(table: Table, hero: Figure, counter: str) -> None:
    missing = hero.profile[counter] - table.counter(hero, counter)
    if missing > 0 and not table.prevented(Recovering(hero, counter)):
        heal(table, hero, missing, counter)


QUEST_NAME = Param("QUEST", params.WORD.read, lambda table, _: table.book.samples("quest"))


@pack.verb("quest", "hq.quest.end", QUEST_NAME, by=GM, step="next-quest")
def next_quest(table: Table, name: str) -> None:
    """After a quest, name the next: a sample, a file or `printed`. The party goes to town."""
    _must_have_a_party(table)
    follow_quest(table, _playable(table, read_quest(table, load(table, "quest", name))).edition)
    table.end_game("")
    table.record(ev.BoardLaid, "", ())
    table.advance(ROUND, "next-quest")


@pack.verb("depart", "hq.quest.end", by=TABLE, step="depart")
def depart(table: Table) -> None:
    """Leave town for the next quest."""
    _must_have_a_party(table)
    for hero in _party(table):
        table.announce(Departing(hero))
    table.advance(ROUND, "depart")


@pack.veto(Mustering, "hq.quest.end")
def between_quests(table: Table, hero: Figure, _: Mustering) -> str | None:
    return "Heroes join and leave between quests." if under_way(table) else None
