"""The keyed form of our values, which names every field and is checked as it is read."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cache
from typing import Any, Literal, TypeVar, get_args

import attrs
from cattrs import Converter
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.dispatch import StructureHook
from cattrs.gen import make_dict_structure_fn

from questlog.events.store.codec import has_origin, is_open_choice
from questlog.events.vocabulary import VOCABULARY, Event

T = TypeVar("T")
_NAMES = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def _exactly(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(f"expected {_NAMES[kind]}, not {value!r:.60}")
    return value


def _one_of(value: Any, kind: Any) -> Any:
    """A member of a StrEnum, or a value of a Literal."""
    choices = get_args(kind) or tuple(kind)
    for choice in choices:
        if choice == value and isinstance(choice, type(value)):
            return choice
    raise ValueError(f"expected one of {', '.join(map(str, choices))}, not {value!r:.60}")


def _only_from(shape: type, structure: StructureHook) -> StructureHook:
    """Left alone, cattrs reads the text "orc" as a list of three letters."""
    return lambda value, kind: structure(_exactly(value, shape), kind)


def _mapping_reader(kind: Any, converter: Converter) -> StructureHook:
    key_type, value_type = get_args(kind)
    return lambda table, _: {
        converter.structure(key, key_type): converter.structure(value, value_type)
        for key, value in _exactly(table, dict).items()
    }


def _class_reader(kind: Any, converter: Converter) -> StructureHook:
    types = {field.name: field.type for field in attrs.fields(attrs.resolve_types(kind))}
    hook_for = cache(lambda name: converter.get_structure_hook(types[name]))

    def read(table: Any, _: type) -> Any:
        converted = {}
        for name, value in _exactly(table, dict).items():
            if type(value) is not types[name]:
                converted[name] = hook_for(name)(value, types[name])
        return kind(**table | converted) if converted else kind(**table)

    return read


def strict_converter(*, explains: bool = True) -> Converter:
    """A converter that coerces nothing and refuses unknown keys.

    One that `explains` reports every fault with its place. The other accepts the same, and is
    ready sooner, since it generates no code.
    """
    converter = Converter(forbid_extra_keys=True, detailed_validation=explains)
    for scalar in (int, str, bool):
        converter.register_structure_hook(scalar, _exactly)
    converter.register_structure_hook(StrEnum, _one_of)
    converter.register_structure_hook_func(has_origin(Literal), _one_of)
    converter.register_structure_hook_func(
        is_open_choice, lambda value, _: converter.structure(value, str)
    )
    converter.register_structure_hook_factory(
        has_origin(tuple),
        lambda kind: _only_from(list, homogenous_tuple_structure_factory(kind, converter)),
    )
    if explains:
        converter.register_structure_hook_factory(
            has_origin(Mapping),
            lambda kind: _only_from(dict, mapping_structure_factory(kind, converter)),
        )
        converter.register_structure_hook_factory(
            attrs.has, lambda kind: _only_from(dict, make_dict_structure_fn(kind, converter))
        )
    else:
        converter.register_structure_hook_factory(has_origin(Mapping), _mapping_reader)
        converter.register_structure_hook_factory(attrs.has, _class_reader)
    return converter


def read_checked(converter: Callable[..., Converter], value: object, kind: type[T]) -> T:
    """Read a value quickly, and only if that fails, again to explain why."""
    try:
        return converter(explains=False).structure(value, kind)
    except Exception:
        return converter(explains=True).structure(value, kind)


@cache
def keyed() -> Converter:
    """The converter for exports. An event's tag is under "event"."""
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
    converter.register_unstructure_hook_func(has_origin(frozenset), sorted)
    return converter
