"""Rules that only the US edition has, and that need no more than a moment to hook into."""

from questlog.engine import api as ql
from questlog.engine.api import Change, Figure, Query, Table, life, turns
from questlog.rules.heroquest import components, gear, geometry, moments, spells
from questlog.rules.heroquest.edition import edition
from questlog.rules.heroquest.pack import pack
from questlog.rules.heroquest.phases import TURN

NOTHING = "nothing"
ACTION = "action"  # In the tally of a turn, which outlasts the turn's phases.


@pack.after(TURN, "act", "attack", rule="hq.turn.actions")
def count_the_action(table: Table, figure: Figure) -> None:
    if figure.side == ql.HEROES and edition(table).last_gasp:
        turns.spend(table, figure, ACTION)


@pack.on(ql.Felled, "hq.death.save")
def last_gasp(table: Table, hero: Figure, _: ql.Felled) -> None:
    kinds = ("potion",) if turns.spent(table, hero, ACTION) else ("potion", "spell")
    held = (item for kind in kinds for item in table.items(hero, kind, ql.READY))
    cures = {item.name: item for item in held if gear.heals(table, item.name)}
    if not edition(table).last_gasp or not cures:
        return
    text = f"{hero} has no Body left. What does {hero} use?"
    if (name := table.choose(hero, "last-gasp", text, [*cures, NOTHING])) == NOTHING:
        return
    if cures[name].kind == "potion":
        gear.drink(table, hero, name)
        return
    table.turn(hero, cures[name], ql.SPENT)
    if table.allows(TURN, "act", hero):
        table.advance(TURN, "act", hero)
    else:
        turns.spend(table, hero, ACTION)
    spells.take_effect(table, hero, name, hero)


@pack.on(moments.MoveEnded, "hq.spell.pass-through-rock", having="passing-rock")
def lost_in_rock(table: Table, figure: Figure, _: moments.MoveEnded) -> None:
    if not edition(table).deadly_rock:
        return
    if not table.mapped:
        table.remind(figure, f"{figure} is lost if the move ends in solid rock.")
    elif geometry.board(table).layout.grid.area.get(table.place_of(figure)) == components.ROCK:
        table.say(figure, f"{figure} is lost in solid rock.")
        life.kill(table, figure, cause="solid-rock")


@pack.modifier("attack defend", "hq.trap.pit", having="in-pit")
def fewest_dice(table: Table, figure: Figure, _: Query) -> Change | None:
    least = edition(table).fewest_dice_in_a_pit
    return Change("at-least", least) if least else None
