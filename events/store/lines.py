"""Reading the lines of an export quickly. What this refuses, the keyed converter explains.

Most events are left as msgspec makes them, as stand-ins like those of `stand_ins`, which serve for
folding, packing and checking dice.
"""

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
from questlog.events.vocabulary import PAUSING, VOCABULARY, Event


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
    tag = cls.tag if issubclass(cls, Event) else None
    nested = [(field.name, finish) for field in fields if (finish := _finisher(field.type))]

    def finish_nested(self: Any) -> None:
        for name, finish in nested:
            setattr(self, name, finish(getattr(self, name)))

    namespace = {"__class__": cls, "tag": tag}
    if nested:
        namespace["__post_init__"] = finish_nested
    return msgspec.defstruct(
        cls.__name__,
        [(field.name, _parsed_as(field.type)) for field in fields],
        namespace=namespace,
        tag_field="event" if tag else None,
        tag=tag,
        forbid_unknown_fields=True,
    )


def _finisher(kind: Any) -> Callable[[Any], Any] | None:
    """What turns a parsed value into one of this type, unless it may stay as it is."""
    if kind is bytes:
        return bytes.fromhex
    if kind == tuple[Event, ...]:
        return _real_if_pausing
    if get_origin(kind) is tuple and attrs.has(get_args(kind)[0]):
        return _all_real
    return _real if attrs.has(kind) else None


def _real(parsed: Any) -> Any:
    return parsed.__class__(*astuple(parsed))


def _all_real(parsed: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(map(_real, parsed))


def _real_if_pausing(events: tuple[Any, ...]) -> tuple[Any, ...]:
    pauses = events and (events[0].__class__ in PAUSING or events[-1].__class__ in PAUSING)
    return _all_real(events) if pauses else events


_decode = msgspec.json.Decoder(_parsed_as(Entry)).decode


def read_entry(line: str) -> Entry | None:
    """The entry on a line, if every field is there and of its type."""
    try:
        entry: Entry = _real(_decode(line))
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    return entry
