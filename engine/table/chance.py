"""Dice, cards and random picks: keyed by the engine, or entered from the real table.

Rules ask for no more than they need, a count or a total, so that no more need be typed.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from questlog.engine import dice
from questlog.engine.answers import CARD, DICE, TOTAL, Group
from questlog.engine.dice import D6, Die, Roll, Throw
from questlog.engine.sorts import Circumstance, StatName, Symbol
from questlog.engine.table.inputs import NO_AIM, Aim
from questlog.engine.table.modifiers import Reckoning, apply, reckon
from questlog.engine.table.pools import stated_change
from questlog.engine.table.questions import (
    must_speak_for,
    name_among,
    recall,
    seat_of,
    typed_for,
    wait,
)
from questlog.engine.table.recorder import Accepted, Recorder
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import GM, Figure, id_of

T = TypeVar("T", str, Figure)
_unmodified = lru_cache(maxsize=64)(Reckoning)


def faces(
    table: Recorder,
    figure: Figure | None,
    purpose: str,
    die: Die = D6,
    pool: int | Reckoning = 1,
    *,
    any_order: bool = False,
) -> tuple[str, ...]:
    """What each die shows. If `any_order` would do, `odds` has far fewer ways to follow."""
    return _roll(table, figure, purpose, die, pool, "", (), not any_order).faces


def count(
    table: Recorder,
    figure: Figure | None,
    purpose: str,
    die: Die,
    pool: int | Reckoning,
    face: Symbol,
    nouns: tuple[str, ...] = (),
) -> int:
    """How many dice show a face. `nouns` are what players call those, as in "2 hits"."""
    return _roll(table, figure, purpose, die, pool, face, nouns or (face,)).result


def total(
    table: Recorder,
    figure: Figure | None,
    purpose: str,
    pool: int | Reckoning = 1,
    die: Die = D6,
    *,
    stat: StatName = "",
    tags: Sequence[Circumstance] = (),
    other: Figure | None = None,
) -> int:
    """The sum of numbered dice, changed by the figure's modifiers to `stat`, if any."""
    return _roll(table, figure, purpose, die, pool, TOTAL, (), False, stat, tags, other).result


def _roll(
    table: Recorder,
    figure: Figure | None,
    purpose: str,
    die: Die,
    pool: int | Reckoning,
    counted: str,
    nouns: tuple[str, ...],
    in_order: bool = False,
    stat: str = "",
    tags: Sequence[str] = (),
    other: Figure | None = None,
) -> ev.DiceRolled:
    count, modifiers = changed_pool(table, figure, purpose, pool)
    if count > dice.MOST_DICE:
        raise Refused("too-large", f"A roll has at most {dice.MOST_DICE} dice.", "core.dice")
    roll = Roll(die, count if count > 0 else 0, counted, nouns, in_order)
    (faces, natural), key = throw_dice(table, figure, purpose, roll)
    result = natural
    if figure and stat:
        result, more = reckon(table, figure, stat, *tags, base=natural, other=other)
        modifiers += more
    id = figure.id if figure else ""
    return table.record(
        ev.DiceRolled,
        id,
        purpose,
        die.name,
        roll.dice,
        faces,
        counted,
        natural,
        result,
        key,
        modifiers,
    )


def each_target(table: Recorder, figure: Figure, targets: Sequence[Figure]) -> Iterator[Figure]:
    """Go through those whom a figure rolls at. Each is named, and keeps its dice in an amend."""
    ids = {target.id for target in targets}
    try:
        for target in targets:
            table.action.aim = Aim(figure.id, target.id, ids)
            yield target
    finally:
        table.action.aim = NO_AIM


def last_roll(table: Recorder, purpose: str = "") -> ev.DiceRolled:
    """The latest roll of this action, or the latest for a purpose. There must be one."""
    rolls = (event for event in reversed(table.events) if isinstance(event, ev.DiceRolled))
    return next(roll for roll in rolls if purpose in ("", roll.purpose))


def changed_pool(
    table: Recorder, figure: Figure | None, purpose: str, pool: int | Reckoning
) -> Reckoning:
    """The dice of a roll, with any change that the GM has stated for it."""
    action = table.action
    if action.pending or action.probing:
        table.commit()
    dice = pool if isinstance(pool, Reckoning) else _unmodified(pool)
    may_be_stated = action.changes_dice or action.so_far or table.inputs.as_recorded
    if may_be_stated and (change := stated_change(table, figure, purpose, reckoned=dice is pool)):
        return Reckoning(apply(dice.value, [change]).value, (*dice.modifiers, change))
    return dice


