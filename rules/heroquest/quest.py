"""Reading a quest, whether it is in our own TOML or drawn in HeroScribe."""

from questlog.engine.content.reader import Source
from questlog.engine.table import Table
from questlog.projections.state import Document
from questlog.rules.heroquest import quest_file
from questlog.rules.heroquest.components import BOX
from questlog.rules.heroquest.plan import Quest


def read_quest(table: Table, document: Document) -> Quest:
    """Raises Refused, with every problem in the file."""
    source = Source(document.name, document.text)
    if document.text.lstrip().startswith("<") or document.name.lower().endswith(".xml"):
        from questlog.rules.heroquest import heroscribe  # Most games need no XML parser.

        return heroscribe.read(source, BOX(table))
    return quest_file.read(source, BOX(table))
