"""Our values as JSON for other programs: every field by name."""

from fractions import Fraction
from typing import Any

import attrs
import orjson

from questlog.events.vocabulary import Event


def _plain(value: Any) -> Any:
    if attrs.has(type(value)):
        fields = {f.name: getattr(value, f.name) for f in attrs.fields(type(value)) if f.repr}
        return {"event": value.tag, **fields} if isinstance(value, Event) else fields
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, Fraction) else sorted(value)


def to_json(value: object) -> bytes:
    """Fields that are kept out of a value's repr are its inner workings, and are left out."""
    return orjson.dumps(value, _plain)
