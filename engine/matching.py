"""Finding a name as people type it: with spaces, in the plural, or by its beginning."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from questlog.engine.notation import Text, slug
from questlog.events.errors import Refused

MOST_WORDS = 6  # In one name.
# Endings in the plural and the singular, the likeliest first.
_PLURALS = (
    ("ss", "ss"),
    ("sses", "ss"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("axes", "axe"),
    ("xes", "x"),
    ("lves", "lf"),
    ("rves", "rf"),
    ("ieves", "ief"),
    ("ombies", "ombie"),
    ("ies", "y"),
    ("men", "man"),
    ("s", ""),
    ("es", ""),
    ("ves", "f"),
    ("ves", "fe"),
)


class Match(NamedTuple):
    """A name as the rules spell it, and how many typed words it took."""

    name: str
    length: int


def singulars(word: str) -> Iterator[str]:
    for plural, singular in _PLURALS:
        if word.endswith(plural):
            yield word.removesuffix(plural) + singular


def runs(words: Sequence[str]) -> list[Match]:
    """The first words joined as one name, longest first. Quoted text stands alone."""
    if type(words[0]) is Text:
        return [Match(slug(words[0]), 1)]
    found: list[Match] = []
    for length, word in enumerate(words[:MOST_WORDS], 1):
        if type(word) is Text or not slug(word) or word[0] in "+-":
            break
        found.append(Match(slug(" ".join(words[:length])), length))
    return found[::-1]


@lru_cache(maxsize=1024)
def _spellings(key: str) -> Sequence[str]:
    """A name as typed, in the singular, with orc1 as orc-1, and with end-of-turn as turn-end."""
    spellings = [key, *singulars(key)]
    if numbered := re.fullmatch(r"(.*[a-z])([0-9]+)", key):
        spellings.append(f"{numbered[1]}-{numbered[2]}")
    if turned := re.fullmatch(r"(.+)-of-(?:the-)?(.+)", key):
        spellings.append(f"{turned[2]}-{turned[1]}")
    return spellings


def whole(words: Sequence[str], names: Mapping[str, str]) -> Match | None:
    """The longest run of words that is one of the keys of `names`, or its plural."""
    for key, length in runs(words):
        for spelling in _spellings(key):
            if spelling in names:
                return Match(names[spelling], length)
    return None


def beginning(what: str, words: Sequence[str], names: Mapping[str, str]) -> Match | None:
    """The name that the words begin. Raises Refused if they begin several."""
    if type(words[0]) is Text:
        return None
    for key, length in runs(words):
        # A number is whole or nothing: orc-1 is not the beginning of orc-12.
        if len(key) > 1 and not key[-1].isdigit():
            found = [name for spelling, name in names.items() if spelling.startswith(key)]
            if found:
                return Match(only(what, words[:length], found), length)
    return None


def only(what: str, typed: Sequence[str], candidates: Iterable[str]) -> str:
    first, *others = names = list(dict.fromkeys(candidates))
    if others:
        reason = f"Which {what} is {' '.join(typed)[:80]!r}?"
        raise Refused("ambiguous", reason, allowed=names)
    return first


def find(what: str, words: Sequence[str], names: Iterable[str]) -> Match | None:
    spellings = {slug(name): name for name in names}
    return whole(words, spellings) or beginning(what, words, spellings)
