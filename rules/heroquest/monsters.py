"""The monsters of a quest file, which wait as hidden features until they are seen."""

from collections.abc import Mapping, Sequence

from questlog.engine.tabletop import bestiary
from questlog.events.parts import MONSTERS, Feature, Figure


def lurker(
    kind: str,
    place: str,
    name: str = "",
    changes: Mapping[str, int] | None = None,
    tags: Sequence[str] = (),
) -> Feature:
    wanted = Figure("", name, kind, MONSTERS, MONSTERS, "", changes or {}, tuple(tags))
    return bestiary.lurker(None, wanted, place)
