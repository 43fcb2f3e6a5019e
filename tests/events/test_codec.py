"""The packed and keyed forms of values."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal

import pytest
from attrs import frozen
from cattrs import BaseValidationError

from questlog.events.store.codec import pack, unpack
from questlog.events.store.keyed import strict_converter


class Side(StrEnum):
    HEROES = "heroes"
    MONSTERS = "monsters"


@frozen
class Single:
    side: Side


@frozen
class Sample:
    op: Literal["add", "set"]
    sides: tuple[Side, ...]
    parts: Mapping[str, Single]
    maybe: Single | None
    seen: frozenset[str]


SAMPLE = Sample("add", (Side.HEROES,), {"a": Single(Side.MONSTERS)}, None, frozenset("ba"))
KEYED = {
    "op": "add",
    "sides": ["heroes"],
    "parts": {"a": {"side": "monsters"}},
    "maybe": None,
    "seen": ["a", "b"],
}


def test_a_value_is_packed_by_position_and_comes_back_with_its_types():
    assert pack(SAMPLE) == b'["add",["heroes"],{"a":["monsters"]},null,["a","b"]]'
    for read in (unpack(pack(SAMPLE), Sample), strict_converter().structure(KEYED, Sample)):
        assert read == SAMPLE
        assert read.sides[0] is Side.HEROES
        assert read.parts["a"].side is Side.MONSTERS


@pytest.mark.parametrize(
    "wrong", [{"op": "sub"}, {"sides": "heroes"}, {"sides": ["hero"]}, {"parts": []}, {"x": 1}]
)
def test_the_keyed_form_coerces_nothing(wrong):
    with pytest.raises(BaseValidationError):
        strict_converter().structure(KEYED | wrong, Sample)
