"""The names that rules read, as packs declare them under [names] in rules.toml.

Only checking needs this module, so playing never imports it.
"""

from collections.abc import Iterable, Mapping, Sequence

from attrs import field, frozen

from questlog.engine.content.reader import Source
from questlog.engine.rulebook.chapter import Chapter

ANY = "any"  # The holder that stands for every item and effect.
ITEM_TAG = "ITEM-TAG"
GIVEN_AT = "@"  # Before a path, it stands for the names that boxes and content give there.
# A word in capitals stands for names that depend on the content of a game.
PLACEHOLDERS = {
    "VERB": "any command that a figure gives",
    "ITEM": "the name of any item",
    ITEM_TAG: "any tag that an item has",
    "EFFECT": "the name of any effect",
    "LAST-EFFECT": "the name of any effect, as the last tag",
    "FIRST": "any word, as the first tag",
}


@frozen
class Words:
    """The `valid` names of one sort, and the dotted paths `at` which files give them.

    Where names may be `own`, a file may add its own, but none that looks like a valid one.
    """

    valid: str = ""
    at: str = ""
    own: bool = False


@frozen
class Names:
    """Each value is names with spaces between them. In a name or a path, * matches anything.

    `stats` gives the circumstances that each stat is reckoned in. `tags`, `numbers` and
    `durations` are by holder: the kind, tag or name of the traits that they are read on.
    `instead` says what to write for a name that is often tried in vain.
    """

    stats: Mapping[str, str] = field(factory=dict)
    tags: Mapping[str, str] = field(factory=dict)
    numbers: Mapping[str, str] = field(factory=dict)
    durations: Mapping[str, str] = field(factory=dict)
    words: Mapping[str, Words] = field(factory=dict)
    traits_at: str = ""
    instead: Mapping[str, str] = field(factory=dict)


def declared_by(pack: Chapter) -> Names:
    """Raises Refused if the pack's [names] table is malformed."""
    return Source(pack.name, "").read(Names, pack.data.names, "names")


def merged(packs: Sequence[Chapter]) -> Names:
    """All that the packs of one game read."""
    each = [declared_by(pack) for pack in packs]
    sheets = [dict.fromkeys(pack.sheet, "sheet") for pack in packs]
    valid = _joined({sort: w.valid for sort, w in names.words.items()} for names in each)
    paths = _joined({sort: w.at for sort, w in names.words.items()} for names in each)
    own = {sort for names in each for sort, words in names.words.items() if words.own}
    return Names(
        stats=_joined([*(names.stats for names in each), *sheets]),
        tags=_joined(names.tags for names in each),
        numbers=_joined(names.numbers for names in each),
        durations=_joined(names.durations for names in each),
        words={sort: Words(valid[sort], paths[sort], sort in own) for sort in valid},
        traits_at=" ".join(names.traits_at for names in each),
        instead={name: text for names in each for name, text in names.instead.items()},
    )


def _joined(tables: Iterable[Mapping[str, str]]) -> dict[str, str]:
    joined: dict[str, list[str]] = {}
    for table in tables:
        for key, names in table.items():
            joined.setdefault(key, []).extend(names.split())
    return {key: " ".join(dict.fromkeys(names)) for key, names in joined.items()}
