"""Dice, cards and random picks: keyed by the engine, or entered from the real table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

from questlog.engine import dice
from questlog.engine.answers import CARD, DICE, TOTAL, Group
from questlog.engine.dice import D6, Die, Roll, Throw
from questlog.engine.table.modifiers import Reckoning
from questlog.engine.table.pieces import id_of
from questlog.engine.table.questions import Questions
from questlog.engine.table.recorder import Accepted
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import GM, Figure

T = TypeVar("T", str, Figure)


class Chance(Questions):
    """Rules ask for no more than they need, a count or a total, so that no more need be typed."""

    def faces(
        self, figure: Figure | None, purpose: str, die: Die = D6, pool: int | Reckoning = 1
    ) -> tuple[str, ...]:
        return self._roll(figure, purpose, die, pool, "", ()).faces

    def count(
        self,
        figure: Figure | None,
        purpose: str,
        die: Die,
        pool: int | Reckoning,
        face: str,
        nouns: tuple[str, ...] = (),
    ) -> int:
        """How many dice show a face. `nouns` are what players call those, as in "2 hits"."""
        return self._roll(figure, purpose, die, pool, face, nouns or (face,)).result

    def total(
        self,
        figure: Figure | None,
        purpose: str,
        pool: int | Reckoning = 1,
        die: Die = D6,
        *,
        stat: str = "",
        tags: Sequence[str] = (),
        other: Figure | None = None,
    ) -> int:
        """The sum of numbered dice, changed by the figure's modifiers to `stat`, if any."""
        return self._roll(figure, purpose, die, pool, TOTAL, (), stat, tags, other).result

    def _roll(
        self,
        figure: Figure | None,
        purpose: str,
        die: Die,
        pool: int | Reckoning,
        counted: str,
        nouns: tuple[str, ...],
        stat: str = "",
        tags: Sequence[str] = (),
        other: Figure | None = None,
    ) -> ev.DiceRolled:
        if self.probing:
            raise Accepted
        count, modifiers = (pool, ()) if isinstance(pool, int) else pool
        if count > dice.MOST_DICE:
            raise Refused("too-large", f"A roll has at most {dice.MOST_DICE} dice.", "core.dice")
        roll = Roll(die, max(count, 0), counted, nouns)
        (faces, natural), key = self.throw(figure, purpose, roll)
        result = natural
        if figure and stat:
            result, more = self.reckon(figure, stat, *tags, base=natural, other=other)
            modifiers += more
        id = figure.id if figure else ""
        return self.record(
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

    def throw(self, figure: Figure | None, purpose: str, roll: Roll) -> tuple[Throw, str]:
        """What dice show, and their key, for the caller to record."""
        if not roll.dice:
            self.pass_over(roll.nouns)
            return ((), 0), ""
        id = figure.id if figure else ""
        before, settled = self._recall(ev.DiceRolled, purpose, id)
        if not settled and (group := self._typed_for(DICE, roll.takes)):
            self._may_enter(group, figure, "dice")
            return roll.read(group), ""
        key = ""
        if before and (before.die, before.counted) == (roll.die.name, roll.counted):
            if before.key and dice.secret_number(before.key) in self.inputs.secrets():
                key = before.key
            elif before.count == roll.dice:
                return (before.faces, before.natural), before.key
            elif len(before.faces) > roll.dice:
                faces = before.faces[: roll.dice]
                return (faces, dice.score(faces, roll.counted)), before.key
        if self.inputs.oracle:
            return self.inputs.oracle(roll.chances()), ""
        if not key and (self._source(figure, "dice") == "table" or (before and not before.key)):
            text = f"{figure or 'The GM'} rolls {roll} for {purpose.replace('-', ' ')}."
            seat, sides = self._seat_of(figure), tuple(dict.fromkeys(roll.die.faces))
            self._wait(id, purpose, seat, text, DICE, roll.samples(), sides, roll.dice)
        key = key or self._new_key(purpose, id)
        faces = dice.keyed_faces(self._secret(key), purpose, id, key, roll.die.faces, roll.dice)
        return (faces, dice.score(faces, roll.counted)), key

    def _source(self, figure: Figure | None, what: str) -> str:
        seat = self.state.seats[figure.seat if figure else GM]
        return seat.dice if what == "dice" else seat.cards

    def _may_enter(self, group: Group, figure: Figure | None, what: str) -> None:
        if group.seat != GM:
            self._must_speak_for(group, self._seat_of(figure))
            if self._source(figure, what) != "table":
                raise Refused("seat", f"The engine handles this seat's {what}.", "core.entered")

    def _new_key(self, purpose: str, figure: str) -> str:
        if self.inputs.rehearsal:
            raise Accepted
        pair = f"{purpose} {figure}"
        nth = max(self.state.rolls.get(pair, 0), self.inputs.taken.get(pair, 0)) + 1
        return f"{max(self.inputs.secrets())}.{self.state.luck}.{nth}"

    def _secret(self, key: str) -> str:
        return self.inputs.secrets()[dice.secret_number(key)]

    def shuffle_in(self, pile: str, cards: Iterable[str], pool: str = "") -> None:
        self.record(ev.CardsAdded, pile, pool or pile, tuple(cards))

    def fill(self, pool: str, cards: Iterable[str]) -> None:
        self.record(ev.PoolFilled, pool, tuple(cards))

    def arrange(self, pile: str, slots: Iterable[str]) -> None:
        """Lay a pile out as face-down slots, top first, each naming its pool."""
        self.record(ev.PileArranged, pile, tuple(slots))

    def cards_in(self, pile: str) -> int:
        return len(self.state.piles.get(pile, ()))

    def draw(self, figure: Figure | None, pile: str, *, any_card: bool = False) -> str:
        """The top card of a pile that is not empty.

        With `any_card`, a table that draws its own cards may name one that is not in the pile.
        """
        cards = self.state.pools[self.state.piles[pile][0]]
        text = f"{figure or 'The GM'} draws from the {pile.replace('-', ' ')} deck."
        return self._draw(figure, pile, pile, cards, text, any_card)

    def pick(self, figure: Figure | None, purpose: str, options: Sequence[T]) -> T:
        """One of the options at random. An option listed twice is twice as likely."""
        ids = [id_of(option) for option in options]
        if len(set(ids)) == 1:
            return options[0]
        text = f"{figure or 'The GM'} picks at random for {purpose.replace('-', ' ')}."
        return options[ids.index(self._draw(figure, purpose, "", ids, text, False))]

    def _draw(
        self,
        figure: Figure | None,
        purpose: str,
        pile: str,
        cards: Sequence[str],
        text: str,
        any_card: bool,
    ) -> str:
        id, key = figure.id if figure else "", ""
        before, settled = self._recall(ev.CardDrawn, purpose, id)
        if not settled and (group := self._typed_for(CARD)):
            self._may_enter(group, figure, "cards")
            word, group.words = " ".join(group.words), []
            card = self._one_of(word, cards, or_any=any_card)
        elif before and (before.card in cards or (any_card and not before.pile)):
            card, key = before.card, before.key
        elif self.inputs.oracle:
            counts = Counter(cards).items()
            card = self.inputs.oracle([(card, Fraction(n, len(cards))) for card, n in counts])
        elif self._source(figure, "cards") == "table":
            self._wait(id, purpose, self._seat_of(figure), text, CARD, list(dict.fromkeys(cards)))
        else:
            key = self._new_key(purpose, id)
            card = cards[dice.keyed_index(self._secret(key), purpose, id, key, 0, len(cards))]
        self.record(ev.CardDrawn, id, purpose, pile if card in cards else "", card, key)
        return card
