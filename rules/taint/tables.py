"""The roll tables, which a table's own content can replace, and what makes sense in them."""

import re
from collections.abc import Mapping

from attrs import frozen

from questlog.authoring import Box, Name, Source, Trait, source

NO_MARK, UNDIVIDED = "none", "undivided"
RESULTS = ("subtle", "obvious", "mark", "reward")
ONE_DIE, TWO_DICE = 6, 11  # The rows of a table.
HIGHEST_NUMBER = 10


@frozen
class Tables:
    starting_bonus: int
    reroll_up_to: int
    fallen_below: int
    mark_floor: int
    subtle: tuple[Name, ...]
    obvious: tuple[Name, ...]
    marks: tuple[Name, ...]
    mark_modifiers: Mapping[Name, int]
    rewards: Mapping[Name, tuple[Name, ...]]
    purity: Mapping[Name, tuple[Name, ...]]

    @property
    def all_rewards(self) -> tuple[str, ...]:
        return tuple(name for rewards in self.rewards.values() for name in rewards)

    @property
    def gifts(self) -> tuple[str, ...]:
        return (*self.subtle, *self.obvious, *self.all_rewards)


def _check_marks(tables: Tables, source: Source, traits: Mapping[str, Trait]) -> None:
    gods = [god for god in (*tables.rewards, UNDIVIDED) if f"mark-of-{god}" in traits]
    source.all_known("marks", "Mark", tables.marks, [NO_MARK, *gods])
    if len(tables.marks) != ONE_DIE:
        source.problem("marks", f"one die needs {ONE_DIE} rows, not {len(tables.marks)}.", "marks")
    # A roll for a Mark may be repeated until it gives one, so it must be able to.
    for kind, bonus in {"": 0, **tables.mark_modifiers}.items():
        if set(tables.marks[max(bonus, 0) : max(ONE_DIE + bonus, 0)]) <= {NO_MARK}:
            source.problem(f"mark_modifiers {kind}" if kind else "marks", "no roll gives a Mark.")


def check(tables: Tables, source: Source, traits: Mapping[str, Trait]) -> None:
    for key in ("starting_bonus", "reroll_up_to", "fallen_below", "mark_floor"):
        source.in_range(key, getattr(tables, key), 0, HIGHEST_NUMBER, key)
    effects = [name for name, trait in traits.items() if trait.kind == "effect"]
    rewards = {f"rewards {god}": rows for god, rows in tables.rewards.items()}
    for place, rows in {"subtle": tables.subtle, "obvious": tables.obvious, **rewards}.items():
        source.all_known(place, "effect", rows, effects)
        if len(rows) not in (ONE_DIE, TWO_DICE):
            need = f"{ONE_DIE} rows for one die or {TWO_DICE} for two"
            source.problem(place, f"a table has {need}, not {len(rows)}.", place.split()[-1])
    _check_marks(tables, source, traits)
    for purity, results in tables.purity.items():
        if not re.fullmatch("0|[1-9][0-9]?", purity):
            source.problem("purity", f"{purity[:20]!r} is not a number of pure points.", purity)
        source.all_known(f"purity {purity}", "result", results, RESULTS)


TABLES = Box(Tables, source(__file__, "tables.toml"), check)
