"""The packed and keyed forms of values."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal

import pytest
from attrs import frozen
from cattrs import BaseValidationError

from questlog.events import vocabulary as ev
from questlog.events.store.codec import pack, unpacker
from questlog.events.store.keyed import read_checked, strict_converter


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
    converters = strict_converter(explains=True), strict_converter(explains=False)
    keyed = [converter.structure(KEYED, Sample) for converter in converters]
    for read in (unpacker(Sample)(pack(SAMPLE)), *keyed):
        assert read == SAMPLE
        assert read.sides[0] is Side.HEROES
        assert read.parts["a"].side is Side.MONSTERS


@pytest.mark.parametrize(
    "wrong", [{"op": "sub"}, {"sides": "heroes"}, {"sides": ["hero"]}, {"parts": []}, {"x": 1}]
)
def test_the_keyed_form_coerces_nothing(wrong):
    with pytest.raises(BaseValidationError):
        read_checked(strict_converter, KEYED | wrong, Sample)


def test_events_are_frozen_values_that_differ_by_type_and_by_field():
    noted = ev.Noted("core.record", "", "", "text")
    same, other = (ev.Noted("core.record", "", "", text) for text in ("text", "other"))
    assert len({noted, same, other, ev.GameStarted("core.record", "", "", "text")}) == 3
    assert repr(noted) == "Noted(rule='core.record', audience='', rule_audience='', text='text')"
    with pytest.raises(AttributeError):
        noted.text = "changed"
