"""Monsters that nobody has seen yet."""

from collections.abc import Mapping, Sequence

from questlog.engine.table import Table
from questlog.engine.tabletop.bestiary import summon
from questlog.events.parts import GM, Feature, Figure
from questlog.rules.heroquest.components import BOX, STATS


def lurker(
    kind: str,
    place: str,
    name: str = "",
    changes: Mapping[str, int] | None = None,
    tags: Sequence[str] = (),
) -> Feature:
    """A hidden monster. It gets its number only when it appears."""
    details = {stat: str(value) for stat, value in (changes or {}).items()}
    details |= {"name": name, "tags": " ".join(tags)}
    return Feature(f"monster-{place}", "monster", kind, (place,), details=details, audience=GM)


def lurker_tags(table: Table, hidden: Feature) -> tuple[str, ...]:
    return (*BOX(table).monsters[hidden.label].tags, *hidden.details["tags"].split())


def emerge(table: Table, hidden: Feature, place: str = "") -> Figure:
    table.features.remove(hidden)
    details = hidden.details
    changes = {stat: int(details[stat]) for stat in STATS if stat in details}
    place, tags = place or hidden.places[0], details["tags"].split()
    return summon(table, hidden.label, place, name=details["name"], changes=changes, tags=tags)
