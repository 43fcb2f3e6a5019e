"""The two written forms of our values.

The packed form is positional JSON. It is what the log stores and hashes, so it is read without
further checks. The keyed form names every field, and cattrs checks every type in it.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from hashlib import sha256
from operator import attrgetter
from typing import TYPE_CHECKING, Any, get_args, get_origin

import attrs
import orjson

from questlog.events.entry import Entry
from questlog.events.vocabulary import VOCABULARY, Event

if TYPE_CHECKING:
    from cattrs import Converter

Unpacker = Callable[[Any], Any]
Nested = Sequence[tuple[int, Unpacker]]  # The fields that JSON alone does not rebuild.
GENESIS = bytes(32)
# What unpacking and folding raise on a row that has a right hash and a wrong shape.
MALFORMED = (ValueError, TypeError, LookupError, AttributeError)


def field_names(cls: type) -> tuple[str, ...]:
    """The order in which the packed form holds a class's values."""
    names = tuple(field.name for field in attrs.fields(cls))
    return ("tag", *names) if issubclass(cls, Event) else names


class _Packers(dict[type, Callable[[Any], Any]]):
    def __missing__(self, cls: type) -> Callable[[Any], Any]:
        self[cls] = packer = attrgetter(*field_names(cls))
        return packer


_PACKERS = _Packers({frozenset: sorted})


def _flatten(value: object) -> Any:
    return _PACKERS[type(value)](value)


def pack(value: object) -> bytes:
    return orjson.dumps(value, _flatten)


@cache
def unpacker(kind: Any) -> Unpacker | None:
    """Rebuilds a `kind` from parsed JSON; None where JSON already gives the right value."""
    origin = get_origin(kind)
    if origin is frozenset:
        return frozenset
    if origin is tuple:
        if item := unpacker(get_args(kind)[0]):
            return lambda values: tuple(map(item, values)) if values else ()
        return tuple
    if origin is Mapping:
        each = unpacker(get_args(kind)[1])
        return each and (lambda values: {key: each(value) for key, value in values.items()})
    if not attrs.has(kind):
        return None
    nested = _nested(kind)
    return lambda values: _build(kind, nested, values)


def _nested(cls: type) -> Nested:
    return [(i, each) for i, f in enumerate(attrs.fields(cls)) if (each := unpacker(f.type))]


def _build(cls: Any, nested: Nested, values: list[Any]) -> Any:
    for i, each in nested:
        values[i] = each(values[i])
    return cls(*values)


_EVENTS: dict[str, tuple[Any, Nested]] = {tag: (c, _nested(c)) for tag, c in VOCABULARY.items()}


def unpack_events(rows: list[Any]) -> list[Event]:
    """Turns freshly parsed rows into events, in place."""
    for i, row in enumerate(rows):
        cls, nested = _EVENTS[row.pop(0)]
        rows[i] = _build(cls, nested, row) if nested else cls(*row)
    return rows


def unpack_entry(body: bytes, digest: bytes) -> Entry:
    values = orjson.loads(body)
    values[-1] = tuple(unpack_events(values[-1]))
    values.append(digest)
    return Entry(*values)


def seal(previous: bytes, values: Sequence[Any]) -> tuple[bytes, bytes]:
    """The stored body and the hash of an entry, given its values up to `events`."""
    body = orjson.dumps(values, _flatten)
    return body, sha256(previous + body).digest()


def _exactly(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        names = {int: "a whole number", str: "text", bool: "true or false"}
        raise TypeError(f"expected {names[kind]}, not {value!r:.60}")
    return value


def _is_a(origin: type) -> Callable[[Any], bool]:
    return lambda kind: origin in (get_origin(kind),)


def strict_converter() -> "Converter":
    """A converter that coerces nothing and refuses unknown keys."""
    from cattrs import Converter

    converter = Converter(forbid_extra_keys=True)
    for kind in (int, str, bool):
        converter.register_structure_hook(kind, _exactly)

    def only(shape: type, name: str, hook: Any) -> Any:
        def guarded(value: Any, kind: Any) -> Any:
            if not isinstance(value, shape):
                raise TypeError(f"expected {name}, not {value!r:.60}")
            return hook(value, kind)

        return guarded

    # Left alone, cattrs reads the text "orc" as a list of three letters.
    converter.register_structure_hook_factory(
        _is_a(tuple),
        lambda _: only(list, "a list", converter._structure_tuple),
    )
    converter.register_structure_hook_factory(
        _is_a(Mapping),
        lambda kind: only(dict, "a table", converter.gen_structure_mapping(kind)),
    )
    converter.register_structure_hook_factory(
        attrs.has, lambda kind: only(dict, "a table", converter.gen_structure_attrs_fromdict(kind))
    )
    return converter


@cache
def keyed() -> "Converter":
    """The converter for exports and JSON output. An event's tag is under "event"."""
    converter = strict_converter()

    def read_event(value: Any, _: type) -> Event:
        fields = dict(value)
        if (tag := fields.pop("event", None)) not in VOCABULARY:
            raise ValueError(f"unknown event {tag!r:.60}")
        return converter.structure(fields, VOCABULARY[tag])

    converter.register_structure_hook_func(lambda kind: kind is Event, read_event)
    converter.register_unstructure_hook_func(
        lambda kind: kind is Event, lambda e: {"event": e.tag, **converter.unstructure(e)}
    )
    converter.register_structure_hook(bytes, lambda value, _: bytes.fromhex(value))
    converter.register_unstructure_hook(bytes, bytes.hex)
    converter.register_unstructure_hook_func(_is_a(frozenset), sorted)
    return converter
