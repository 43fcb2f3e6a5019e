"""Moments, and the functions of a pack that answer them or run by themselves."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar, dataclass_transform

from questlog.events.classes import frozen
from questlog.events.parts import Figure

T = TypeVar("T")
Timing = Literal["before", "leaving", "entering", "after"]


@dataclass_transform(frozen_default=True)
def moment(cls: type[T]) -> type[T]:
    """Makes a Moment's class. None is ever compared or shown, and fewer methods load sooner."""
    return frozen(cls, slots=False, eq=False, repr=False)


@moment
class Moment:
    """Something that triggers and vetoes can answer. Unlike an event, it is not recorded."""

    figure: Figure


class PhaseMoment(NamedTuple):
    """A machine is `before` or `after` the trigger `name`, or `leaving` or `entering` the phase."""

    machine: str
    timing: Timing
    name: str


@frozen
class Hook:
    """With `having`, it runs only for a figure with that effect or ready item."""

    rule: str
    run: Callable[..., Any]
    having: str = ""
    order: int = 0
    when: str = ""


@frozen
class Step:
    """Runs by itself when `due` gives a figure, or True. Lower `order` goes first."""

    name: str
    rule: str
    due: Callable[[Any], Figure | bool | None]
    run: Callable[..., None]
    order: int = 0
