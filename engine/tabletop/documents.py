"""Quest, party and content files: read once, kept in the game, and put away when set up."""

from collections.abc import Sequence

from questlog.engine.notation import slug
from questlog.engine.table import Table
from questlog.engine.table.questions import recall
from questlog.engine.table.recorder import Accepted
from questlog.events import vocabulary as ev
from questlog.events.errors import unknown
from questlog.events.parts import CONTENT, EVERYONE, GM
from questlog.projections.state import Document


def load(table: Table, kind: str, name: str = "") -> Document:
    """Record one of the samples, or else a file. A quest or party is the GM's secret."""
    samples = table.book.samples(kind)
    name = str(name) or next(iter(samples), "")
    before, _ = recall(table, ev.DocumentRead, kind, name)
    if before:
        text = before.text
    elif slug(name) in samples:
        text = samples[slug(name)]()
    elif not any(mark in name for mark in "./\\"):
        raise unknown(f"sample {kind}", name, samples, "core.content")
    else:
        from questlog.engine.checks.vetting import vet  # Most commands read no file.

        text = table.inputs.read_file(name)
        vet(table.book, table.state.content, kind, Document(name, text))
    audience = EVERYONE if kind == CONTENT else GM
    table.action.conceal(audience)
    with table.secretly(audience), table.citing("core.content"):
        table.record(ev.DocumentRead, kind, name, text)
    return Document(name, text)


def put_away(table: Table, kind: str) -> Document:
    """Take a loaded document, to set it up."""
    if table.inputs.rehearsal and kind not in table.state.documents:
        raise Accepted  # A player's view does not hold it, so the rehearsal can go no further.
    document = table.state.documents[kind]
    with table.secretly(), table.citing("core.content"):
        table.record(ev.DocumentRead, kind, "", "")
    return document


def vet_typed(table: Table, sort: str, words: Sequence[str]) -> None:
    """Refuse typed names that no rule reads, unless the command is already on record."""
    if words and not table.inputs.as_recorded and not table.action.so_far:
        from questlog.engine.checks.vetting import vet_words, vocabulary_of

        vet_words(vocabulary_of(table.book, table.state.content), sort, words)
