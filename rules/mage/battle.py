"""Reinforcements, the count that decides a battle, and clearing the field for the next."""

from questlog.engine.commands import params
from questlog.engine.geometry import waypoints
from questlog.engine.table import Table
from questlog.engine.tabletop.heroes import heroes
from questlog.events.errors import Refused
from questlog.events.parts import AWAY, GM, GONE, Figure
from questlog.projections.geometry.shapes import Point, place
from questlog.rules.mage import party, troops
from questlog.rules.mage.armies import Entry
from questlog.rules.mage.battlefield import FOES, FRIENDS
from questlog.rules.mage.castings import CASTINGS
from questlog.rules.mage.components import COMPONENTS
from questlog.rules.mage.deployment import reinforce
from questlog.rules.mage.moments import Spawned
from questlog.rules.mage.pack import pack
from questlog.rules.mage.phases import BATTLE, DECK, Battle, battle_is_decided
from questlog.rules.mage.victory import strength_standing


@pack.on(Spawned, "mage.base.unit", order=-10)
def take_the_field(table: Table, figure: Figure, _: Spawned) -> None:
    troops.fit_out(table, figure)
    if there := table.place_of(figure):  # `gm place` cannot know the size of the base.
        table.space.must_be_free(there, figure)


@pack.verb(
    "enlist",
    "core.override",
    params.any_name("NAME"),
    params.one_of("troop", lambda table, _: COMPONENTS(table).troops),
    params.one_of("side", ("friend", "foe")),
    params.any_name("NAME").optional("formation"),
    waypoints.POINT.optional(),
    by=GM,
    step="intervene",
)
def enlist(
    table: Table, name: str, kind: str, whose: str, formation: str | None, at: Point | None
) -> None:
    """Bring a unit or individual into the battle. Its card joins the deck next turn."""
    entry = Entry(kind, name.replace("-", " ").capitalize(), formation=formation or "")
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
    for hero in heroes(table):
        if hero.status == "defected":
            table.remove(hero, GONE)
        elif hero.status == AWAY:  # He may have gone since the battle, with his wounds.
            party.rest(table, hero)