def throw_dice(
    table: Recorder, figure: Figure | None, purpose: str, roll: Roll
) -> tuple[Throw, str]:
    """What dice show, and their key, for the caller to record."""
    action = table.action
    if action.pending or action.probing:
        table.commit()
    if not roll.dice:
        action.pass_over(roll.nouns)
        return ((), 0), ""
    id = figure.id if figure else ""
    before, settled = recall(table, ev.DiceRolled, purpose, id)
    if not settled and (group := typed_for(table, DICE, roll.takes, id)):
        if group.seat != GM:
            _may_enter(table, group, figure, "dice")
        if len(group.words) < roll.dice or "+" in group.words[0]:
            roll.gather(group, action.typed)
        return roll.read(group), ""
    key = ""
    if before and (before.die, before.counted) == (roll.die.name, roll.counted):
        if before.key and dice.secret_number(before.key) in table.inputs.secrets():
            key = before.key
        elif before.count == roll.dice:
            return (before.faces, before.natural), before.key
        elif len(before.faces) > roll.dice:
            faces = before.faces[: roll.dice]
            return (faces, dice.score(faces, roll.counted)), before.key
    if table.inputs.oracle:
        return table.inputs.oracle(roll.chances()), ""
    if not key and (_source(table, figure, "dice") == "table" or (before and not before.key)):
        text = _request(table, figure, purpose, roll)
        seat, sides = seat_of(table, figure), tuple(dict.fromkeys(roll.die.faces))
        wait(table, id, purpose, seat, text, DICE, roll.samples(), sides, roll.dice)
    key = key or _new_key(table, purpose, id)
    faces = dice.keyed_faces(_secret(table, key), purpose, id, key, roll.die.faces, roll.dice)
    return (faces, dice.score(faces, roll.counted)), key


def _request(table: Recorder, figure: Figure | None, purpose: str, roll: Roll) -> str:
    text = f"{figure or 'The GM'} rolls {roll} for {purpose.replace('-', ' ')}"
    aim = table.action.aim
    if figure and figure.id == aim.figure and len(aim.targets) > 1:
        text += f" against {table.state.figures[aim.target]}"
    return f"{text}. Give the tens first." if roll.die.digits else f"{text}."


def _source(table: Recorder, figure: Figure | None, what: str) -> str:
    seat = table.state.seats[figure.seat if figure else GM]
    return seat.dice if what == "dice" else seat.cards


def _may_enter(table: Recorder, group: Group, figure: Figure | None, what: str) -> None:
    must_speak_for(table, group, seat_of(table, figure))
    if _source(table, figure, what) != "table":
        raise Refused("seat", f"The engine handles this seat's {what}.", "core.entered")


def _new_key(table: Recorder, purpose: str, figure: str) -> str:
    if table.inputs.rehearsal:
        raise Accepted
    pair = f"{purpose} {figure}"
    nth = max(table.state.rolls.get(pair, 0), table.inputs.taken.get(pair, 0)) + 1
    return f"{max(table.inputs.secrets())}.{table.state.luck}.{nth}"


def _secret(table: Recorder, key: str) -> str:
    return table.inputs.secrets()[dice.secret_number(key)]


def draw(table: Recorder, figure: Figure | None, pile: str, *, any_card: bool = False) -> str:
    """The top card of a pile that is not empty.

    With `any_card`, a table that draws its own cards may name one that is not in the pile.
    """
    cards = table.state.pools[table.state.piles[pile][0]]
    text = f"{figure or 'The GM'} draws from the {pile.replace('-', ' ')} deck."
    return _draw(table, figure, pile, pile, cards, text, any_card)


def pick(table: Recorder, figure: Figure | None, purpose: str, options: Sequence[T]) -> T:
    """One of the options at random. An option listed twice is twice as likely."""
    ids = [id_of(option) for option in options]
    if len(set(ids)) == 1:
        return options[0]
    text = f"{figure or 'The GM'} picks at random for {purpose.replace('-', ' ')}."
    return options[ids.index(_draw(table, figure, purpose, "", ids, text, False))]


def _draw(
    table: Recorder,
    figure: Figure | None,
    purpose: str,
    pile: str,
    cards: Sequence[str],
    text: str,
    any_card: bool,
) -> str:
    table.commit()
    id, key = figure.id if figure else "", ""
    before, settled = recall(table, ev.CardDrawn, purpose, id)
    if not settled and (group := typed_for(table, CARD)):
        if group.seat != GM:
            _may_enter(table, group, figure, "cards")
        word, group.words = " ".join(group.words), []
        card = name_among(table, word, cards, or_any=any_card)
    elif before and (before.card in cards or (any_card and not before.pile)):
        card, key = before.card, before.key
    elif table.inputs.oracle:
        counts = Counter(cards).items()
        card = table.inputs.oracle([(card, Fraction(n, len(cards))) for card, n in counts])
    elif _source(table, figure, "cards") == "table":
        wait(table, id, purpose, seat_of(table, figure), text, CARD, list(dict.fromkeys(cards)))
    else:
        key = _new_key(table, purpose, id)
        card = cards[dice.keyed_index(_secret(table, key), purpose, id, key, 0, len(cards))]
    table.record(ev.CardDrawn, id, purpose, pile if card in cards else "", card, key)
    return card
