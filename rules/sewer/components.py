"""The shape of the sewers' tiles, events and monsters, and what is checked in them."""

from collections.abc import Mapping

from attrs import frozen

from questlog.authoring import Box, Source, Trait, source
from questlog.rules.warhammer_quest import api as whq

SEWER, TUNNEL = "sewer", "tunnel"
PIPE = "pipe-"  # With a direction, the tag of a tile. The first such tag is pipe 1.
MOST_PIPES = 4


@frozen
class Contents:
    sewer: whq.Setting


def _check(box: Contents, source: Source, traits: Mapping[str, Trait]) -> None:
    monsters = {**whq.BOX.shipped.monsters, **box.sewer.monsters}
    whq.check_setting(box.sewer, source, traits, monsters, TUNNEL)
    for name, tile in box.sewer.sections.items():
        flows = [tag.removeprefix(PIPE) for tag in tile.tags if tag.startswith(PIPE)]
        for flow in flows:
            source.known(f"sections {name}", "direction of flow", flow, whq.QUARTER_TURNS)
        if len(flows) > MOST_PIPES:
            source.problem(f"sections {name}", f"a tile has at most {MOST_PIPES} pipes.")


BOX = Box(Contents, source(__file__, "components.toml"), _check)
