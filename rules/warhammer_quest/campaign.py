"""Starting and ending an adventure, and quest files."""

from attrs import frozen

from questlog.engine.chance.expressions import check_dice, roll
from questlog.engine.commands import params
from questlog.engine.content.reader import Source
from questlog.engine.geometry.shoving import nearest_free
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
    MONSTERS,
    MOVEMENT,
    QUEST,
    READY,
    SPENT,
    Figure,
    Name,
)
from questlog.projections.state import Document
from questlog.rules.warhammer_quest import deck, exploration, happenings
from questlog.rules.warhammer_quest.body import DOWN, earn, missing
from questlog.rules.warhammer_quest.box import (
    BOX,
    EXPLORATION,
    POWER,
    ROUND,
    SETTING,
    TURN,
    WOUNDS,
    indoors,
    leader,
    pack,
    settings,
    under_way,
    warriors,
)
from questlog.rules.warhammer_quest.components import OBJECTIVE
from questlog.rules.warhammer_quest.gear import belongings
from questlog.rules.warhammer_quest.geometry import board, squares
from questlog.rules.warhammer_quest.moments import Abandoning, QuestBegun, QuestOver
from questlog.rules.warhammer_quest.monsters import end_combat
from questlog.rules.warhammer_quest.movement import going
from questlog.rules.warhammer_quest.party import roll_rerolling_a_one
from questlog.rules.warhammer_quest.spells import INNER
from questlog.rules.warhammer_quest.turns import BLOWS, BUSY, MOVED, by_hand

REWARD, SPECIAL = "_reward", "_special-"
# Effects that last no longer than a fight or an adventure.
BRIEF = ("own-turn", "turn-end", "next-turn-end", "missed-turn", "combat", "escape", "healed")


@frozen
class Quest:
    """`reward` is each survivor's gold. `special` holds words that house rules look for."""

    title: str
    briefing: str = ""
    setting: Name = "dungeon"
    objective: Name = ""
    reward: str = "0"
    special: tuple[Name, ...] = ()


def read_quest(table: Table, document: Document) -> Quest:
    source = Source(document.name, document.text)
    quest = source.read(Quest)
    if quest.setting not in settings(table):
        choices = ", ".join(settings(table))
        text = f"choose among {choices}, or use the rules that supply {quest.setting[:40]!r}."
        source.problem("setting", text, quest.setting)
    if quest.objective not in ("", *(rooms := deck.copies(BOX(table).sections, OBJECTIVE))):
        source.problem(OBJECTIVE, f"choose among {', '.join(rooms)}.", quest.objective)
    check_dice(source, "reward", quest.reward or "?")
    source.check()
    return quest


def must_have_a_party(table: Table) -> None:
    if not warriors(table):
        raise Refused("rule", "No warrior is left to go. `gm join` adds one.", table.rule)


def open_quest(table: Table) -> Quest:
    must_have_a_party(table)
    quest = read_quest(table, put_away(table, "quest"))
    add_seat(table, MONSTERS, "person" if by_hand(table) else "bot")
    table.record(ev.QuestStarted, quest.title, quest.briefing)
    return quest


@pack.step("begin-quest", "whq.setup.deck", lambda table: table.phase(ROUND) == "mustering")
def begin_quest(table: Table) -> None:
    quest = open_quest(table)
    table.mark(QUEST, SETTING, quest.setting)
    table.mark(QUEST, REWARD, quest.reward)
    for word in quest.special:
        table.mark(QUEST, SPECIAL + word, "yes")
    table.record(ev.BoardLaid, "squares" if table.mapped else "", ())
    deck.make_up(table, quest.objective)
    happenings.shuffle_events(table)
    first = exploration.lay_first(table)
    for warrior in sorted(warriors(table), key=lambda w: w.id == leader(table).id):
        if table.mapped:
            _line_up(table, warrior, squares(table, first))
    for warrior in warriors(table):
        if table.items(warrior, "spell") and not table.counter(warrior, INNER):
            with table.citing("whq.power.inner"):
                table.set_counter(warrior, INNER, roll_rerolling_a_one(table, warrior, INNER))
        table.announce(QuestBegun(warrior))
    table.advance(ROUND, "start")


def _line_up(table: Table, warrior: Figure, places: list[str]) -> None:
    wet = going(table, warrior).wet
    free = [place for place in places if board(table).free(place)]
    if not (free := free or nearest_free(board(table), places[0])):
        raise Refused("rule", f"The first section has no room for {warrior}.", "whq.sections")
    table.move(warrior, min(free, key=lambda place: place in wet))


