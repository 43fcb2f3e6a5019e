"""Reading rows for a long fold, with stand-ins for events, which msgspec builds as it parses.

A stand-in has the fields of its event and gives its class as `__class__`, which is all that a
reducer asks. Preparing them takes as long as folding some thousand rows without them, so import
this module only for more than that. Rows are still written by orjson, because msgspec writes an
attrs class as an object and offers no hook to make it a row.
"""

from functools import reduce
from operator import or_
from types import GenericAlias
from typing import Any

import attrs
import msgspec

from questlog.events.store import codec
from questlog.events.vocabulary import PAUSING, VOCABULARY, Event

_PLAIN = (str, int, bool, tuple[str, ...])


def _stand_in(cls: type[Event]) -> type:
    fields = [(f.name, f.type if f.type in _PLAIN else Any) for f in attrs.fields(cls)]
    nested = [
        (fields[position][0], structure, kind)
        for position, structure, kind in codec.nested_fields(cls)
        if kind not in _PLAIN
    ]

    def rebuild_nested(self: Any) -> None:
        for name, structure, kind in nested:
            setattr(self, name, structure(getattr(self, name), kind))

    namespace: dict[str, Any] = {"__class__": cls}
    if nested:
        namespace["__post_init__"] = rebuild_nested
    return msgspec.defstruct(
        cls.__name__,
        fields,
        namespace=namespace,
        tag=cls.tag,
        array_like=True,
        forbid_unknown_fields=True,
    )


_EVENT = reduce(or_, (_stand_in(cls) for cls in VOCABULARY.values() if cls not in PAUSING))
_EVENTS = GenericAlias(list, (_EVENT,))
_ROW = GenericAlias(tuple, (int, int, str, str, int, str, str, str, int, _EVENTS))
_decode = msgspec.json.Decoder(_ROW).decode


def unpack_row(body: bytes) -> Any:
    """As `codec.unpack_row`, which reads whatever the stand-ins do not fit."""
    try:
        return _decode(body)
    except (msgspec.DecodeError, RecursionError):
        return codec.unpack_row(body)
