"""Reading a quest, whether it is in our own TOML or drawn in HeroScribe."""

from attrs import evolve

from questlog.engine.api import Document, Source, Table
from questlog.engine.tabletop.bestiary import kinds
from questlog.rules.heroquest import plan, quest_file
from questlog.rules.heroquest.components import BOX, FigureCard


def read_quest(table: Table, document: Document) -> plan.Quest:
    """Raises Refused, with every problem in the file."""
    source = Source(document.name, document.text)
    monsters = {kind: FigureCard(line.profile, line.tags) for kind, line in kinds(table).items()}
    box = evolve(BOX(table), monsters=monsters)  # With those that the GM has stated.
    if document.text.lstrip().startswith("<") or document.name.lower().endswith(".xml"):
        from questlog.rules.heroquest import heroscribe  # Most games need no XML parser.

        return heroscribe.read(source, box, BOX(table).monsters)
    return quest_file.read(source, box)
