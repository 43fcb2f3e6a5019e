"""The packed form of our values: positional JSON, which is what the log stores and hashes.

A row has passed its hash before it gets here, so this converter rebuilds and does not check.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from hashlib import sha256
from operator import attrgetter
from typing import Any, Literal, Union, get_args, get_origin

import attrs
import orjson
from cattrs import BaseConverter
from cattrs.cols import homogenous_tuple_structure_factory
from cattrs.dispatch import StructureHook

from questlog.events.entry import PLAY, Entry
from questlog.events.parts import Own
from questlog.events.vocabulary import VOCABULARY, Event

GENESIS = bytes(32)
# What unpacking and folding raise on a row that has a right hash and a wrong shape.
MALFORMED = (ValueError, TypeError, LookupError, AttributeError)

_converter = BaseConverter(detailed_validation=False)


def field_names(cls: type) -> tuple[str, ...]:
    """The order in which the packed form holds a class's values."""
    names = tuple(field.name for field in attrs.fields(cls))
    return ("tag", *names) if issubclass(cls, Event) else names


def has_origin(origin: object) -> Callable[[Any], bool]:
    """A test for a generic type: `has_origin(tuple)` holds for `tuple[str, ...]`."""
    return lambda kind: get_origin(kind) is origin


def is_open_choice(kind: Any) -> bool:
    """Whether a type is a choice of names to which a game may add its own."""
    return get_origin(kind) is Union and Own in get_args(kind)


# Packing. orjson walks lists and tables itself, and hands each other value to the converter.


@_converter.register_unstructure_hook_factory(attrs.has)
def _to_row(cls: type) -> Callable[[Any], Any]:
    names = field_names(cls)
    values = attrgetter(*names)
    return values if len(names) > 1 else lambda value: [values(value)]


_converter.register_unstructure_hook(frozenset, sorted)


class _PackingHooks(dict[type, Callable[[Any], Any]]):
    def __missing__(self, cls: type) -> Callable[[Any], Any]:
        self[cls] = _converter.get_unstructure_hook(cls)
        return self[cls]


_packing_hooks = _PackingHooks()


def _unstructure(value: object) -> Any:
    return _packing_hooks[value.__class__](value)  # Not `type`, as it may be a stand-in.


def pack(value: object) -> bytes:
    return orjson.dumps(value, _unstructure)


def seal(previous: bytes, values: Sequence[Any]) -> tuple[bytes, bytes]:
    """The stored body and the hash of an entry, given its values up to `events`."""
    body = orjson.dumps(values, _unstructure)
    return body, sha256(previous + body).digest()


# Unpacking


def _as_parsed(value: Any, _: Any) -> Any:
    """The hook for what JSON already gives rightly. Replay is quick because it is skipped."""
    return value


for _scalar in (int, str, bool, bytes):
    _converter.register_structure_hook(_scalar, _as_parsed)
_converter.register_structure_hook_func(has_origin(Literal), _as_parsed)
_converter.register_structure_hook_func(is_open_choice, _as_parsed)
_converter.register_structure_hook(StrEnum, lambda value, kind: kind(value))
_converter.register_structure_hook_func(has_origin(frozenset), lambda items, _: frozenset(items))


@_converter.register_structure_hook_factory(has_origin(tuple))
def _from_list(kind: Any) -> StructureHook:
    if _converter.get_structure_hook(get_args(kind)[0]) is _as_parsed:
        return lambda items, _: tuple(items)
    structure = homogenous_tuple_structure_factory(kind, _converter)
    return lambda items, _: structure(items, kind) if items else ()


@_converter.register_structure_hook_factory(has_origin(Mapping))
def _from_table(kind: Any) -> StructureHook:
    value_type = get_args(kind)[1]
    structure = _converter.get_structure_hook(value_type)
    if structure is _as_parsed:
        return _as_parsed
    return lambda table, _: {key: structure(value, value_type) for key, value in table.items()}


def nested_fields(cls: Any) -> list[tuple[int, StructureHook, Any]]:
    """The position, hook and type of each field that JSON does not give rightly."""
    return [
        (position, structure, field.type)
        for position, field in enumerate(attrs.fields(cls))
        if (structure := _converter.get_structure_hook(field.type)) is not _as_parsed
    ]


def _from_row(cls: Any) -> StructureHook:
    nested = nested_fields(cls)
    if not nested:
        return lambda row, _: cls(*row)

    def from_row(row: list[Any], _: Any) -> Any:
        for position, structure, kind in nested:
            row[position] = structure(row[position], kind)
        return cls(*row)

    return from_row


# Not as a decorator, since that of cattrs 25.3 does not give the function back.
_converter.register_structure_hook_factory(attrs.has, _from_row)


class _EventBuilders(dict[str, Callable[..., Event]]):
    """By tag, what makes an event of its values. Each is made when first met."""

    def __missing__(self, tag: str) -> Callable[..., Event]:
        cls = VOCABULARY[tag]
        structure = _from_row(cls)  # The converter would take longer to find that than to use it.
        self[tag] = (lambda *values: structure(list(values), cls)) if nested_fields(cls) else cls
        return self[tag]


_event_builders = _EventBuilders()


def unpack_events(rows: list[Any]) -> list[Event]:
    """Turns freshly parsed rows into events, in place. A row starts with its event's tag."""
    for position, row in enumerate(rows):
        rows[position] = _event_builders[row.pop(0)](*row)
    return rows


_converter.register_structure_hook_func(
    lambda kind: kind == tuple[Event, ...], lambda rows, _: tuple(unpack_events(rows))
)
_entry_hook = _converter.get_structure_hook(Entry)


def unpack_entry(body: bytes, digest: bytes) -> Entry:
    row = orjson.loads(body)
    row.append(digest)
    entry: Entry = _entry_hook(row, Entry)
    return entry


def unpack_row(body: bytes) -> Any:
    """An entry's values up to `events`, for folding. Only the events of play are built."""
    row = orjson.loads(body)
    _, _, kind, _, _, _, _, _, _, events = row
    if kind in PLAY:
        unpack_events(events)
    return row


def unpacker(kind: Any) -> Callable[[bytes], Any]:
    """The reverse of `pack`, for values of the type `kind`."""
    structure = _converter.get_structure_hook(kind)
    if structure is _as_parsed:
        return orjson.loads
    return lambda text: structure(orjson.loads(text), kind)
