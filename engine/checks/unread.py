"""Finding the names in a file's data that no rule of a game reads.

The data is as TOML gave it. A value of the wrong type is passed over, for its reader to report.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from questlog.engine.checks.names import ANY, GIVEN_AT, ITEM_TAG, merged
from questlog.engine.checks.paths import children, follow
from questlog.engine.content.traits import Trait
from questlog.engine.notation import slug
from questlog.engine.rulebook.book import Rulebook
from questlog.engine.rulebook.verbs import BY_FIGURE
from questlog.events.errors import nearest

BY_NAME = "by_name"  # The key under which a hero lists names that are meant to do nothing.
ALIKE = 0.78  # How like a valid name an own one must be, to be taken for a slip.


class Unread(NamedTuple):
    place: str
    message: str
    word: str


def slip_for(name: str, valid: Collection[str]) -> str:
    """The valid name that this one is very like, or whose letters it has in another order."""
    alike = get_close_matches(name[:80], valid, 1, ALIKE)
    jumbled = (each for each in valid if each[:1] == name[:1] and sorted(each) == sorted(name))
    return next(iter(alike or jumbled), "")


class Vocabulary:
    """The declared names of a game, given its traits and the data of its content files."""

    def __init__(
        self, book: Rulebook, traits: Mapping[str, Trait], files: Iterable[Any] = ()
    ) -> None:
        self.names, self.rules, self.traits = merged(book.packs), book.rules, traits
        items = {name: trait for name, trait in traits.items() if trait.kind != "effect"}
        self._placeholders: dict[str, Collection[str]] = {
            "VERB": book.verbs.get(BY_FIGURE, {}),
            "ITEM": items,
            "EFFECT": [name for name in traits if name not in items],
            ITEM_TAG: [tag for item in items.values() for tag in item.tags],
        }
        self._files = [*(box.data for pack in book.packs for box in pack.boxes), *files]
        self._expanded: dict[str, dict[str, None]] = {}
        # Data can read a tag too: an effect may ban it, or a card take an item that has it.
        self._tags_in_use = {tag for trait in traits.values() for tag in trait.bans}
        for data in self._files:
            for sort, words in self.names.words.items():
                if ITEM_TAG in words.valid.split():
                    self._tags_in_use.update(slug(word) for _, word in self._given(data, sort))

    def unread(self, data: Any) -> Iterator[Unread]:
        for path in self.names.traits_at.split():
            for place, row in follow(data, [*path.split("."), "*"]):
                name = place.removeprefix(f"{path.replace('.', ' ')} ")
                if slug(name) in self.traits and isinstance(row, dict):
                    yield from self._in_trait(place, slug(name), row)
        for sort in self.names.words:
            for place, word in self._given(data, sort):
                yield from self.among(sort, place, word)
        for place, rule in _cited(data):
            yield from self._rule(place, rule)

    def among(self, sort: str, place: str, word: str) -> Iterator[Unread]:
        """A word that should be one of a sort, such as "figure-tag"."""
        words, what = self.names.words[sort], sort.replace("-", " ")
        if not words.own:
            yield from self._unless_in(words.valid, place, what, word)
        elif slug(word) not in (valid := self._expand(words.valid)):
            name, stats = slug(word), self.names.stats
            keep = f"To keep it as a name alone, add {BY_NAME} = [{name[:60]!r}]."
            if name in stats:
                yield Unread(place, f"{name} is a stat, which no {what} changes. {keep}", word)
            elif meant := slip_for(name, valid):
                message = f"no rule reads the {what} {word[:60]!r}. Did you mean {meant!r}?"
                yield Unread(place, f"{message} {keep}", word)

    def own_names(self, data: Any) -> Iterator[Unread]:
        """The names of a table's own making, which are kept but which no rule reads."""
        for sort, words in self.names.words.items():
            for place, word in self._given(data, sort):
                if words.own and slug(word) not in self._expand(words.valid):
                    yield Unread(place, f"the {sort} {word!r} is kept by name alone.", word)

    def slips_in_stat_lines(self, data: Any, place: str = "") -> Iterator[Unread]:
        """For a pack that declares few names: stats and gear that are very like those it has."""
        sorts = {"profile": ("stat", self.names.stats), "gear": ("item", self.traits)}
        for key, child in children(data):
            where = f"{place} {key}".strip()
            what, valid = sorts.get(key, ("", {}))
            for word in _words(child):
                if slug(word) not in valid and (meant := slip_for(slug(word), valid)):
                    message = f"there is no {what} {word!r}. Did you mean {meant!r}?"
                    yield Unread(where, message, word)
            yield from self.slips_in_stat_lines(child, where)

    def modifier(self, place: str, stat: str, when: str) -> Iterator[Unread]:
        if slug(stat) not in self.names.stats:
            yield from self._unless_in(" ".join(self.names.stats), f"{place} stat", "stat", stat)
        elif when:
            valid, scope = self.names.stats[slug(stat)], f" for {slug(stat)}"
            yield from self._unless_in(valid, f"{place} when", "circumstance", when, scope)

    def _given(self, data: Any, sort: str) -> Iterator[tuple[str, str]]:
        for path in self.names.words[sort].at.split():
            for place, value in follow(data, path.split(".")):
                yield from ((place, word) for word in _words(value))

    def _in_trait(self, place: str, name: str, row: Mapping[str, Any]) -> Iterator[Unread]:
        trait, names = self.traits[name], self.names
        for where, modifier in follow(row, ["modifiers", "*"], place):
            if isinstance(modifier, dict):
                stat, when = str(modifier.get("stat", "")), str(modifier.get("when", ""))
                yield from self.modifier(where, stat, when)
        for where, rule in follow(row, ["bans", "*"], place):
            yield from self._rule(where, str(rule))
        for word in _words(row.get("numbers")):
            yield from self._on_trait(names.numbers, name, f"{place} numbers", "number", word)
        for word in _words(row.get("until")):
            yield from self._on_trait(names.durations, name, f"{place} until", "duration", word)
        for word in _words(row.get("tags")):
            if not self._read_for_its_use(name, trait, slug(word)):
                yield from self._on_trait(names.tags, name, f"{place} tags", "tag", word)

    def _read_for_its_use(self, name: str, trait: Trait, tag: str) -> bool:
        declared = self._held(self.names.tags, name).split()
        if "FIRST" in declared and trait.tags[:1] == (tag,):
            return True
        if "LAST-EFFECT" in declared and trait.tags[-1:] == (tag,) and tag in self.traits:
            return True
        return trait.kind != "effect" and tag in self._tags_in_use

    def _held(self, by_holder: Mapping[str, str], name: str) -> str:
        trait = self.traits[name]
        holders = {ANY, name, trait.kind, *trait.tags}
        return " ".join(names for holder, names in by_holder.items() if holder in holders)

    def _on_trait(
        self, by_holder: Mapping[str, str], name: str, place: str, what: str, word: str
    ) -> Iterator[Unread]:
        holders = [holder for holder, names in by_holder.items() if slug(word) in names.split()]
        scope = f" here, but only on: {', '.join(holders)}" if holders else ""
        return self._unless_in(self._held(by_holder, name), place, what, word, scope)

    def _rule(self, place: str, rule: str) -> Iterator[Unread]:
        if rule and rule not in self.rules:
            yield Unread(place, f"there is no rule {rule[:60]!r}.{nearest(rule, self.rules)}", rule)

    def _expand(self, declared: str) -> Collection[str]:
        if declared not in self._expanded:
            names = (name for word in declared.split() for name in self._meaning(word))
            self._expanded[declared] = dict.fromkeys(names)
        return self._expanded[declared]

    def _meaning(self, declared: str) -> Iterable[str]:
        if declared.startswith(GIVEN_AT):
            path = declared.removeprefix(GIVEN_AT).split(".")
            values = (value for data in self._files for _, value in follow(data, path))
            return [slug(word) for value in values for word in _words(value)]
        return self._placeholders.get(declared, ()) if declared.isupper() else [declared]

    def _unless_in(
        self, declared: str, place: str, what: str, word: str, scope: str = ""
    ) -> Iterator[Unread]:
        name, valid = slug(word), self._expand(declared)
        patterns = (pattern for pattern in declared.split() if "*" in pattern)
        if name in valid or any(fnmatchcase(name, pattern) for pattern in patterns):
            return
        if advice := self.names.instead.get(f"{what} {name}"):
            hint = f" {advice}"
        else:
            hint = nearest(name, valid) or f" Valid: {', '.join(list(valid)[:40]) or 'none'}."
        yield Unread(place, f"no rule reads the {what} {word[:60]!r}{scope}.{hint}", word)


def _words(value: Any) -> list[str]:
    """One name, a list of names, or the keys of a table."""
    given = value if isinstance(value, list | dict) else [value]
    return [word for word in given if word and isinstance(word, str)]


def _cited(value: Any, place: str = "") -> Iterator[tuple[str, str]]:
    for key, child in children(value):
        where = f"{place} {key}".strip()
        if isinstance(child, str) and (key == "rule" or key.endswith("_rule")):
            yield where, child
        yield from _cited(child, where)
