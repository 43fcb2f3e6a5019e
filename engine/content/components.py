"""A pack's components as data, which a table's own content files can add to or replace."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import attrs
from attrs import field

from questlog.engine.content.reader import Source, without_defaults
from questlog.engine.content.traits import Trait
from questlog.engine.notation import slug
from questlog.events.classes import frozen
from questlog.events.errors import Refused, nearest
from questlog.projections.state import Document

T = TypeVar("T")
OWN_RULE = "core.content"  # What a table's own item or effect cites.


class Box(Generic[T]):
    """One TOML file read into the attrs class `kind`. `box(table)` gives it as a game has it.

    `check` reports to a source what types cannot: unknown names, gaps in a roll table. It is given
    the game's traits, so that it can tell whether a card names a real item.
    """

    def __init__(
        self,
        kind: type[T],
        source: Source,
        check: Callable[[T, Source, Mapping[str, Trait]], None] | None = None,
    ) -> None:
        self.kind, self.check, self.data = kind, check, source.parse()
        self.shipped = source.read(kind, self.data)

    def __call__(self, table: Any) -> T:
        value: T = table.book.boxes.get(self, self.shipped)
        return value


@frozen
class _Traits:
    traits: Mapping[str, Trait] = field(factory=dict)


def _merged(old: Any, new: Any) -> Any:
    """Tables merge key by key, so that a file need say only what differs. Lists are replaced."""
    if not isinstance(old, dict) or not isinstance(new, dict):
        return new
    spelt = {slug(key): key for key in old}
    named = {key if key in old else spelt.get(slug(key), key): v for key, v in new.items()}
    return old | {key: _merged(old.get(key, {}), value) for key, value in named.items()}


def overlay(
    boxes: Sequence[Box[Any]],
    traits: Mapping[str, Trait],
    content: Sequence[Document],
    check_last: Callable[[Source, Mapping[str, Trait]], None] | None = None,
) -> tuple[dict[Box[Any], Any], Mapping[str, Trait]]:
    """The boxes and traits with each content file laid over them. Raises Refused."""
    raw: dict[Box[Any], Any] = {box: box.data for box in boxes}
    values: dict[Box[Any], Any] = {}
    homes = {key: box for box in boxes for key in attrs.fields_dict(box.kind)}
    for document in content:
        source = Source(document.name, document.text)
        data = source.parse()
        valid = ["traits", *homes]
        for key in (key for key in data if key not in valid):
            hint = nearest(key, valid) or f" Valid: {', '.join(valid)}."
            source.problem("", f"unknown key {key[:60]!r}.{hint}", key)
        traits = {**traits, **_own_traits(source, data.get("traits", {}), traits)}
        for box in dict.fromkeys(homes[key] for key in data if key in homes):
            raw[box] = _merged(raw[box], {k: v for k, v in data.items() if homes.get(k) is box})
            try:
                values[box] = source.read(box.kind, raw[box])
            except Refused:
                continue  # The source has kept its problems, and more may follow.
            if box.check:
                box.check(values[box], source, traits)
        if check_last and document is content[-1]:
            check_last(source, traits)
        source.check()
    return values, traits


def _own_traits(source: Source, rows: Any, traits: Mapping[str, Trait]) -> Mapping[str, Trait]:
    if isinstance(rows, dict):
        rows = {slug(name): row for name, row in rows.items()}
        shipped = {name: without_defaults(traits.get(name, Trait(OWN_RULE))) for name in rows}
        rows = _merged(shipped, rows)
    try:
        return source.read(_Traits, {"traits": rows}).traits
    except Refused:
        return {}
