"""The shapes of terrain, battlefields and creatures, and what is checked in them."""

from collections.abc import Mapping

from attrs import frozen

from questlog.authoring import Box, Name, Source, Trait, check_dice, source
from questlog.authoring.inches import Ground, Piece
from questlog.rules.warhammer_quest import api as whq

OUTDOORS = "outdoors"
PRISONER, AMBUSH, BRIGANDS = HAZARDS = "prisoner", "ambush", "brigands"
OWN = "own"  # A battle from the table's book.


@frozen
class Contents:
    toll: str
    ranges: Mapping[Name, int]
    terrain: Mapping[Name, Ground]
    fields: Mapping[Name, tuple[Piece, ...]]
    barding: Mapping[Name, Name]
    creatures: Mapping[Name, whq.Monster]


def _check(box: Contents, source: Source, traits: Mapping[str, Trait]) -> None:
    check_dice(source, "toll", box.toll or "?")
    for hazard, pieces in box.fields.items():
        source.known("fields", "hazard", hazard, HAZARDS)
        for piece in pieces:
            piece.check(source, f"fields {hazard}", box.terrain)
    source.all_known("barding", "item", (*box.barding, *box.barding.values()), traits)
    for name, creature in box.creatures.items():
        creature.check(source, f"creatures {name}")


BOX = Box(Contents, source(__file__, "components.toml"), _check)
