"""Effects: what lies on a figure, for good or until some moment."""

from questlog.engine.rulebook.hooks import Moment, moment
from questlog.engine.sorts import Duration, TraitName
from questlog.engine.table.recorder import Recorder
from questlog.engine.table.triggers import announce
from questlog.events import vocabulary as ev
from questlog.events.parts import EVERYONE, Figure, Owner, id_of
from questlog.projections.state import Effect


@moment
class Gained(Moment):
    effect: str


@moment
class Lost(Moment):
    effect: str


def effects(table: Recorder, owner: Owner) -> tuple[Effect, ...]:
    return table.state.effects.get(owner if isinstance(owner, str) else owner.id, ())


def effect(table: Recorder, owner: Owner, name: TraitName) -> Effect | None:
    for held in table.state.effects.get(owner if isinstance(owner, str) else owner.id, ()):
        if held.name == name:
            return held
    return None


def effect_value(table: Recorder, owner: Owner, name: TraitName) -> int:
    """The value of an effect, or 0 if the owner does not have it."""
    held = effect(table, owner, name)
    return held.value if held else 0


def effect_source(table: Recorder, owner: Owner, name: TraitName) -> Figure | None:
    """The figure that an effect names as its source, whether or not it is still in play."""
    held = effect(table, owner, name)
    return table.state.figures.get(held.source) if held else None


def gain(
    table: Recorder,
    owner: Owner,
    name: TraitName,
    until: Duration | None = None,
    value: int = 0,
    source: str = "",
) -> None:
    """Give an effect, in place of any of that name. A trait supplies its rule and `until`."""
    trait = table.book.traits.get(name)
    if until is None:
        until = trait.until if trait else ""
    if trait:
        rule = trait.rule
    elif table.rule_audience and not table.audience:
        rule = "core.sheet"  # An effect keeps its rule, so an open one must not keep a secret rule.
    else:
        rule = table.rule
    with table.citing(rule):
        table.record(ev.EffectGained, id_of(owner), name, str(until), value, source)
    table.action.touch(owner)
    if isinstance(owner, Figure):
        with table.secretly(EVERYONE):
            announce(table, Gained(owner, name))


def lose(table: Recorder, owner: Owner, name: TraitName) -> bool:
    """End an effect. Returns whether the owner had it."""
    if held := effect(table, owner, name):
        with table.citing(held.rule, audience=held.audience):
            table.record(ev.EffectLost, id_of(owner), name)
        table.action.touch(owner)
        if isinstance(owner, Figure):
            announce(table, Lost(owner, name))
    return bool(held)


def expire(table: Recorder, owner: Owner, *moments: Duration) -> None:
    """End the effects that last until any of these moments."""
    for held in effects(table, owner):
        if held.until in moments:
            lose(table, owner, held.name)
