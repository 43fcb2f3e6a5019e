"""An attack entered as its result, when the dice were rolled and read at the real table."""

from collections.abc import Callable, Sequence

from questlog.engine.commands import params
from questlog.engine.commands.reading import RESULT
from questlog.engine.pack import Pack
from questlog.engine.table import Table
from questlog.engine.tabletop import life
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.errors import Refused
from questlog.events.parts import GM, Figure


def _just_wound(table: Table, attacker: Figure, target: Figure, amount: int) -> None:
    life.wound(table, target, amount, attacker)


@frozen
class Results:
    """`kills`, `wounds` and `misses`, which fire the trigger `step` as the game's attack does.

    `declare` is called once a line, with its targets. It refuses an attack that the rules forbid,
    and counts what the attack uses up. `land` then deals each target its wounds, or 0 for a miss,
    with all that follows from an attack.
    """

    step: str = "act"
    declare: Callable[[Table, Figure, Sequence[Figure]], None] = lambda table, figure, foes: None
    land: Callable[[Table, Figure, Figure, int], None] = _just_wound

    def install(self, pack: Pack) -> None:
        target, amount = params.ENEMY, params.whole_number("N", 0, 999)
        more = target.optional(many=True)
        pack.verb("kills", RESULT, target, more, step=self.step, listed=False)(_kills)
        pack.verb("wounds", RESULT, target, amount, step=self.step, listed=False)(_wounds)
        pack.verb("misses", RESULT, target.optional(), step=self.step, listed=False)(_misses)


def _declare(table: Table, attacker: Figure, targets: Sequence[Figure]) -> None:
    ids = [figure.id for figure in (attacker, *targets)]
    if len(set(ids)) < len(ids):
        raise Refused("malformed", "Name each figure once.", RESULT)
    seats = (table.state.seats[figure.seat] for figure in (attacker, *targets))
    if table.action.sender != GM and any(seat.dice != "table" for seat in seats):
        reason = "The engine rolls dice for this attack, so only the GM may enter a result."
        raise Refused("seat", reason, "core.entered")
    table.book.part(Results).declare(table, attacker, targets)
    table.commit()


def _land(table: Table, attacker: Figure, target: Figure, result: str, amount: int) -> None:
    table.record(ev.ResultEntered, attacker.id, target.id, "", result)
    table.book.part(Results).land(table, attacker, target, amount)


def _kills(table: Table, attacker: Figure, first: Figure, others: list[Figure]) -> None:
    """Enter an attack that killed one or more figures."""
    _declare(table, attacker, [first, *others])
    for target in filter(table.in_play, (first, *others)):
        _land(table, attacker, target, "kill", max(life.left(table, target), 1))


def _wounds(table: Table, attacker: Figure, target: Figure, amount: int) -> None:
    """Enter an attack by the wounds that it did, after any defence."""
    _declare(table, attacker, [target])
    if table.in_play(target):
        _land(table, attacker, target, "wound" if amount else "miss", amount)


def _misses(table: Table, attacker: Figure, target: Figure | None) -> None:
    """Enter an attack that did nothing."""
    _declare(table, attacker, [target] if target else [])
    if target and table.in_play(target):
        _land(table, attacker, target, "miss", 0)
    else:
        table.record(ev.ResultEntered, attacker.id, "", "", "miss")
