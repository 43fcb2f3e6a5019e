"""The layout of a game file."""

import sqlite3

from questlog.events.codec import GENESIS, field_names
from questlog.events.entry import Entry
from questlog.events.log import INDEXED_KINDS
from questlog.events.parts import Feature, Figure, Modifier, Rule
from questlog.events.vocabulary import VOCABULARY

APPLICATION_ID = int.from_bytes(b"QLOG")
FORMAT = 1

_COLUMN = {name: f"json_extract(body, '$[{i}]')" for i, name in enumerate(field_names(Entry))}
ID, KIND = _COLUMN["id"], _COLUMN["kind"]
HAS_ID, IS_INDEXED = f"{ID} != ''", f"{KIND} IN {INDEXED_KINDS}"

_HISTORY = f"""
SELECT number, {_COLUMN["parent"]} AS parent, {KIND} AS kind, {_COLUMN["seat"]} AS seat,
    datetime({_COLUMN["time"]}, 'unixepoch') AS time, {_COLUMN["line"]} AS line,
    lower(hex(hash)) AS hash
FROM entries"""

_EVENTS = f"""
SELECT number AS entry, e.key AS position, json_extract(e.value, '$[0]') AS event,
    json_extract(e.value, '$[1]') AS rule, json_extract(e.value, '$[2]') AS audience,
    (SELECT json_group_object(name, json_extract(e.value, '$[' || position || ']')) FROM fields
        WHERE type = json_extract(e.value, '$[0]') AND position > 3) AS details
FROM entries, json_each({_COLUMN["events"]}) AS e"""


def create(connection: sqlite3.Connection) -> None:
    from sqlite_utils import Database  # Slow to import, and playing does not need it.

    db = Database(connection, execute_plugins=False)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
    entries = {"number": int, "body": str, "hash": bytes}
    db.create_table("entries", entries, pk="number", not_null=("body", "hash"))
    # The chain alone cannot show that its last entries were removed.
    db.table("head").insert({"number": 0, "hash": GENESIS})
    saved = {"entry": int, "version": int, "entry_hash": bytes, "checksum": bytes, "state": bytes}
    db.create_table("checkpoints", saved, pk="entry")
    types = {**VOCABULARY, **{c.__name__: c for c in (Entry, Feature, Figure, Modifier, Rule)}}
    db.table("fields").insert_all(
        {"type": tag, "position": position, "name": name}
        for tag, cls in types.items()
        for position, name in enumerate(field_names(cls))
    )
    db.execute(f"CREATE INDEX entries_by_id ON entries ({ID}) WHERE {HAS_ID}")
    db.execute(f"CREATE INDEX entries_by_kind ON entries ({KIND}) WHERE {IS_INDEXED}")
    db.create_view("history", _HISTORY)
    db.create_view("events", _EVENTS)
