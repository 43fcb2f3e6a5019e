"""Names of squares: a column letter and a row number, from a1 at the top left."""

import re
from functools import lru_cache

_NAME = re.compile(r"([a-z]{1,2})([1-9][0-9]{0,2})")


def column(x: int) -> str:
    """a to z, then aa, ab and so on, as in a spreadsheet."""
    more, letter = divmod(x, 26)
    return (column(more - 1) if more else "") + chr(ord("a") + letter)


def square(x: int, y: int) -> str:
    return f"{column(x)}{y + 1}"


def is_square(word: str) -> bool:
    return bool(_NAME.fullmatch(word))


@lru_cache(maxsize=1 << 16)
def xy(place: str) -> tuple[int, int]:
    letters = place.rstrip("0123456789")
    x = 0
    for letter in letters:
        x = x * 26 + ord(letter) - ord("a") + 1
    return x - 1, int(place[len(letters) :]) - 1


def rectangle(corner: str, opposite: str) -> tuple[str, ...]:
    (left, right), (top, bottom) = map(sorted, zip(xy(corner), xy(opposite), strict=True))
    return tuple(square(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
