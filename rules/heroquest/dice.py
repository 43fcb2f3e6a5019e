"""The combat die, whose faces a table's own content may change."""

from attrs import evolve

from questlog.engine.api import OWN_RULE, Die, Table, events, slug
from questlog.rules.heroquest.components import BLACK, BOX, COMBAT_DIE, SKULL, WHITE
from questlog.rules.heroquest.pack import pack

_OWNER, _RECORDED = "_box", "_die"


def combat_die(table: Table) -> Die:
    """Another die is named for its faces, so that rolls of both can be checked in one game."""
    if (faces := BOX(table).combat_die) == COMBAT_DIE.faces:
        return COMBAT_DIE
    counts = {face: [*map(slug, faces)].count(face) for face in (SKULL, WHITE, BLACK)}
    name = "combat-" + "".join(f"{n}{face[0]}" for face, n in counts.items())
    return evolve(COMBAT_DIE, name=name, faces=tuple(f for f in counts for _ in range(counts[f])))


def _is_new(table: Table) -> bool:
    die = combat_die(table)
    return die is not COMBAT_DIE and die.name != table.markers(_OWNER).get(_RECORDED)


@pack.step("new-die", OWN_RULE, _is_new, order=-30)
def record_die(table: Table) -> None:
    """A game keeps the faces of its dice, so that it can be audited without the pack."""
    die, rules = combat_die(table), tuple(pack.rules.values())
    table.record(events.PackAdded, pack.name, pack.version, rules, {die.name: die.faces})
    table.mark(_OWNER, _RECORDED, die.name)
