"""In the table's own wargame, a spell may touch units that Questlog has not yet heard of."""

from collections.abc import Sequence

from questlog.engine.api import FIGURE, GM, Figure, Refused, Side, Table, next_id
from questlog.engine.notation import split
from questlog.engine.table.questions import NOBODY_WORDS, several
from questlog.rules.mage.battlefield import FOES, FRIENDS, own_wargame, units
from questlog.rules.mage.components import UNIT

OURS = "our-"


def fresh_names(table: Table, kind: str, side: Side | None = None) -> list[str]:
    """What the GM might call the next such figure of a side, or of each."""
    if not own_wargame(table) or table.action.sender != GM:
        return []
    sides = [side] if side else [FOES, FRIENDS]
    return [next_id(table, OURS + kind if each == FRIENDS else kind) for each in sides]


def ask_for_units(
    table: Table,
    caster: Figure,
    text: str,
    taken: Sequence[Figure],
    most: int = 0,
    side: Side | None = None,
) -> list[Figure]:
    """More units than those `taken`, by old names or new, and no more than any `most`."""

    def free() -> list[Figure]:
        return [unit for unit in units(table, side) if unit not in taken]

    samples = [NOBODY_WORDS[0], *(unit.id for unit in free()), *fresh_names(table, UNIT, side)]
    answer = split(table.ask_text(caster, "units", text, samples, caster.seat))
    named = [FIGURE.read(table, None, word) for word in several(answer)]
    if wrong := [figure for figure in named if figure not in free()]:
        raise Refused("rule", f"The spell cannot take {wrong[0]}.", table.rule, samples)
    if 0 < most < len(named):
        raise Refused("rule", f"Name no more than {most}.", table.rule, samples)
    return named
