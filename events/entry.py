"""One accepted command, as the log keeps it."""

from questlog.events.classes import frozen
from questlog.events.vocabulary import Event

# Entries that are points in play. JOINED follows a COMMAND that the same line implied.
START, COMMAND, JOINED, BOT, AUTO, AMEND = "start", "command", "joined", "bot", "auto", "amend"
PLAY = frozenset({START, COMMAND, JOINED, BOT, AUTO, AMEND})

# Entries that belong to the record. They change no state and are never rewound.
UNDO, REDO, NOTE, DISPUTE, RULING, SECRET = "undo", "redo", "note", "dispute", "ruling", "secret"
KINDS = PLAY | {UNDO, REDO, NOTE, DISPUTE, RULING, SECRET}


@frozen(slots=False)
class Entry:
    """`number` and `hash` follow the order of writing; `parent` follows play.

    `audience` may read the `line`. `time` is in Unix seconds, `id` is the sender's retry ID, and
    `origin` is the entry that an amend decided again to make this one.
    """

    number: int
    parent: int
    kind: str
    seat: str
    time: int
    line: str
    audience: str
    id: str
    origin: int
    events: tuple[Event, ...]
    hash: bytes

    @property
    def point(self) -> int:
        """The entry at which play stands once this one is written."""
        return self.number if self.kind in PLAY else self.parent
