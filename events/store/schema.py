"""What marks a game file, and the SQL for looking inside its rows."""

from questlog.events.entry import Entry
from questlog.events.store.codec import field_names
from questlog.events.store.log import INDEXED_KINDS

APPLICATION_ID = int.from_bytes(b"QLOG")
FORMAT = 2

TABLES = ("entries", "head", "checkpoints", "fields", "_sqlite_migrations")

COLUMN = {name: f"json_extract(body, '$[{i}]')" for i, name in enumerate(field_names(Entry))}
ID, KIND = COLUMN["id"], COLUMN["kind"]
HAS_ID, IS_INDEXED = f"{ID} != ''", f"{KIND} IN {INDEXED_KINDS}"
