"""Reading TOML content into attrs classes, with errors that name their place."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar
from unicodedata import combining, normalize
from unicodedata import name as unicode_name

import attrs

from questlog.engine.notation import LARGEST_NUMBER, printable, slug
from questlog.events.errors import Refused, nearest
from questlog.events.parts import Name
from questlog.events.store.keyed import read_checked, strict_converter

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")
LARGEST_FILE = 1_000_000
DEEPEST = 12
MOST_ACCENTS = 100  # On one letter.
MOST_SHOWN, MOST_PROBLEMS = 50, 200

# Strings and comments. One that is never closed matches too, so that nothing is scanned twice.
_PROSE = "|".join(
    (
        r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?:[^']++|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#.*",
    )
)
_LONG_KEY = rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{DEEPEST}}}"


@lru_cache(maxsize=8)
def _load_toml(text: str, *, trusted: bool) -> dict[str, Any]:
    """A simulation reads the same files for every game. `_tidy` copies what is kept here."""
    if not trusted:
        _refuse_long_keys(text)
    return tomllib.loads(text)


class Source:
    """One file's text. Gathers every problem found in it, so that all are reported at once."""

    def __init__(self, name: str, text: str, *, shipped: bool = False) -> None:
        self.name, self.text, self.shipped = name, text, shipped
        self.problems: list[str] = []

    def parse(self, largest: int = LARGEST_NUMBER) -> dict[str, Any]:
        try:
            data: dict[str, Any] = _tidy(_load_toml(self.text, trusted=self.shipped), 0, largest)
        except RecursionError:
            self.problem("", f"nested more than {DEEPEST} deep")
            self._fail()
        except tomllib.TOMLDecodeError as error:
            self.problem("", f"{error}{_odd_character(self.text, str(error))}")
            self._fail()
        except (ValueError, Refused) as error:
            self.problem("", error.reason if isinstance(error, Refused) else str(error))
            self._fail()
        return data

    def read(self, kind: type[T], data: object = None, place: str = "") -> T:
        try:
            return read_checked(_converter, self.parse() if data is None else data, kind)
        except Refused:
            raise
        except Exception as error:  # cattrs wraps whatever its hooks raise.
            for where, message, word in explain(error, place):
                self.problem(where, message, word)
            self._fail()

    def problem(self, place: str, message: str, word: str = "") -> None:
        """`word` is looked up in the text, to give the line if only one holds it."""
        if len(self.problems) >= MOST_PROBLEMS:
            self._fail()
        found = self._lines_with(word) if len(self.problems) < MOST_SHOWN else []
        where = [self.name, f"line {found[0]}" if len(found) == 1 else "", place[:200]]
        self.problems.append(f"{', '.join(filter(None, where))}: {message}")

    def _lines_with(self, word: str) -> list[int]:
        if not 0 < len(word) <= 100:
            return []
        pattern = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])", re.IGNORECASE)
        lines = enumerate(self.text.split("\n"), 1)
        return [n for n, line in lines if line and pattern.search(line.partition("#")[0])]

    def known(self, place: str, what: str, word: str, valid: Iterable[str]) -> str:
        """The name among `valid` that `word` spells. If there is none, that is a problem."""
        names = list(valid)
        if (name := slug(word)) not in names:
            hint = nearest(name, names) or f" Valid: {', '.join(names[:30]) or 'none'}."
            self.problem(place, f"there is no {what} {word[:60]!r}.{hint}", word)
        return name

    def all_known(self, place: str, what: str, words: Iterable[str], valid: Iterable[str]) -> None:
        names = list(valid)
        for word in words:
            self.known(place, what, word, names)

    def in_range(self, place: str, value: int, least: int, most: int, word: str = "") -> None:
        if not least <= value <= most:
            self.problem(place, f"this is from {least} to {most:,}, not {value}.", word)

    @contextmanager
    def reading(self, place: str, word: str = "") -> Iterator[None]:
        """A ValueError ends the block, and is a problem at this place."""
        try:
            yield
        except ValueError as error:
            self.problem(place, f"{error}.", word)

    def check(self) -> None:
        if self.problems:
            self._fail()

    def _fail(self) -> NoReturn:
        lines = self.problems[:MOST_SHOWN]
        if len(self.problems) >= MOST_PROBLEMS:
            lines.append("... and many more")
        elif len(self.problems) > MOST_SHOWN:
            lines.append(f"... and {len(self.problems) - MOST_SHOWN} more")
        raise Refused("bad-file", "\n".join(lines), "core.content") from None


