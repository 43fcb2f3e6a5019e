"""The `frozen` and `define` of attrs, for classes that every start-up has to make.

attrs compiles an `__eq__`, a `__hash__` and a `__repr__` for each class, which would be a tenth of
a shell command's time. These give the same results with no compiling, but take longer over each
comparison, and know no function as a field's `eq` or `repr`. So values that play often compares,
and classes that few commands load, use attrs itself.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs


def _repr(self: Any) -> str:
    shown = (field.name for field in attrs.fields(type(self)) if field.repr)
    values = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
    return f"{type(self).__name__}({values})"


def _add_methods(cls: Any, *, hashable: bool) -> Any:
    fields = attrs.fields(cls)
    compared = attrgetter("__class__", *(f.name for f in fields if f.eq))
    hashed = attrgetter("__class__", *(f.name for f in fields if f.eq and f.hash is not False))

    def equals(self: Any, other: Any) -> Any:
        if type(other) is not type(self):
            return NotImplemented
        return compared(self) == compared(other)

    cls.__eq__, cls.__repr__ = equals, _repr
    cls.__hash__ = (lambda self: hash(hashed(self))) if hashable else None
    return cls


def _sharing_methods(make: Callable[..., Any], *, hashable: bool) -> Callable[..., Any]:
    def decorator(cls: type | None = None, **options: Any) -> Any:
        if cls is None:
            return lambda cls: decorator(cls, **options)
        if {"eq", "repr"} & options.keys() or {"__hash__", "__repr__"} & vars(cls).keys():
            return make(cls, **options)  # It chooses its own methods.
        return _add_methods(make(cls, eq=False, repr=False, **options), hashable=hashable)

    return decorator


def with_copy(cls: Any) -> Any:
    """Give a class with slots a shallow `copy` method, several times as fast as `copy.copy`."""
    lines = ["def copy(self):", "twin = new(cls)"]
    lines += [f"twin.{field.name} = self.{field.name}" for field in attrs.fields(cls)]
    names = {"new": object.__new__, "cls": cls}
    exec("\n    ".join([*lines, "return twin"]), names)
    cls.copy = names["copy"]
    return cls


if TYPE_CHECKING:  # Type checkers know what attrs makes only by these names.
    from attrs import define as define
    from attrs import frozen as frozen
else:
    frozen = _sharing_methods(attrs.frozen, hashable=True)
    define = _sharing_methods(attrs.define, hashable=False)
