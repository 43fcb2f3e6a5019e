"""Starting and ending a quest, and the Journey to the next."""

from collections import Counter

from questlog.engine import api as ql
from questlog.engine.api import Figure, Table, bestiary, campaign, life, turns
from questlog.engine.geometry.areas import lay_map
from questlog.projections.geometry.areas import links
from questlog.rules.sword_sorcery import conditions, enemies, gear, moments, powers, souls, terms
from questlog.rules.sword_sorcery.components import BOX
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.phases import ROUND
from questlog.rules.sword_sorcery.quest import Quest, lay, map_of, read_quest
from questlog.rules.sword_sorcery.terms import EVENTS, SEQUEL, STAMINA_TARGET, TREASURE


def _set_up(table: Table, quest: Quest) -> None:
    _sweep(table)
    table.set_counter(ql.QUEST, terms.ACT, quest.act)
    table.set_counter(ql.QUEST, terms.LAST_ROUND, quest.rounds)
    table.set_counter(ql.QUEST, STAMINA_TARGET, quest.stamina_target)
    table.add(terms.PARTY, terms.SOULS, quest.soul_points)
    if quest.standalone:
        table.mark(ql.QUEST, terms.STANDALONE, "yes")
    if quest.enemies:
        table.mark(ql.QUEST, terms.GOAL, "kill")
    if quest.next:
        table.mark(ql.QUEST, SEQUEL, quest.next)
    for ghost in souls.ghosts(table):
        table.place(ghost)
    if table.mapped:
        lay_map(table, map_of(quest, ql.Source(quest.title, "")))
        for piece in quest.pieces:
            lay(table, piece)
        for hero in ql.party(table):
            table.move(hero, quest.start)
    if quest.decks:
        _shuffle_decks(table)
    _post_enemies(table, quest)


def _shuffle_decks(table: Table) -> None:
    table.announce(shuffling := moments.Shuffling(ql.party(table)[0], [BOX(table)]))
    treasure = Counter(name for each in shuffling.sets for name in each.treasure)
    held = Counter(item.name for hero in ql.heroes(table) for item in table.items(hero))
    table.decks.shuffle_in(TREASURE, (treasure - held).elements())
    table.decks.shuffle_in(EVENTS, (name for each in shuffling.sets for name in each.events))


def _post_enemies(table: Table, quest: Quest) -> None:
    for n, enemy in enumerate(quest.enemies, 1):
        if table.mapped:
            enemies.post(table, enemy.kind, enemy.areas[0], f"lurker-{n}")
        else:
            bestiary.summon(table, enemy.kind)
    enemies.wake_lurkers(table)


@pack.on(ql.Overruled, "ss.area")
def doors_may_have_opened(table: Table, figure: Figure, _: ql.Overruled) -> None:
    if turns.in_a_quest(table):
        enemies.wake_lurkers(table)


def _rest(table: Table, hero: Figure) -> None:
    with table.citing("ss.condition.reset"):
        conditions.clear_passing(table, hero)
        powers.cool_down(table, hero, 99)
        powers.refresh(table, hero)
        if not table.prevented(ql.Recovering(hero, terms.WOUNDS)):
            life.heal(table, hero)
            conditions.cure(table, hero)


@pack.after(ROUND, "win", rule="ss.round", order=1)
def on_to_the_sequel(table: Table) -> None:
    if sequel := table.markers(ql.QUEST).get(SEQUEL):
        campaign.next_quest(table, sequel)


@pack.before(ROUND, "next-quest", rule="ss.round")
def _sweep(table: Table) -> None:
    """Put away the decks, and all that lies on the map."""
    for owner in (ql.QUEST, gear.GROUND, *links(table.state)):
        for marker in table.markers(owner):
            table.unmark(owner, marker)
        for item in table.items(owner):
            table.take(owner, item)
    table.lose(ql.QUEST, "night")
    table.set_counter(ql.QUEST, STAMINA_TARGET, 0)
    for pile in (TREASURE, EVENTS):
        if pile in table.state.piles:
            table.decks.clear(pile)


def _take_the_road(table: Table, quest: Quest) -> None:
    table.say(None, "The party is on the road. `depart` begins the next quest.")


@pack.before(ROUND, "depart", rule="ss.round", order=1)
def hardships_of_the_way(table: Table) -> None:
    if not (document := table.state.documents.get("quest")):  # A player's view does not hold it.
        return
    quest = read_quest(table, document)
    if quest.journey and quest.stamina_target:
        table.set_counter(ql.QUEST, STAMINA_TARGET, quest.stamina_target)
    for word in quest.journey:
        for hero in ql.party(table):
            conditions.inflict(table, hero, word)


pack.use(
    ql.Campaign(
        ROUND,
        "ss.round",
        read_quest,
        _set_up,
        named=_take_the_road,
        rest=_rest,
        automatic=lambda table: False,  # A script runs the enemies, and no bot.
    )
)
