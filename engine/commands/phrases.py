"""What people say at a table, put into the notation. These are guesses, only ever suggested."""

from collections.abc import Iterator, Sequence

from questlog.engine.notation import Text, is_number
from questlog.events.parts import GM
from questlog.projections.narration import NUMBERS

_SAME = {
    "done pass passes wait waits": ["end"],
    "go goes walk walks": ["move"],
    "hit hits": ["attack", "wounds"],
    "cast casts": ["start"],
    "next": ["end-round", "end-turn"],
}
_OURS = {word: ours for theirs, ours in _SAME.items() for word in theirs.split()}
_ONESELF = ("himself", "herself", "itself", "self")
_BEFORE_A_REASON = ("for", "because")


def translations(words: Sequence[str]) -> Iterator[Sequence[str]]:
    """Lines that may be what was meant, the likeliest first. Few of them will work."""
    yield from _whole_phrases(words)
    for at, word in enumerate(words):
        if type(word) is not Text:
            yield from _at_one_word(words[:at], word, words[at + 1 :])


def _whole_phrases(words: Sequence[str]) -> Iterator[Sequence[str]]:
    match words:
        case ["gm", "kill", *rest]:
            yield [GM, "remove", *rest]
        case ["gm", "give", *owner, amount, purse] if amount.isdecimal():
            yield [GM, "add", *owner, purse, amount]
        case ["gm", "take", *owner, amount, purse] if amount.isdecimal():
            yield [GM, "add", *owner, purse, f"-{amount}"]
        case ["gm", "add", count, *kind] if count.isdecimal():
            yield [GM, "place", count, *kind]
        case [*victim, "takes", amount, "damage" | "wound" | "wounds"]:
            yield [GM, "wound", *victim, amount]
        case [giver, "give" | "gives", *taker, amount, _] if amount.isdecimal():
            yield [giver, "pay", amount, *taker]
        case [*searching, "secret", "door" | "doors"]:
            yield [*searching, "doors"]
            yield [*searching, "traps"]
        case [first, *_] if first != GM:
            yield [GM, *words]


def _at_one_word(before: Sequence[str], word: str, after: Sequence[str]) -> Iterator[Sequence[str]]:
    for ours in _OURS.get(word, ()):
        yield [*before, ours, *after]
    if word in NUMBERS:
        yield [*before, str(NUMBERS.index(word)), *after]
    if word in _ONESELF:
        yield [*before, *before[:1], *after]
    if word == "next" and list(after[:1]) == ["to"]:
        yield [*before, "toward", *after[1:]]
    is_a_reason = word in _BEFORE_A_REASON and after and not is_number(after[0])
    if is_a_reason and GM in before[:1]:
        yield [*before, Text(" ".join([word, *after]))]
