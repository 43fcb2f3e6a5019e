"""What is asked of a quest, party or content file when it is first read in, and never again.

A file that a game already holds is not vetted, so that stricter checks cannot stop a stored game.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from questlog.engine.checks.unread import BY_NAME, Unread, Vocabulary
from questlog.engine.content.components import overlay
from questlog.engine.content.reader import Source
from questlog.engine.content.traits import Trait
from questlog.engine.notation import slug
from questlog.engine.rulebook.book import Rulebook
from questlog.events.errors import Refused
from questlog.events.parts import CONTENT
from questlog.projections.state import Document

LONGEST_LIST, MOST_VALUES = 1_000, 20_000


@lru_cache(maxsize=8)  # A simulation reads the same files for every game.
def vet(book: Rulebook, earlier: tuple[Document, ...], kind: str, document: Document) -> None:
    """Raises Refused. `earlier` is the content that the game has so far."""
    source = Source(document.name, document.text)
    try:
        data = source.parse()
    except Refused:
        return  # Its reader will say why, or will find it to be in another format.
    _check_size(source, data)
    if not _declares_names(book):
        return
    if kind == CONTENT:
        _vet_content(book, [*earlier, document])
        return
    vocabulary = vocabulary_of(book, earlier)
    meant = {slug(str(name)) for hero in _heroes(data) for name in _listed(hero.get(BY_NAME))}
    _report(source, (found for found in vocabulary.unread(data) if slug(found.word) not in meant))
    _apply_file_checks(book, source, data)
    source.check()


def vocabulary_of(book: Rulebook, content: Sequence[Document]) -> Vocabulary:
    return Vocabulary(book, book.traits, _parsed(content))


def vet_words(vocabulary: Vocabulary, sort: str, words: Iterable[str]) -> None:
    """The same for names that are typed in a command."""
    if sort not in vocabulary.names.words:
        return
    for word in words:
        for found in vocabulary.among(sort, "", word):
            raise Refused("unknown", found.message[0].upper() + found.message[1:], "core.content")


def by_name(book: Rulebook, hero: dict[str, Any]) -> list[str]:
    """What an exported hero must list under BY_NAME, to be read back."""
    unread = Vocabulary(book, book.traits).unread({"hero": [hero]})
    return list(dict.fromkeys(found.word for found in unread))


def _declares_names(book: Rulebook) -> bool:
    """A base game that does not say what it reads gives nothing to check a file against."""
    return all(pack.data.names for pack in book.packs if not pack.data.base)


def _parsed(content: Sequence[Document]) -> list[dict[str, Any]]:
    return [Source(document.name, document.text).parse() for document in content]


def _vet_content(book: Rulebook, content: Sequence[Document]) -> None:
    files = _parsed(content)

    def check(source: Source, traits: Mapping[str, Trait]) -> None:
        _report(source, Vocabulary(book, traits, files).unread(files[-1]))
        _apply_file_checks(book, source, files[-1])

    boxes = [box for pack in book.packs for box in pack.boxes]
    shipped = {name: trait for pack in book.packs for name, trait in pack.data.traits.items()}
    overlay(boxes, shipped, content, check)


def _apply_file_checks(book: Rulebook, source: Source, data: Mapping[str, Any]) -> None:
    for check in (check for pack in book.packs for check in pack.file_checks):
        check(source, data)


def _report(source: Source, unread: Iterable[Unread]) -> None:
    for found in unread:
        source.problem(found.place, found.message, found.word)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _heroes(data: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [row for row in _listed(data.get("hero")) if isinstance(row, dict)]


def _sizes(value: Any) -> Iterator[int]:
    """The length of every list and table within a value."""
    if isinstance(value, dict | list):
        yield len(value)
        for child in value.values() if isinstance(value, dict) else value:
            yield from _sizes(child)


def _check_size(source: Source, data: Mapping[str, Any]) -> None:
    """Entries are checked against one another, which takes too long past these limits."""
    for key, value in data.items():
        if max(_sizes(value), default=0) > LONGEST_LIST:
            source.problem(key[:60], f"a list or table has at most {LONGEST_LIST:,} entries.")
    if sum(_sizes(data)) > MOST_VALUES:
        source.problem("", f"a file has at most {MOST_VALUES:,} values.")
    source.check()
