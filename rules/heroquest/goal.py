"""How near the quest is to its goal, and who is on the way out."""

from questlog.engine.api import HEROES, MONSTERS, QUEST, Figure, Table, heroes, party

GOAL = "goal"  # The tag of a monster or a treasure that the quest is about.
PROGRESS = "_goal"  # The quest's marker, if it has a goal.
OPEN, MET = "open", "met"
ESCAPED = "escaped"  # The status of a figure that has left by the stairway.


def progress(table: Table) -> str:
    return table.markers(QUEST).get(PROGRESS, "")


def goals_left(table: Table) -> bool:
    if table.inputs.rehearsal:  # A player's view lacks the goals that are still hidden.
        return True
    if any(GOAL in monster.tags for monster in table.figures(MONSTERS)):
        return True
    hidden = table.features.of("monster", "treasure", hidden=True)
    return any(GOAL in feature.details["tags"].split() for feature in hidden)


def goal_is_reached(table: Table) -> bool:
    return progress(table) == OPEN and not goals_left(table)


def on_the_way_out(table: Table) -> list[Figure]:
    if progress(table) != MET or not (stairway := table.state.features.get("stairway")):
        return []
    return [hero for hero in table.figures(HEROES) if table.place_of(hero) in stairway.places]


def someone_can_leave(table: Table) -> bool:
    return bool(on_the_way_out(table))


def party_has_escaped(table: Table) -> bool:
    return not party(table) and any(hero.status == ESCAPED for hero in heroes(table))
