"""Reading the lines of an export quickly. What this refuses, the keyed converter explains."""

from collections.abc import Callable
from functools import cache, reduce
from operator import or_
from types import GenericAlias
from typing import Any, get_args, get_origin

import attrs
import msgspec
from msgspec.structs import astuple

from questlog.events.entry import Entry
from questlog.events.store.codec import is_open_choice
from questlog.events.vocabulary import VOCABULARY, Event

# By each struct that msgspec can parse and check, what makes our own value of it.
_BUILDERS: dict[type, Callable[[Any], Any]] = {}


@cache
def _parsed_as(kind: Any) -> Any:
    """The type for msgspec to check, with a struct in place of each of our classes."""
    if kind is Event:
        return reduce(or_, map(_struct, VOCABULARY.values()))
    if kind is bytes or is_open_choice(kind):
        return str
    if get_origin(kind) is tuple:
        return GenericAlias(tuple, (_parsed_as(get_args(kind)[0]), ...))
    return _struct(kind) if attrs.has(kind) else kind


def _struct(cls: Any) -> type:
    fields = attrs.fields(cls)
    is_event = issubclass(cls, Event)
    struct = msgspec.defstruct(
        cls.__name__,
        [(field.name, _parsed_as(field.type)) for field in fields],
        tag_field="event" if is_event else None,
        tag=cls.tag if is_event else None,
        forbid_unknown_fields=True,
    )
    nested = [(i, finish) for i, field in enumerate(fields) if (finish := _finisher(field.type))]

    def build_nested(parsed: Any) -> Any:
        values = list(astuple(parsed))
        for position, finish in nested:
            values[position] = finish(values[position])
        return cls(*values)

    _BUILDERS[struct] = build_nested if nested else lambda parsed: cls(*astuple(parsed))
    return struct


def _finisher(kind: Any) -> Callable[[Any], Any] | None:
    """What turns a parsed value into one of this type, unless it is one already."""
    if kind is bytes:
        return bytes.fromhex
    if get_origin(kind) is tuple and attrs.has(get_args(kind)[0]):
        return lambda items: tuple([_BUILDERS[type(item)](item) for item in items])
    return _build if attrs.has(kind) else None


def _build(parsed: Any) -> Any:
    return _BUILDERS[type(parsed)](parsed)


_decode = msgspec.json.Decoder(_parsed_as(Entry)).decode


def read_entry(line: str) -> Entry | None:
    """The entry on a line, if every field is there and of its type."""
    try:
        entry: Entry = _build(_decode(line))
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    return entry
