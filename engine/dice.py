"""Dice: their faces, keyed throws, reading what was typed, and exact chances."""

import hmac
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from hashlib import sha256
from itertools import combinations_with_replacement, islice, product
from math import factorial, prod

from attrs import field

from questlog.engine.answers import TOTAL as TOTAL
from questlog.engine.answers import Group
from questlog.engine.notation import is_number
from questlog.events.classes import define, frozen
from questlog.events.errors import Refused
from questlog.projections.narration import dice_name

MOST_DICE = 100
MOST_SAMPLES = 36

Throw = tuple[tuple[str, ...], int]  # the faces, if known, and what they score


@frozen
class Die:
    """`aliases` are other ways to type a face, and `nouns` other names for a count of them.

    Dice that are `digits` are read together as one number, as in a D66.
    """

    name: str
    faces: tuple[str, ...]
    aliases: Mapping[str, str] = field(factory=dict, hash=False)
    nouns: tuple[str, ...] = ()
    digits: bool = False
    sides: frozenset[str] = field(init=False, eq=False, repr=False)

    @sides.default
    def _different_faces(self) -> frozenset[str]:
        return frozenset(self.faces)

    @classmethod
    def numbered(cls, sides: int) -> "Die":
        return cls(f"d{sides}", tuple(str(n + 1) for n in range(sides)), nouns=("one",))


D6 = Die.numbered(6)


def keyed_index(secret: str, purpose: str, figure: str, key: str, index: int, size: int) -> int:
    """One even pick among `size`. The bias of 256 bits modulo a small number is negligible."""
    message = f"{purpose}|{figure}|{key}|{index}"
    return int.from_bytes(hmac.digest(secret.encode(), message.encode(), "sha256")) % size


def keyed_faces(
    secret: str, purpose: str, figure: str, key: str, faces: Sequence[str], count: int
) -> tuple[str, ...]:
    sides = len(faces)
    return tuple([faces[keyed_index(secret, purpose, figure, key, n, sides)] for n in range(count)])


def secret_number(key: str) -> int:
    """A key reads secret.luck.nth: which secret, which fresh luck, and the pair's nth roll."""
    return int(key.partition(".")[0])


def commitment(secret: str, salt: str) -> str:
    return sha256(f"{salt}|{secret}".encode()).hexdigest()


def score(faces: Sequence[str], counted: str) -> int:
    return sum(map(int, faces)) if counted == TOTAL else faces.count(counted)


@define
class Roll:
    """Dice about to be thrown. `nouns` are what its count may be called, singular first.

    If their faces are wanted `in_order`, it matters which die shows which.
    """

    die: Die
    dice: int
    counted: str = ""
    nouns: tuple[str, ...] = ()
    in_order: bool = False

    def takes(self, noun: str) -> bool:
        return noun in self.nouns or noun.removesuffix("s") in self.nouns

    def gather(self, group: Group, typed: Sequence[Group]) -> None:
        """Join faces that were typed with commas or plus signs between them into one group."""
        if len(group.words) == 1 and "+" in group.words[0][1:]:
            faces = group.words[0].split("+")
            if len(faces) != self.dice:
                raise self._impossible(f"{self} were rolled, but {len(faces)} typed")
            group.words = faces
        elif self.die.digits and len(group.words) == 1 and len(group.words[0]) == self.dice:
            group.words = list(group.words[0])
        if len(group.words) >= self.dice or len(typed) == 1:
            return
        run: list[Group] = []
        for each in typed[typed.index(group) :]:
            faces = [self.die.aliases.get(word, word) for word in each.words]
            alike = (each.verb, each.noun, each.figure) == (group.verb, "", group.figure)
            if not alike or not faces or not self.die.sides.issuperset(faces):
                return
            run.append(each)
            if sum(len(part.words) for part in run) >= self.dice:
                break
        if len(run) > 1 and sum(len(part.words) for part in run) == self.dice:
            for part in run[1:]:
                group.words += part.words
                part.words = []

    def read(self, group: Group) -> Throw:
        """Use up the words of a group that belong to this roll."""
        words = group.words
        if group.noun and not self.takes(group.noun):
            raise self._impossible(f"{group.text!r} is not what was asked")
        if self.counted and (group.noun or self._is_total(words)):
            typed = words.pop()
            words.clear()
            if not is_number(typed) or int(typed) not in self.scores():
                raise self._impossible(f"{self} cannot score {typed[:20]}")
            one_face = self.dice == 1 and self.counted == TOTAL
            return (str(int(typed)),) if one_face else (), int(typed)
        die, faces = self.die, tuple(words[: self.dice])
        if die.aliases:
            faces = tuple(map(die.aliases.get, faces, faces))
        if not die.sides.issuperset(faces):
            stray = next(face for face in faces if face not in die.sides)
            raise self._impossible(f"A {die.name} die has no face {stray[:20]!r}")
        if len(faces) < self.dice:
            raise self._impossible(f"{self} were rolled, but {len(faces)} typed")
        del words[: self.dice]
        return faces, score(faces, self.counted)

    def _is_total(self, words: list[str]) -> bool:
        if words[0] == TOTAL:
            return len(words) == 2
        return len(words) == 1 and is_number(words[0]) and not self._one_numbered_face(words[0])

    def _one_numbered_face(self, word: str) -> bool:
        return self.dice == 1 and word in self.die.faces

    def _impossible(self, reason: str) -> Refused:
        samples = [f"dice {sample}" for sample in self.samples()]
        return Refused("impossible-dice", f"{reason}.", "core.entered", samples)

    def scores(self) -> range:
        if self.counted != TOTAL:
            return range(self.dice + 1)
        values = [int(face) for face in self.die.faces]
        return range(min(values) * self.dice, max(values) * self.dice + 1)

    def samples(self) -> tuple[str, ...]:
        """Answers that would be accepted: every score, or some sets of faces."""
        if self.counted == TOTAL:
            return tuple(f"total {n}" if self.dice > 1 else str(n) for n in self.scores())
        if self.counted and self.nouns:
            noun = self.nouns[0]
            return tuple(f"1 {noun}" if n == 1 else f"{n} {noun}s" for n in self.scores())
        return tuple(" ".join(faces) for faces in islice(self._face_sets(), MOST_SAMPLES))

    def _face_sets(self) -> Iterator[tuple[str, ...]]:
        if self.in_order:
            return product(dict.fromkeys(self.die.faces), repeat=self.dice)
        return combinations_with_replacement(dict.fromkeys(self.die.faces), self.dice)

    def chances(self) -> Iterator[tuple[Throw, Fraction]]:
        """Every different result, with its exact chance."""
        throws = len(self.die.faces) ** self.dice
        if not self.counted:
            for faces in self._face_sets():
                orders = 1 if self.in_order else _orders_of(faces)
                ways = orders * prod(map(self.die.faces.count, faces))
                yield (faces, 0), Fraction(ways, throws)
            return
        totals = Counter({0: 1})
        for _ in range(self.dice):
            before, totals = totals, Counter()
            for total, ways in before.items():
                for face in self.die.faces:
                    totals[total + score([face], self.counted)] += ways
        for total, ways in sorted(totals.items()):
            yield ((), total), Fraction(ways, throws)

    def __str__(self) -> str:
        return dice_name(self.dice, self.die.name)


def _orders_of(faces: Sequence[str]) -> int:
    return factorial(len(faces)) // prod(map(factorial, Counter(faces).values()))
