"""The one text notation, which parses back what it prints."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from questlog.events.classes import frozen
from questlog.events.errors import Refused

LONGEST_LINE = 4000
LARGEST_NUMBER = 1_000_000

_PLAIN = re.compile(r"[a-z0-9 -]*")
_WORD = re.compile(r'["“”„]((?:""|[^"“”„])*)["“”]|((?:[^\s,"“”„]|(?<=\d),(?=\d+\.|-))+|,)|(\S)')
# Slow to compile, and seldom needed.
_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]"
_NUMBER = re.compile(r"[+-]?[0-9]{1,7}")


class Text(str):
    """A word that was in quotes, and so keeps its case and spaces."""

    __slots__ = ()


@frozen(slots=False)
class Command:
    """`actor` is a figure, "gm", or empty for the table as a whole."""

    actor: str
    verb: str
    args: tuple[str, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        return (self.actor, self.verb, *self.args) if self.actor else (self.verb, *self.args)

    @property
    def line(self) -> str:
        return join(self.words)

    def __str__(self) -> str:
        return self.line


def plain(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", parts))


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """A name as one word that is quick to type: "Zoë the Bold" is zoe-the-bold."""
    return re.sub(r"[\W_]+", "-", re.sub("['\u2019]", "", plain(name))).strip("-")


def printable(text: str) -> str:
    """Refuse text that could steer a terminal or cannot be stored."""
    if not text.replace("\n", "").isprintable() and (found := re.search(_UNPRINTABLE, text)):
        where = f"U+{ord(found[0]):04X} at column {found.start() + 1}"
        raise Refused("malformed", f"The text holds a control character, {where}.")
    return text


def split(line: str) -> list[str]:
    """The words of a line. Case and accents matter only in quotes and in file names."""
    if len(line) > LONGEST_LINE:
        raise Refused("too-large", f"A line may hold at most {LONGEST_LINE} characters.")
    if _PLAIN.fullmatch(line):
        return line.split()
    words: list[str] = []
    for match in _WORD.finditer(printable(line.strip())):
        quoted, word, stray = match.groups()
        if stray:
            raise Refused("malformed", f"The quote at column {match.start() + 1} is not closed.")
        if word is None:
            words.append(Text(quoted.replace('""', '"')))
        else:
            words.append(word if re.search(r"[./\\]", word) else plain(word))
    return words


def quote(text: str) -> str:
    return '"' + re.sub('["“”„]', '""', text) + '"'


def join(words: Sequence[str]) -> str:
    for word in words:
        if type(word) is Text or word == ",":
            return "".join(map(_with_its_space, words)).lstrip()
    return " ".join(words)


def _with_its_space(word: str) -> str:
    if type(word) is Text:
        return f" {quote(word)}"
    return word if word == "," else f" {word}"


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def number(word: str, least: int = -LARGEST_NUMBER, most: int = LARGEST_NUMBER) -> int:
    if not is_number(word) or not least <= int(word) <= most:
        expected = f"a whole number from {least:,} to {most:,}"
        raise Refused("malformed", f"Expected {expected}, not {word[:40]!r}.")
    return int(word)


def listed(names: Iterable[object], last: str = "and") -> str:
    *most, final = [str(name) for name in names] or ["nobody"]
    return f"{', '.join(most)} {last} {final}" if most else final
