"""Dice whose faces carry several symbols. At a real table, the symbols are counted and typed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from operator import add
from typing import NamedTuple

from questlog.engine.answers import CHOOSE, DICE, Group, groups
from questlog.engine.dice import MOST_DICE, Die, Roll
from questlog.engine.notation import listed
from questlog.engine.sorts import Symbol
from questlog.engine.table import Table
from questlog.engine.table.chance import changed_pool, throw_dice
from questlog.engine.table.modifiers import Reckoning
from questlog.events import vocabulary as ev
from questlog.events.classes import define
from questlog.events.errors import Refused
from questlog.events.parts import Figure, Modifier
from questlog.projections.narration import dice_name

LARGEST_COUNT = 99


class Handful(NamedTuple):
    """Numbered dice of one kind. `symbols` has a string for each face, such as "hit bolt".

    `modifiers` say why there are that many.
    """

    die: Die
    dice: int
    symbols: Sequence[str]
    modifiers: tuple[Modifier, ...] = ()

    def count_on(self, face: str, symbol: str) -> int:
        return self.symbols[int(face) - 1].split().count(symbol)

    def most(self, symbol: str) -> int:
        return self.dice * max(self.count_on(face, symbol) for face in self.die.faces)


def pool_name(pool: Sequence[Handful]) -> str:
    """Such as "2 red dice and 1 blue die"."""
    return listed(dice_name(h.dice, h.die.name) for h in pool if h.dice > 0)


@define(kw_only=True)
class _Tally(Roll):
    """A count of one symbol, which may be greater than the number of dice."""

    pool: Sequence[Handful]
    also: str

    def _shown(self) -> range:
        return range(sum(handful.most(self.counted) for handful in self.pool) + 1)

    def scores(self) -> range:
        return range(LARGEST_COUNT + 1) if self.also else self._shown()

    def samples(self) -> tuple[str, ...]:
        return super().samples()[: len(self._shown())]

    def __str__(self) -> str:
        counting = listed(filter(None, [f"{self.counted}s", self.also]))
        return f"{pool_name(self.pool)} (counting {counting})"


def _typed_count_of(table: Table, symbol: str) -> Group | None:
    typed = (group for group in table.action.typed if group.words and group.verb == DICE)
    return next((group for group in typed if group.noun.removesuffix("s") == symbol), None)


def uses_real_dice(table: Table, figure: Figure) -> bool:
    return table.state.seats[figure.seat].dice == "table" and not table.inputs.oracle


def _as_changed(
    table: Table, figure: Figure, purpose: str, pool: Sequence[Handful]
) -> list[Handful]:
    """Dice that the GM adds are of the first kind in use, and that kind is the first to go."""
    table.commit()
    pool = [handful for handful in pool if handful.dice > 0] or [pool[0]._replace(dice=0)]
    usual = sum(handful.dice for handful in pool)
    dice, said = changed_pool(table, figure, purpose, Reckoning(usual))
    if dice > MOST_DICE:
        raise Refused("too-large", f"A roll has at most {MOST_DICE} dice.", "core.dice")
    more, changed = dice - usual, []
    for handful in pool:
        count = max(handful.dice + more, 0)
        more -= count - handful.dice
        if count:
            changed.append(handful._replace(dice=count, modifiers=(*handful.modifiers, *said)))
            said = ()
    return changed


def roll_symbols(
    table: Table,
    figure: Figure,
    purpose: str,
    pool: Sequence[Handful],
    wanted: Sequence[Symbol],
    also: str = "",
) -> Mapping[str, int]:
    """How many of each wanted symbol a pool shows. Only those are asked for.

    `also` names what a real table adds to its count, which may then be more than the dice can show.
    """
    pool = _as_changed(table, figure, purpose, pool)
    if uses_real_dice(table, figure):
        return {symbol: _tally(table, figure, purpose, pool, symbol, also) for symbol in wanted}
    counted = [group for symbol in wanted if (group := _typed_count_of(table, symbol))]
    if pool and counted and not table.action.answering:
        table.action.taken = (*table.action.taken, counted[0])
        reason = f"The engine rolls for {figure}. To type symbols: gm dice {figure.seat} table"
        raise Refused("seat", reason, "core.entered")
    if oracle := table.inputs.oracle:
        for h in pool:
            table.record(
                ev.DiceRolled, figure.id, purpose, h.die.name, h.dice, (), "", 0, 0, "", ()
            )
        return dict(zip(wanted, oracle(_chances(pool, wanted)), strict=True))
    shown = [(h, face) for h in pool for face in _throw(table, figure, purpose, h)]
    counts = {symbol: sum(h.count_on(face, symbol) for h, face in shown) for symbol in wanted}
    if shown:
        faces = tuple(h.symbols[int(face) - 1] for h, face in shown)
        table.record(ev.SymbolsRead, figure.id, faces, counts)
    return counts


def _throw(table: Table, figure: Figure, purpose: str, handful: Handful) -> tuple[str, ...]:
    die, dice, _, why = handful
    (faces, n), key = throw_dice(table, figure, purpose, Roll(die, dice))
    table.record(ev.DiceRolled, figure.id, purpose, die.name, dice, faces, "", n, n, key, why)
    return faces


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


def _tally(
    table: Table, figure: Figure, purpose: str, pool: Sequence[Handful], symbol: str, also: str
) -> int:
    if not any(handful.most(symbol) for handful in pool):
        table.action.pass_over([symbol])
        return 0
    name, dice = listed(h.die.name for h in pool), sum(h.dice for h in pool)
    roll = _Tally(Die(name, ()), dice, symbol, (symbol,), pool=pool, also=also)
    (_, n), _ = throw_dice(table, figure, purpose, roll)
    why = tuple(modifier for handful in pool for modifier in handful.modifiers)
    table.record(ev.DiceRolled, figure.id, purpose, name, dice, (), symbol, n, n, "", why)
    return n


def ask_for_count(table: Table, figure: Figure, symbol: str, text: str) -> int:
    """A count from dice that only the players know, typed ahead as "3 hits" or else asked for."""
    purpose, so_far = f"{symbol}s", table.action.so_far
    if not (so_far and so_far.has(ev.Answered, purpose, figure.id)):
        _take_count_as_answer(table, symbol)
    return table.ask_number(figure, purpose, text, 0, LARGEST_COUNT)


def _take_count_as_answer(table: Table, symbol: str) -> None:
    action = table.action
    reply = action.typed[0] if action.answering and action.typed else None
    if reply and reply.verb == CHOOSE and {symbol, f"{symbol}s"} & set(reply.words):
        # The question is not one of dice, so "3 hits 1 shield" has been read as one answer.
        action.typed = [*groups(reply.words, reply.seat, ahead=False), *action.typed[1:]]
    if group := _typed_count_of(table, symbol):
        group.verb, group.noun = CHOOSE, ""
