"""Reading which monsters wander, from words such as "2 Orcs" or "Goblin (x3) and a Fimir"."""

import re

from questlog.engine.api import matching, slug
from questlog.rules.heroquest.heroscribe.cast import Cast
from questlog.rules.heroquest.heroscribe.catalogue import FIGURES, WORDS, Entry, bare
from questlog.rules.heroquest.treasure import MOST_WANDERERS

_ASIDE = re.compile(r"\([^()]*[a-wyz][^()]*\)|[.;!].*| - .*", re.IGNORECASE)
_AND = re.compile(r"[,&+]|\b(?:and|und)\b", re.IGNORECASE)
_COUNT = re.compile(r"x?([0-9]{1,3})x?")


def read(text: str, cast: Cast) -> list[str]:
    """A kind for each monster that comes, or none unless every word is understood."""
    whole = _group(text, cast)  # A stated name may hold a comma or an "and".
    parts = [part for part in _AND.split(_ASIDE.sub("", text)) if part.strip()]
    groups = [whole] if whole else [_group(part, cast) for part in parts]
    if not all(groups) or sum(map(len, groups)) > MOST_WANDERERS:
        return []
    return [cast.enlist(entry) for group in groups for entry in group]


def has_more(text: str) -> bool:
    """Whether there is prose beside the names."""
    return bool(_ASIDE.search(text))


def _group(text: str, cast: Cast) -> list[Entry]:
    if entry := _figure(text, cast):
        return [entry]
    counts, words = [], []
    for word in slug(text).split("-"):
        if digits := _COUNT.fullmatch(word):
            counts.append(int(digits[1]))
        elif word in WORDS.counts:
            counts.append(WORDS.counts[word])
        elif word != "x":
            words.append(word)
    if len(counts) <= 1 and (entry := _figure(" ".join(words), cast)):
        return [entry] * (counts[0] if counts else 1)
    return []


def _figure(text: str, cast: Cast) -> Entry | None:
    name = bare(text)
    for spelling in (name, *matching.singulars(name)):
        entry = cast.look_up(WORDS.translations.get(spelling, spelling))
        if entry.role in FIGURES and entry.known:
            return entry
    return None
