"""Reading the GM's answer to a search for treasure. What fits no form is refused, not guessed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from questlog.engine.api import Refused, StatChange, Table, bestiary, matching, slug, stating
from questlog.engine.notation import number, plain

NOTHING, CARD, GOLD, HARM = "nothing", "card", "gold", "harm"
MONSTER, ITEM, THING = "monster", "item", "thing"
FORMS = (
    "nothing",
    "card",
    "50 gold",
    "lose 20 gold",
    "3 gems worth 50 gold each",
    "2 body",
    "two potions of healing",
    "wandering monster",
    "3 orcs",
    "rune blade attack=4",
    'any other name, or "any words in quotes"',
)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COUNTS = {word: n for n, name in enumerate(_NUMBER_WORDS, 1) for word in (name, str(n))}

# Words that say how much, or which way. A name that held one would hide a misread amount.
_NOT_IN_A_NAME = frozenset(
    (*_NUMBER_WORDS, "no", "not", "none", "nothing", "lose", "loses", "lost", "gain", "gains")
) | {"worth", "each", "or", "but", "card", "cards", "wandering", "dice", "choose"}
_UNITS = ("gold", "coin", "coins", "pieces", "gp", "body", "mind", "points", "wound", "wounds")

_COINS = r"(?P<amount>[0-9]+) (?:gold(?: coins?| pieces?)?|coins?)"
_NOTHING = re.compile(r"nothing|none|no (?:gold|treasure)")
_GAIN = re.compile(rf"(?:gains? |finds? |\+)?{_COINS}")
_LOSS = re.compile(rf"(?:loses? |-){_COINS}")
_HARM = re.compile(r"(?:loses? |-)?(?P<amount>[0-9]+) (?:body(?: points?)?|wounds?)")
_VALUABLES = re.compile(rf"(?P<what>.+) worth {_COINS}(?: (?P<share>each|in all|in total))?")
# In "lose 2 body and 5 gold", the gold may be lost or found.
_UNCLEAR_LOSS = re.compile(rf"\bloses? [^,]*(?:, |\band ){_COINS}")
_NUMBER = re.compile(r"(?<!\S)[a-z][a-z-]*[=+-][0-9]+\b")
_PART = re.compile(r'"((?:""|[^"])*)"|((?:(?!\band\b)[^,"])+)|\band\b')


class Finding(NamedTuple):
    """`amount` is gold, Body or how many. A MONSTER with no `name` is the wandering one."""

    kind: str
    amount: int = 1
    name: str = ""
    numbers: Sequence[StatChange] = ()  # Of an ITEM of the table's own.


def read(table: Table, answer: str) -> list[Finding]:
    """Each thing in an answer such as "120 gold and a poison needle"."""
    if _UNCLEAR_LOSS.search(plain(answer)):
        raise unreadable(table, answer, ("lose 2 body and gain 5 gold", *FORMS))
    found = _findings(table, answer)
    if not found or (len(found) > 1 and re.search(r"\b(nothing|none)\b", answer)):
        raise unreadable(table, answer)
    return [each for each in found if each.kind != NOTHING] or found[:1]


def _findings(table: Table, answer: str) -> list[Finding]:
    found: list[Finding] = []
    without_thousands = re.sub(r"(?<=\d) ?, ?(?=\d{3}\b)", "", plain(answer))
    for quoted, part in _PART.findall(without_thousands):
        text = _NUMBER.sub("", part).strip(" .!")
        words = [word for word in text.split() if word not in ("a", "an", "the")]
        if slug(quoted):
            found.append(_item(table, slug(quoted), 1) or Finding(THING, 1, slug(quoted)))
        elif words:
            finding = _amount(" ".join(words)) or _named(table, words)
            if finding is None:
                raise unreadable(table, part)
            found.append(finding)
        if stated := _NUMBER.findall(part):
            if not found or found[-1].kind not in (ITEM, THING):
                raise unreadable(table, part)
            numbers = [stating.read_change(each, stating.card_numbers(table)) for each in stated]
            found[-1] = found[-1]._replace(kind=ITEM, numbers=(*found[-1].numbers, *numbers))
    return found


def _amount(text: str) -> Finding | None:
    if _NOTHING.fullmatch(text):
        return Finding(NOTHING)
    if match := _GAIN.fullmatch(text):
        return Finding(GOLD, number(match["amount"], 0))
    if match := _LOSS.fullmatch(text):
        return Finding(GOLD, -number(match["amount"], 0))
    if match := _HARM.fullmatch(text):
        return Finding(HARM, number(match["amount"], 0))
    if match := _VALUABLES.fullmatch(text):
        return _valuables(match["what"].split(), number(match["amount"], 0), match["share"])
    return None


def _valuables(words: Sequence[str], worth: int, share: str | None) -> Finding | None:
    """Several gems are worth so much "each" or "in all", and the answer must say which."""
    count, name = _counted(words)
    if not _is_a_name(name):
        return None
    if share == "each":
        return Finding(GOLD, count * worth) if count else None
    return Finding(GOLD, worth) if share or count in (None, 1) else None


def _named(table: Table, words: Sequence[str]) -> Finding | None:
    count, rest = _counted(words)
    name = slug(" ".join(rest))
    if name in ("card", "treasure-card") and count in (None, 1):
        return Finding(CARD)
    if name in ("wandering-monster", "wandering-monsters"):
        return Finding(MONSTER, count or 1)
    for kind in (name, *matching.singulars(name)):
        if kind in bestiary.kinds(table):
            return Finding(MONSTER, count or 1, kind) if count or kind == name else None
    if item := _item(table, name, count or 1):
        return item
    if count in (None, 1) and _is_a_name(name.split("-")):
        return Finding(THING, 1, name)
    return None


def _counted(words: Sequence[str]) -> tuple[int | None, Sequence[str]]:
    if words[0] in _COUNTS:
        return _COUNTS[words[0]], words[1:]
    return None, words


def _item(table: Table, typed: str, count: int) -> Finding | None:
    """So that "potions of healing" are the healing-potion, and "battleaxe" the battle-axe."""
    parts = [word.replace("potions", "potion") for word in typed.split("-") if word != "of"]
    spellings = {typed.replace("-", ""), "".join(parts), "".join(reversed(parts))}
    if count > 1:
        spellings |= {spelling.removesuffix("s") for spelling in spellings}
    for name, trait in table.book.traits.items():
        if trait.kind != "effect" and name.replace("-", "") in spellings:
            return Finding(ITEM, count, name)
    return None


def _is_a_name(words: Sequence[str]) -> bool:
    if not any(words) or words[-1] in _UNITS or len("-".join(words)) > 80:
        return False
    return not any(word in _NOT_IN_A_NAME or re.search(r"\d", word) for word in words)


def unreadable(table: Table, text: str, forms: Sequence[str] = FORMS) -> Refused:
    reason = f"Questlog cannot tell what {text.strip()[:60]!r} means."
    return Refused("malformed", reason, table.rule, forms)