def _odd_character(text: str, message: str) -> str:
    """Names a no-break space or curly quote that tomllib stopped at, since it looks right."""
    if at := re.search(r"\(at line (\d+), column (\d+)\)$", message):
        line, column = map(int, at.groups())
        character = text.split("\n")[line - 1][column - 1 : column]
        if not character.isascii():
            name = unicode_name(character, f"U+{ord(character):04X}")
            return f": TOML does not allow the character {name} there."
    return ""


def _refuse_long_keys(text: str) -> None:
    """tomllib needs time and memory that grow with the square of a dotted key's length."""
    bare = re.sub(_PROSE, lambda prose: "x" + "\n" * prose[0].count("\n"), text)
    if found := re.search(_LONG_KEY, bare):
        line = bare.count("\n", 0, found.start()) + 1
        raise ValueError(f"the key on line {line} is nested more than {DEEPEST} deep")


@cache
def _converter(*, explains: bool) -> "Converter":
    converter = strict_converter(explains=explains)
    converter.register_structure_hook_func(
        lambda kind: kind == Name, lambda value, _: slug(converter.structure(value, str))
    )
    return converter


def _tidy(value: Any, depth: int, largest: int) -> Any:
    """Keys in any letter case are one key; text is printable and numbers are of a sane size."""
    if depth > DEEPEST:
        raise ValueError(f"nested more than {DEEPEST} deep")
    if isinstance(value, dict):
        tidy = {_text(k).strip().lower(): _tidy(v, depth + 1, largest) for k, v in value.items()}
        if len(tidy) < len(value):
            raise ValueError(f"two of these keys differ only in case: {', '.join(value):.200}")
        return tidy
    if isinstance(value, list):
        return [_tidy(item, depth + 1, largest) for item in value]
    if isinstance(value, int) and abs(value) > largest:
        raise ValueError(f"numbers may be at most {largest:,}")
    return normalize("NFC", _text(value).strip()) if isinstance(value, str) else value


def _text(text: str) -> str:
    """Normalising text takes time that grows with the square of a run of accents."""
    if len(text) > MOST_ACCENTS and not text.isascii():
        run = 0
        for character in text:
            run = run + 1 if combining(normalize("NFKD", character)[0]) else 0
            if run > MOST_ACCENTS:
                raise ValueError(f"a letter may have at most {MOST_ACCENTS} accents")
    return printable(text)


def explain(error: BaseException, place: str) -> Iterator[tuple[str, str, str]]:
    """Each fault in what cattrs raised: its place, its message, and a word to find it by."""
    from cattrs.errors import BaseValidationError, ForbiddenExtraKeysError

    if isinstance(error, BaseValidationError):
        for inner in error.exceptions:
            notes = getattr(inner, "__notes__", ())
            step = getattr(notes[-1], "__dict__", {}) if notes else {}
            key = step.get("name", step.get("index"))
            shown = f"#{key + 1}" if isinstance(key, int) else key or ""
            yield from explain(inner, f"{place} {shown}".strip())
    elif isinstance(error, ForbiddenExtraKeysError):
        valid = attrs.fields_dict(error.cl)
        for key in sorted(error.extra_fields):
            hint = nearest(key, valid) or f" Valid: {', '.join(valid)}."
            yield place, f"unknown key {key[:60]!r}.{hint}", key
    elif isinstance(error, KeyError):
        yield place, "this key is missing.", ""
    else:
        yield place, f"{error.args[0] if error.args else error}.", place.rpartition(" ")[2]


def without_defaults(value: Any) -> Any:
    """An attrs value as plain data for TOML, leaving out what need not be said."""
    if attrs.has(type(value)):
        values = ((field, getattr(value, field.name)) for field in attrs.fields(type(value)))
        return {f.name: without_defaults(v) for f, v in values if v != f.default and v != {}}
    if isinstance(value, Mapping):
        return {key: without_defaults(item) for key, item in value.items()}
    return [without_defaults(item) for item in value] if isinstance(value, tuple) else value