def _is_decided(table: Table) -> bool:
    if not indoors(table):
        return False
    stormed = happenings.STORMED in table.markers(QUEST) and table.phase(ROUND) in (
        EXPLORATION,
        POWER,
    )
    standing = not any(table.effect(warrior, DOWN) for warrior in warriors(table))
    return not warriors(table) or (stormed and standing and not table.figures(MONSTERS))


@pack.step("end-quest", "whq.quest", _is_decided, order=8)
def end_quest(table: Table) -> None:
    if warriors(table):
        finish(table, "won")
        return
    table.announce(Abandoning(leader(table)))
    if not warriors(table):
        finish(table, "lost")


@pack.verb("withdraw", "whq.quest", by=TABLE, step="finish-quest", listed=False)
def withdraw(table: Table) -> None:
    """Give the quest up."""
    for warrior in warriors(table):
        table.action.must_control(warrior)
    if table.figures(MONSTERS):
        table.refuse("The party cannot withdraw with monsters on the board.")
    finish(table, "lost")


@pack.ending("finish-quest")
def finish(table: Table, outcome: str) -> None:
    with table.citing("whq.quest"):
        for hero in heroes(table):
            if hero.status not in ("", AWAY):
                table.place(hero)
        reward = table.markers(QUEST).get(REWARD, "0") if outcome == "won" else "0"
        for warrior in warriors(table):
            earn(table, warrior, roll(table, warrior, "reward", reward))
            table.announce(QuestOver(warrior, outcome))
        table.advance(ROUND, "finish-quest")
        table.end_game(outcome)
        _clear_the_field(table)
        for warrior in warriors(table):
            _come_home(table, warrior)
        for pile in table.state.piles:
            table.decks.clear(pile)
        table.expire(QUEST, "adventure")
        for marker in table.markers(QUEST):
            if marker[0] == "_":
                table.unmark(QUEST, marker)
        _wipe(table, QUEST, "round")


def _wipe(table: Table, owner: str, *also: str) -> None:
    """Zero the bookkeeping counters, but for those that start with two underscores."""
    for name in table.state.counters.get(owner, {}):
        if name in also or (name[0] == "_" and name[:2] != "__"):
            table.set_counter(owner, name, 0)


def _clear_the_field(table: Table) -> None:
    end_combat(table)
    table.space.forget()
    table.expire(QUEST, *BRIEF)
    for figure in table.state.figures.values():
        if HERO not in figure.tags:
            table.remove(figure, GONE)
        elif table.in_play(figure):
            table.advance(TURN, "reset", figure)
            table.expire(figure, *BRIEF)
            for counter in (POWER, MOVEMENT, MOVED, BLOWS, BUSY):
                table.set_counter(figure, counter, 0)


def _come_home(table: Table, warrior: Figure) -> None:
    table.expire(warrior, "adventure")
    table.add(warrior, WOUNDS, missing(table, warrior))
    _wipe(table, warrior.id, INNER)
    for marker in table.markers(warrior):
        if marker[0] == "_":
            table.unmark(warrior, marker)
    for item in belongings(table, warrior):
        if "spoils" in table.tags(item.name):
            table.take(warrior, item)
        elif item.state == SPENT:
            table.turn(warrior, item, READY)


def start_battle(table: Table) -> None:
    """Break a journey for a fight, which the caller has set up and must end."""
    table.advance(ROUND, "start")


def end_battle(table: Table) -> None:
    table.advance(ROUND, "end-battle")
    _clear_the_field(table)
    table.set_counter(QUEST, "round", 0)
    for warrior in warriors(table):
        table.set_counter(warrior, WOUNDS, max(1, table.counter(warrior, WOUNDS)))


QUEST_NAME = Param("QUEST", params.WORD.read, lambda table, _: table.book.samples("quest"))


@pack.verb("quest", "whq.quest", QUEST_NAME, by=GM, step="next-quest")
def next_quest(table: Table, name: str) -> None:
    """After a quest, name the next: a sample or a file. The party takes to the road."""
    must_have_a_party(table)
    read_quest(table, load(table, "quest", name))
    table.end_game("")
    table.record(ev.BoardLaid, "", ())
    table.advance(ROUND, "next-quest")


@pack.veto(Mustering, "whq.quest")
def _between_quests(table: Table, hero: Figure, _: Mustering) -> str | None:
    return "Warriors join and leave between quests." if under_way(table) else None
