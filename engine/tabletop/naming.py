"""The names that no figure may have, since a command would be misread."""

from questlog.engine.answers import ANSWER_VERBS, TOTAL
from questlog.engine.table import Table
from questlog.engine.table.questions import NOBODY_WORDS
from questlog.events.parts import GM, NOBODY
from questlog.projections.geometry.grid import is_square

_OWNERS = (GM, NOBODY, "all", "auto", "party", "quest", "heroes", "monsters")
_RECORD_WORDS = ("undo", "redo", "note", "dispute", "ruling", "continue")
_LOOKING_WORDS = (
    "show",
    "sheets",
    "actions",
    "log",
    "why",
    "not",
    "odds",
    "recap",
    "summary",
    "help",
)
_PLAY_WORDS = (*_LOOKING_WORDS, "quit", "exit")
_ANSWER_WORDS = (*ANSWER_VERBS, *NOBODY_WORDS, TOTAL, "yes", "everyone", "and", "another")
RESERVED = (*_OWNERS, *_RECORD_WORDS, *_PLAY_WORDS, *_ANSWER_WORDS)
KEPT = "kept-names"  # Owns a marker for each name that was given before it became a command word.


def is_kept(table: Table, id: str) -> bool:
    return f"_{id}" in table.markers(KEPT)


def is_command_word(table: Table, id: str) -> bool:
    """Whether a figure with this ID would be mistaken for part of a command."""
    if is_kept(table, id):
        return False
    if id in RESERVED or id[:1].isdigit() or is_square(id):
        return True
    if any(id in pack.reserved for pack in table.book.packs):
        return True
    verbs = (verb for by, named in table.book.verbs.items() if by != GM for verb in named.values())
    return any(id == verb.name or id in (p.keyword for p in verb.params) for verb in verbs)
