"""Starting and ending a quest, and the Journey to the next."""

from collections import Counter

from questlog.engine.commands import params
from questlog.engine.geometry.areas import lay_map
from questlog.engine.rulebook.verbs import TABLE, Param
from questlog.engine.table import Table
from questlog.engine.table.figures import add_seat
from questlog.engine.tabletop.documents import load, put_away
from questlog.engine.tabletop.heroes import heroes
from questlog.engine.tabletop.moments import Joined, Mustering, Overruled
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import GM, GONE, HERO, QUEST, Feature, Figure
from questlog.projections.render.areas import links
from questlog.rules.sword_sorcery import body, enemies, gear, powers, rounds
from questlog.rules.sword_sorcery.actions import TREASURE
from questlog.rules.sword_sorcery.box import (
    BOX,
    ENEMIES,
    EVENT,
    PARTY,
    ROUND,
    SOULS,
    TURN,
    ghosts,
    on_journey,
    pack,
    party,
    under_way,
)
from questlog.rules.sword_sorcery.moments import (
    QuestBegun,
    QuestOver,
    Recovering,
    Shuffling,
)
from questlog.rules.sword_sorcery.quest import Quest, lay, read_quest
from questlog.rules.sword_sorcery.turns import in_phase

LAST_ROUND, ACT, STAMINA_TARGET = "last-round", "act", "stamina-target"
STANDALONE, _GOAL, _NEXT = "_standalone", "_goal", "_next"  # Markers of the quest.


@pack.step("begin-quest", "ss.round", lambda table: table.phase(ROUND) == "mustering")
def begin_quest(table: Table) -> None:
    quest, linked = read_quest(table, put_away(table, "quest"))
    _must_have_a_party(table)
    add_seat(table, ENEMIES)
    table.record(ev.QuestStarted, quest.title, quest.briefing)
    _sweep(table)
    for counter, value in (("round", 0), (ACT, quest.act), (LAST_ROUND, quest.rounds)):
        table.set_counter(QUEST, counter, value)
    table.add(QUEST, STAMINA_TARGET, quest.stamina_target)
    table.add(PARTY, SOULS, quest.soul_points)
    notes = {STANDALONE: "yes" * quest.standalone, _GOAL: "kill" * bool(quest.enemies)}
    for marker, side in (*notes.items(), (_NEXT, quest.next)):
        if side:
            table.mark(QUEST, marker, side)
    for ghost in ghosts(table):
        table.place(ghost)
    if table.mapped:
        lay_map(table, linked)
        for piece in quest.pieces:
            lay(table, piece)
        for hero in party(table):
            table.move(hero, quest.start)
    if quest.decks:
        _shuffle_decks(table)
    for hero in party(table):
        table.announce(QuestBegun(hero))
    _post_enemies(table, quest)
    rounds.time_phase(table)


def _shuffle_decks(table: Table) -> None:
    table.announce(shuffling := Shuffling(party(table)[0], [BOX(table)]))
    treasure = Counter(name for each in shuffling.sets for name in each.treasure)
    held = Counter(item.name for hero in heroes(table) for item in table.items(hero))
    table.decks.shuffle_in(TREASURE, (treasure - held).elements())
    table.decks.shuffle_in(rounds.EVENTS, (name for each in shuffling.sets for name in each.events))


def _post_enemies(table: Table, quest: Quest) -> None:
    for n, enemy in enumerate(quest.enemies, 1):
        if table.mapped:
            table.features.put(
                Feature(f"lurker-{n}", enemies.LURKER, enemy.kind, enemy.areas, audience=GM)
            )
        else:
            enemies.spawn(table, enemy.kind)
    enemies.wake_lurkers(table)


@pack.on(Overruled, "ss.area")
def doors_may_have_opened(table: Table, figure: Figure, _: Overruled) -> None:
    if under_way(table):
        enemies.wake_lurkers(table)


