"""Setting a quest up, meeting its goal, and coming home."""

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Feature, Figure, Refused, Table, life, stating
from questlog.rules.heroquest import book, goal, pieces, plan, quest_file, rock, sight, treasure
from questlog.rules.heroquest.edition import EDITION, UK, edition_name, follow_quest
from questlog.rules.heroquest.geometry import board
from questlog.rules.heroquest.pack import pack
from questlog.rules.heroquest.phases import ROUND


def _read(table: Table, document: ql.Document) -> plan.Quest:
    quest = quest_file.read_quest(table, document)
    if not table.mapped and not quest.book:
        reason = f'"{quest.title}" is played on a map.'
        raise Refused("rule", f'{reason} With no positions, use "printed".', "core.positions")
    return quest


def _follow_edition(table: Table, quest: plan.Quest) -> None:
    follow_quest(table, quest.edition)


def _set_up(table: Table, quest: plan.Quest) -> None:
    follow_quest(table, quest.edition)
    if edition_name(table) != UK:
        with table.citing("hq.edition"):
            table.tell(None, "The US edition is played.")
    with table.secretly(), table.citing("core.content"):
        for note in quest.notes:
            table.tell(None, note)
    if quest.book and table.mapped:
        table.mark(ql.QUEST, book.MARKER, "open")
    for kind in quest.kinds:
        stating.state(table, kind)
    if quest.wandering:
        treasure.name_wanderers(table, quest.wandering)
    if table.mapped:
        with table.citing("hq.board"):
            rock.lay_board(table, quest.board, quest.printed or quest.board)
        for feature in quest.features:
            table.features.put(feature)
        stairway = table.state.features.get("stairway") or table.features.put(_ask_stairway(table))
        _line_up(table, stairway)
    if goal.goals_left(table):
        table.mark(ql.QUEST, goal.PROGRESS, goal.OPEN)
    treasure.shuffle_deck(table)


def _ask_stairway(table: Table) -> Feature:
    text = "Where is the stairway? Give its top left square."
    corner = table.ask_text(ql.QUEST, "stairway", text, ["b2"])
    with book.fitting("stairway"):
        return pieces.stairway(board(table).layout.grid, corner)


def _line_up(table: Table, stairway: Feature) -> None:
    """Heroes who do not fit on the stairway stand as near to it as they can."""
    rock.chart(table, stairway.places)
    for hero in ql.party(table):
        spots = ((stair, sight.nearest_free(table, stair)) for stair in stairway.places)
        free = [pair for pair in spots if pair[1]]
        if not (free := free or [(stairway.places[0], p) for p in _empty_squares(table)]):
            raise Refused("rule", f"There is no room for {hero} on the board.", "hq.board")
        table.move(hero, min(free, key=lambda pair: ql.distance(*pair))[1])
        sight.look(table, hero)


def _empty_squares(table: Table) -> list[str]:
    used = {place for feature in table.state.features.values() for place in feature.places}
    free = (p for p in board(table).layout.grid.area if p not in used and board(table).free(p))
    return [place for place in free if not rock.is_rock(table, place)]


@pack.verb("start", ql.OVERRIDE, ql.PLACE, by=ql.GM, step="intervene")
def start(table: Table, place: str) -> None:
    """Make a square the way in and out, and line the heroes up there."""
    table.must_be_mapped("there is no square to name")
    if rock.is_rock(table, place):
        raise Refused("rule", f"{place} is solid rock.", "hq.board")
    if (old := table.state.features.get("stairway")) and old.label == "stairway":
        table.features.put(evolve(old, id=f"stairway-{old.places[0]}", kind="scenery"))
    stairs = [f for f in table.state.features.values() if f.label == "stairway"]
    there = next((f for f in stairs if place in f.places), None)
    if there:
        table.features.remove(there)
    new = there or Feature("", "", "start", (place,))
    new = evolve(new, id="stairway", kind="stairway", audience=ql.EVERYONE)
    _line_up(table, table.features.put(new))


@pack.verb("goal", ql.OVERRIDE, by=ql.GM, step="goal")
def declare_goal_met(table: Table) -> None:
    """Declare the goal met, so that the heroes can leave by the stairway."""


@pack.after(ROUND, "goal", rule="hq.quest.end")
def meet_goal(table: Table) -> None:
    table.mark(ql.QUEST, goal.PROGRESS, goal.MET)
    table.say(None, "The goal is met. Back to the stairway!")


@pack.after(ROUND, "leave", rule="hq.quest.end")
def leave(table: Table) -> None:
    for hero in goal.on_the_way_out(table):
        table.remove(hero, goal.ESCAPED)


def _rest(table: Table, hero: Figure) -> None:
    for effect in table.effects(hero):
        if effect.until:
            table.lose(hero, effect.name)
    table.set_counter(hero, ql.MOVEMENT, 0)  # A hero may have left in mid-move.
    for counter in ("body", "mind"):
        life.recover(table, hero, counter)
    for spell in table.items(hero, "spell"):
        table.turn(hero, spell, ql.READY)


@pack.after(ROUND, "win", "lose", rule="hq.quest.end", order=1)  # Once the heroes are home.
def forget_the_quest(table: Table) -> None:
    table.lose(ql.QUEST, treasure.WANDERING)
    for marker in table.markers(ql.QUEST):
        if marker != EDITION:  # The sheets stay as they are until the next quest is named.
            table.unmark(ql.QUEST, marker)


pack.use(ql.Campaign(ROUND, "hq.quest.end", _read, _set_up, named=_follow_edition, rest=_rest))
