"""Reinforcements, the count that decides a battle, and clearing the field for the next."""

from questlog.engine import api as ql
from questlog.engine.api import Figure, Refused, Table, bestiary
from questlog.engine.geometry.api import Point, place, point, waypoints
from questlog.rules.mage import aiming, armies, moments, party, troops
from questlog.rules.mage.battlefield import FOES, FRIENDS, strength_standing
from questlog.rules.mage.castings import CASTINGS
from questlog.rules.mage.deployment import reinforce, room_near
from questlog.rules.mage.pack import pack
from questlog.rules.mage.phases import BATTLE, DECK, Battle, battle_is_decided
from questlog.rules.mage.weather import spots


@pack.on(ql.Spawned, "mage.base.unit", order=-10)
def take_the_field(table: Table, figure: Figure, _: ql.Spawned) -> None:
    troops.fit_out(table, figure)
    if there := table.place_of(figure):  # `gm place` cannot know the size of the base.
        table.space.must_be_free(there, figure)


@pack.on(ql.TurnStarted, "mage.base.spotting")
@pack.on(moments.Moved, "mage.base.spotting")
def spot_the_hidden(table: Table, figure: Figure, _: ql.Moment) -> None:
    for hidden in bestiary.lurkers(table) if table.mapped else ():
        is_a_foe = hidden.details.get("side", FOES) != figure.side
        if is_a_foe and table.in_play(figure) and spots(table, figure, point(hidden.places[0])):
            bestiary.emerge(table, hidden, room_near(table, hidden.label, hidden.places[0]))


@pack.verb(
    "enlist",
    ql.OVERRIDE,
    ql.any_name("NAME"),
    ql.one_of("troop", lambda table, _: bestiary.kinds(table)),
    ql.one_of("side", ("friend", "foe")),
    ql.any_name("NAME", lambda table, _: aiming.formations(table).values()).optional("formation"),
    waypoints.POINT.optional(),
    by=ql.GM,
    step="intervene",
)
def enlist(
    table: Table, name: str, kind: str, whose: str, formation: str | None, at: Point | None
) -> None:
    """Bring a unit or individual into the battle. Its card joins the deck next turn."""
    entry = armies.Entry(kind, troops.shown(name), formation=formation or "")
    if problem := entry.bad_name(table):
        raise Refused("malformed", problem, "core.content")
    if table.mapped and not at:
        raise Refused("malformed", "Give one point to bring it on at, such as 12,8.5.")
    near = place(at) if at else ""
    reinforce(table, entry, FRIENDS if whose == "friend" else FOES, near)


@pack.before(BATTLE, "win", "lose", rule="mage.base.victory")
def count_the_armies(table: Table) -> None:
    if battle_is_decided(table):
        ours, theirs = strength_standing(table, FRIENDS), strength_standing(table, FOES)
        table.say(None, f"Strength still standing: {ours} against {theirs}.")


@pack.leaving(BATTLE, Battle.OVER, rule="mage.base.victory")
def clear_the_field(table: Table) -> None:
    for effect in table.effects(CASTINGS):
        table.lose(CASTINGS, effect.name)
    table.decks.clear(DECK)
    for hero in ql.heroes(table):
        if hero.status == "defected":
            table.remove(hero, ql.GONE)
        elif hero.status == ql.AWAY:  # He may have gone since the battle, with his wounds.
            party.rest(table, hero)