def _outcome(table: Table) -> str:
    """The party's death ends a quest at once, and so does its last enemy's."""
    if not under_way(table):
        return ""
    if not party(table):
        return "lost"
    foes = table.figures(ENEMIES) or table.features.of(enemies.LURKER, hidden=True)
    if _GOAL in table.markers(QUEST) and not foes:
        return "won"
    late = table.counter(QUEST, "round") == table.counter(QUEST, LAST_ROUND)
    return "lost" if late and table.phase(ROUND) == EVENT else ""


@pack.step("end-quest", "ss.round", lambda table: bool(_outcome(table)), order=5)
def decide(table: Table) -> None:
    finish(table, _outcome(table))


@pack.ending("finish-quest")
def finish(table: Table, outcome: str) -> None:
    sequel = table.markers(QUEST).get(_NEXT)
    table.advance(ROUND, "finish-quest")
    table.end_game(outcome)
    rounds.reset_turns(table)
    for figure in table.state.figures.values():
        if HERO not in figure.tags:
            table.remove(figure, GONE)
    with table.citing("ss.condition.reset"):
        for ghost in ghosts(table):
            table.place(ghost)
        for hero in party(table):
            body.clear_passing(table, hero)
            powers.cool_down(table, hero, 99)
            powers.refresh(table, hero)
            if not table.prevented(Recovering(hero)):
                body.heal(table, hero)
                body.cure(table, hero)
            table.announce(QuestOver(hero))
    if sequel and outcome == "won":
        next_quest(table, sequel)


def _sweep(table: Table) -> None:
    """Put the map away, with all that lies on it."""
    for owner in (QUEST, gear.GROUND, *links(table.state)):
        for marker in table.markers(owner):
            table.unmark(owner, marker)
        for item in table.items(owner):
            table.take(owner, item)
    table.lose(QUEST, "night")
    table.set_counter(QUEST, STAMINA_TARGET, 0)
    for pile in (TREASURE, rounds.EVENTS):
        if pile in table.state.piles:
            table.decks.clear(pile)
    if table.state.geometry:
        table.record(ev.BoardLaid, "", ())


def _must_have_a_party(table: Table) -> None:
    if not party(table) and not ghosts(table):
        raise Refused("rule", "No hero is left to go. `gm join` adds one.", table.rule)


QUEST_NAME = Param("QUEST", params.WORD.read, lambda table, _: table.book.samples("quest"))


@pack.verb("quest", "ss.round", QUEST_NAME, by=GM, step="next-quest")
def next_quest(table: Table, name: str) -> None:
    """After a quest, name the next: a sample or a file. The Journey there begins."""
    _must_have_a_party(table)
    read_quest(table, load(table, "quest", name))
    table.end_game("")
    _sweep(table)
    table.advance(ROUND, "next-quest")
    table.say(None, "The party is on the road. `depart` begins the next quest.")
    for hero in party(table):
        take_the_road(table, hero, Joined(hero))


@pack.on(Joined, "ss.round")
def take_the_road(table: Table, hero: Figure, _: Joined) -> None:
    if on_journey(table) and table.phase(TURN, hero) == "waiting":
        table.advance(TURN, "offer", hero)


def _all_are_ready_to_go(table: Table) -> bool:
    return on_journey(table) and bool(party(table)) and not in_phase(table, "ready")


@pack.step("depart", "ss.round", _all_are_ready_to_go)
@pack.verb("depart", "ss.round", by=TABLE, step="depart")
def depart(table: Table) -> None:
    """Finish the Journey, and begin the quest."""
    _must_have_a_party(table)
    if document := table.state.documents.get("quest"):  # A player's view does not hold it.
        quest, _ = read_quest(table, document)
        if quest.journey and quest.stamina_target:
            table.set_counter(QUEST, STAMINA_TARGET, quest.stamina_target)
        for word in quest.journey:
            for hero in party(table):
                body.inflict(table, hero, word)
    table.advance(ROUND, "depart")


@pack.veto(Mustering, "ss.round")
def between_quests(table: Table, hero: Figure, _: Mustering) -> str | None:
    return "Heroes join and leave between quests." if under_way(table) else None
