"""Reading a quest, whether it is in our own TOML or drawn in HeroScribe."""

from questlog.engine.content.reader import Source
from questlog.engine.table import Table
from questlog.projections.state import Document
from questlog.rules.heroquest import quest_file
from questlog.rules.heroquest.box import BOX
from questlog.rules.heroquest.edition import follow_quest
from questlog.rules.heroquest.plan import Quest


def read_quest(table: Table, document: Document) -> Quest:
    """Raises Refused, with every problem in the file."""
    source = Source(document.name, document.text)
    if document.text.lstrip().startswith("<") or document.name.lower().endswith(".xml"):
        from questlog.rules.heroquest import heroscribe  # Most games need no XML parser.

        return heroscribe.read(source, BOX(table))
    return quest_file.read(source, BOX(table))


def follow_waiting_quest(table: Table) -> None:
    """The first hero joins before the first quest is laid out, and is armed by its edition."""
    if len(table.state.figures) == 1 and (document := table.state.documents.get("quest")):
        follow_quest(table, read_quest(table, document).edition)
