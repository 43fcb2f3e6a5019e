"""Our decorators make classes that behave as those of attrs do."""

import attrs
import pytest

from questlog.events import classes

both = pytest.mark.parametrize("maker", [attrs, classes])


@both
def test_a_frozen_class_compares_hashes_and_shows_the_fields_that_ask_for_it(maker):
    @maker.frozen
    class Sword:
        name: str
        runes: list = attrs.field(hash=False)
        dents: int = attrs.field(default=0, eq=False, repr=False)

    @maker.frozen
    class Replica(Sword):
        pass

    sword = Sword("Grim", ["fire"])
    assert sword == Sword("Grim", ["fire"], dents=2)
    assert sword != Sword("Grim", ["ice"])
    assert sword != Replica("Grim", ["fire"])
    assert hash(sword) == hash(Sword("Grim", ["ice"], dents=2))
    assert repr(sword) == "Sword(name='Grim', runes=['fire'])"
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        sword.name = "Dim"


@both
def test_a_class_that_can_change_has_no_hash(maker):
    @maker.define(slots=False)
    class Purse:
        gold: int

    assert Purse(1) == Purse(1) != Purse(2)
    with pytest.raises(TypeError, match="unhashable"):
        hash(Purse(1))


@both
def test_a_class_keeps_methods_of_its_own(maker):
    @maker.frozen
    class Secret:
        def __repr__(self):
            return "hidden"

    @maker.frozen(eq=False)
    class Token:
        pass

    assert repr(Secret()) == "hidden"
    assert Token() != Token()
