"""Small pieces of English: lists, numbers, plurals and dates."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import datetime
from string import capwords

from questlog.events.parts import Figure
from questlog.projections.narration import NUMBERS, words

_SMALL_WORDS = re.compile(r"(?<= )(Of|The|In|And|To|On|A)(?= )")
_PLURALS = (
    (r"(?<!hu)(?<!sha)man$", "men"),
    (r"(?<=[lr])f$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=ch|sh|ss)$|(?<=x)$", "es"),
    (r"(?<=[^s])$", "s"),
)


def listing(parts: Iterable[str]) -> str:
    """Such as "a, b and c". Parts that are lists themselves are set further apart."""
    *most, last = parts
    if not most:
        return last
    if any(", " in part for part in (*most, last)):
        return f"{'; '.join(most)}; and {last}"
    joint = ", and " if any(" and " in part for part in (*most, last)) else " and "
    return f"{', '.join(most)}{joint}{last}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def quoted(text: str) -> str:
    return f'"{text}"' if text.endswith((".", "!", "?")) else f'"{text}".'


def number(n: int) -> str:
    return NUMBERS[n] if 0 <= n < len(NUMBERS) else f"{n:,}"


def card(name: str) -> str:
    """An item, a spell or an effect, as its card would have it: "Ball of Flame"."""
    return _SMALL_WORDS.sub(lambda small: small[0].lower(), capwords(words(name)))


def plural(noun: str) -> str:
    for ending, replacement in _PLURALS:
        if re.search(ending, noun):
            return re.sub(ending, replacement, noun)
    return noun


def some(n: int, kind: str) -> str:
    """Such as "an orc" or "two mummies". A kind that is plural already comes in bands."""
    noun = words(kind)
    if re.search("[^sui]s$|men$", noun):
        return f"{some(n, 'band')} of {noun}"
    if n != 1:
        return f"{number(n)} {plural(noun)}"
    return f"an {noun}" if noun.startswith(tuple("aeiou")) else f"a {noun}"


def counted(kinds: Mapping[str, int]) -> str:
    return listing(some(n, kind) for kind, n in Counter(kinds).most_common())


class Crowd:
    """Figures told by name if they have one, and otherwise counted by kind."""

    def __init__(self, *figures: Figure) -> None:
        self._names: dict[str, None] = {}
        self._kinds: Counter[str] = Counter()
        for figure in figures:
            self.add(figure)

    def add(self, figure: Figure) -> None:
        if re.fullmatch(rf"{re.escape(words(figure.kind))} \d+", words(figure.name).lower()):
            self._kinds[figure.kind] += 1
        else:
            self._names[figure.name] = None

    def __len__(self) -> int:
        return len(self._names) + self._kinds.total()

    def __str__(self) -> str:
        return listing([*self._names, *(some(n, kind) for kind, n in self._kinds.most_common())])


def day(time: int) -> str:
    """In local time, as are all dates that the chronicle tells."""
    moment = datetime.fromtimestamp(time)
    return f"{moment:%A} {moment.day} {moment:%B %Y}"


def clock(time: int) -> str:
    return f"{datetime.fromtimestamp(time):%H:%M}"


def period(began: int, ended: int) -> str:
    """An evening that runs past midnight goes by the day on which it began."""
    first, last = datetime.fromtimestamp(began), datetime.fromtimestamp(ended)
    if (last - first).days or (first.date() != last.date() and last.hour >= 12):
        return f"{day(began)} to {day(ended)}"
    if clock(began) == clock(ended):
        return f"{day(began)}, {clock(began)}"
    return f"{day(began)}, {clock(began)} to {clock(ended)}"
