"""Roughly where each thing last changed, so that its history is found without reading it all.

The log is cut into pages of entries. A topic that changed on the current page is LATELY, so most
changes leave the state's record as it is. Any other has the last entry of the page where it did.
"""

from collections.abc import Mapping

from questlog.projections.state import State

PAGE = 1024
LATELY = 0

# A figure's topics are its counters, its markers and these.
POSITION = "position"
PLACED = "placed"
STATEMENTS = "the statements"  # An owner, whose topics are the names of the table's own things.

_NONE: Mapping[str, int] = {}


def restated(stat: str) -> str:
    """The topic of a change to a stat line. `last_change` of a counter so named finds it too."""
    return f"{stat}-restated"


def gone(name: str) -> str:
    """The topic of the loss of an item or an effect."""
    return f"gone {name}"


def note_change(state: State, owner: str, topic: str) -> None:
    """Bookkeeping is left out, since nobody can ask about it."""
    topics = state.changed.get(owner, _NONE)
    if topics.get(topic) != LATELY and not topic.startswith("_"):
        state.changed = {**state.changed, owner: {**topics, topic: LATELY}}


def move_on(state: State, number: int) -> None:
    """Make a state that of a later entry, before any of its events."""
    if number // PAGE != state.entry // PAGE:
        state.changed = {
            owner: {topic: entry or state.entry for topic, entry in topics.items()}
            for owner, topics in state.changed.items()
        }
    state.entry = number


def last_change(state: State, owner: str, topic: str) -> int:
    """An entry of the state's line, on the page of a topic's last change and not before it; or 0.

    The topic "spirit" takes in "spirit-1" and the like.
    """
    topics = state.changed.get(owner, _NONE).items()
    found = (entry or state.entry for name, entry in topics if f"{name}-".startswith(f"{topic}-"))
    return max(found, default=0)
