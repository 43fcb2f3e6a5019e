"""Dice whose faces carry several symbols. At a real table, the symbols are counted and typed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from operator import add
from typing import NamedTuple

from questlog.engine.answers import CHOOSE, DICE, Group
from questlog.engine.dice import Die, Roll
from questlog.engine.notation import listed
from questlog.engine.table import Table
from questlog.engine.table.chance import throw_dice
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import Figure

MOST_REPORTED = 99


class Handful(NamedTuple):
    """Numbered dice of one kind. `symbols` has a string for each face, such as "hit bolt"."""

    die: Die
    dice: int
    symbols: Sequence[str]

    def count_on(self, face: str, symbol: str) -> int:
        return self.symbols[int(face) - 1].split().count(symbol)

    def most(self, symbol: str) -> int:
        return self.dice * max(self.count_on(face, symbol) for face in self.die.faces)


class _Tally(Roll):
    """A count of one symbol, which may be greater than the number of dice."""

    most: int

    def scores(self) -> range:
        return range(self.most + 1)


def _typed_count_of(table: Table, symbol: str) -> Group | None:
    groups = (group for group in table.action.typed if group.words and group.verb == DICE)
    return next((group for group in groups if group.noun.removesuffix("s") == symbol), None)


def roll_symbols(
    table: Table, figure: Figure, purpose: str, pool: Sequence[Handful], wanted: Sequence[str]
) -> Mapping[str, int]:
    """How many of each wanted symbol a pool shows. Only those are asked for."""
    pool = [handful for handful in pool if handful.dice > 0]
    if table.state.seats[figure.seat].dice == "table" and not table.inputs.oracle:
        return {symbol: _ask_for_count(table, figure, purpose, pool, symbol) for symbol in wanted}
    counted = [group for symbol in wanted if (group := _typed_count_of(table, symbol))]
    if pool and counted:
        table.action.taken = (*table.action.taken, counted[0])
        reason = f"The engine rolls for {figure}. To type symbols: gm dice {figure.seat} table"
        raise Refused("seat", reason, "core.entered")
    if oracle := table.inputs.oracle:
        for h in pool:
            table.record(
                ev.DiceRolled, figure.id, purpose, h.die.name, h.dice, (), "", 0, 0, "", ()
            )
        return dict(zip(wanted, oracle(_chances(pool, wanted)), strict=True))
    shown = [(h, face) for h in pool for face in table.faces(figure, purpose, h.die, h.dice)]
    counts = {symbol: sum(h.count_on(face, symbol) for h, face in shown) for symbol in wanted}
    if shown:
        told = (f"1 {symbol}" if n == 1 else f"{n} {symbol}s" for symbol, n in counts.items())
        table.say(figure, f"That is {listed(told)}.")
    return counts


def _chances(
    pool: Sequence[Handful], wanted: Sequence[str]
) -> Iterator[tuple[tuple[int, ...], Fraction]]:
    """Every different count of the wanted symbols, with its exact chance."""
    counts = Counter({(0,) * len(wanted): 1})
    for handful in pool:
        faces = Counter(
            tuple(handful.count_on(f, symbol) for symbol in wanted) for f in handful.die.faces
        )
        for _ in range(handful.dice):
            before, counts = counts, Counter()
            for (so_far, ways), (shown, sides) in product(before.items(), faces.items()):
                counts[tuple(map(add, so_far, shown))] += ways * sides
    throws = counts.total()
    yield from ((count, Fraction(ways, throws)) for count, ways in counts.items())


def _ask_for_count(
    table: Table, figure: Figure, purpose: str, pool: Sequence[Handful], symbol: str
) -> int:
    if not (most := sum(handful.most(symbol) for handful in pool)):
        table.action.pass_over([symbol])
        return 0
    name, dice = listed(h.die.name for h in pool), sum(h.dice for h in pool)
    roll = _Tally(Die(name, ()), dice, symbol, (symbol,))
    roll.most = most
    (_, n), _ = throw_dice(table, figure, purpose, roll)
    return table.record(
        ev.DiceRolled, figure.id, purpose, name, dice, (), symbol, n, n, "", ()
    ).result


def reported(table: Table, figure: Figure, symbol: str, text: str) -> int:
    """A count from dice that only the players know, typed ahead as "3 hits" or else asked for."""
    if group := _typed_count_of(table, symbol):
        group.verb, group.noun = CHOOSE, ""
    return table.ask_number(figure, f"{symbol}s", text, 0, MOST_REPORTED)
