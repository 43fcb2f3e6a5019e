"""An attack entered as its result, when the dice were rolled and read at the real table."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from questlog.engine.commands import params
from questlog.engine.commands.reading import RESULT
from questlog.engine.pack import Pack
from questlog.engine.table import Table
from questlog.engine.tabletop import life
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.errors import Refused
from questlog.events.parts import GM, Figure


def _just_wound(table: Table, attacker: Figure, target: Figure, amount: int, weapon: str) -> None:
    life.wound(table, target, amount, attacker, cause=weapon)


@frozen
class Results:
    """`kills`, `wounds` and `misses`, which fire the trigger `step` as the game's attack does.

    `declare` is called once a line, with its targets. It refuses an attack that the rules forbid,
    and counts what the attack uses up. `land` then deals each target its wounds, or 0 for a miss,
    with all that follows from an attack. Both are given the weapon, if the line names one of the
    figure's `weapons`.
    """

    step: str = "act"
    declare: Callable[[Table, Figure, Sequence[Figure], str], None] = lambda *_: None
    land: Callable[[Table, Figure, Figure, int, str], None] = _just_wound
    weapons: params.Names = lambda table, figure: ()

    def install(self, pack: Pack) -> None:
        target, amount = params.ENEMY, params.whole_number("N", 0, 999)
        more, weapon = target.optional(many=True), params.one_of("weapon", self.weapons)
        weapon = evolve(weapon.optional("with"), applies=_has_a_choice)
        settings: dict[str, Any] = {"step": self.step, "listed": False}
        pack.verb("kills", RESULT, target, more, weapon, **settings)(_kills)
        pack.verb("wounds", RESULT, target, amount, weapon, **settings)(_wounds)
        pack.verb("misses", RESULT, target.optional(), weapon, **settings)(_misses)


def _has_a_choice(table: Table, figure: Figure | None) -> bool:
    return figure is not None and len(set(table.book.part(Results).weapons(table, figure))) > 1


def _declare(table: Table, attacker: Figure, targets: Sequence[Figure], weapon: str) -> None:
    ids = [figure.id for figure in (attacker, *targets)]
    if len(set(ids)) < len(ids):
        raise Refused("malformed", "Name each figure once.", RESULT)
    seats = (table.state.seats[figure.seat] for figure in (attacker, *targets))
    if table.action.sender != GM and any(seat.dice != "table" for seat in seats):
        reason = "The engine rolls dice for this attack, so only the GM may enter a result."
        raise Refused("seat", reason, "core.entered")
    table.book.part(Results).declare(table, attacker, targets, weapon)
    table.commit()


def _land(
    table: Table, attacker: Figure, target: Figure, result: str, amount: int, weapon: str
) -> None:
    table.record(ev.ResultEntered, attacker.id, target.id, weapon, result)
    table.book.part(Results).land(table, attacker, target, amount, weapon)


def _kills(
    table: Table, attacker: Figure, first: Figure, others: list[Figure], weapon: str | None
) -> None:
    """Enter an attack that killed one or more figures."""
    _declare(table, attacker, [first, *others], weapon or "")
    for target in filter(table.in_play, (first, *others)):
        _land(table, attacker, target, "kill", max(life.left(table, target), 1), weapon or "")


def _wounds(
    table: Table, attacker: Figure, target: Figure, amount: int, weapon: str | None
) -> None:
    """Enter an attack by the wounds that it did, after any defence."""
    _declare(table, attacker, [target], weapon or "")
    if table.in_play(target):
        _land(table, attacker, target, "wound" if amount else "miss", amount, weapon or "")


def _misses(table: Table, attacker: Figure, target: Figure | None, weapon: str | None) -> None:
    """Enter an attack that did nothing."""
    _declare(table, attacker, [target] if target else [], weapon or "")
    if target and table.in_play(target):
        _land(table, attacker, target, "miss", 0, weapon or "")
    else:
        table.record(ev.ResultEntered, attacker.id, "", weapon or "", "miss")
