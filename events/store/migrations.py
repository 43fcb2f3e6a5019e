"""The layout of a game file, step by step. No step ever rewrites an entry.

sqlite-utils is slow to import, so import this module only to create or upgrade a file.
"""

import sqlite3
from collections.abc import Iterator
from typing import Any, get_args

import attrs
from sqlite_utils import Database, Migrations

from questlog.events.entry import Entry
from questlog.events.store import schema
from questlog.events.store.codec import GENESIS, field_names
from questlog.events.store.schema import COLUMN, HAS_ID, ID, IS_INDEXED, KIND
from questlog.events.vocabulary import VOCABULARY

_HISTORY = f"""
SELECT number, {COLUMN["parent"]} AS parent, {KIND} AS kind, {COLUMN["seat"]} AS seat,
    datetime({COLUMN["time"]}, 'unixepoch') AS time, {COLUMN["line"]} AS line,
    lower(hex(hash)) AS hash
FROM entries"""

_EVENTS = f"""
SELECT number AS entry, e.key AS position, json_extract(e.value, '$[0]') AS event,
    json_extract(e.value, '$[1]') AS rule, json_extract(e.value, '$[2]') AS audience,
    (SELECT json_group_object(name, json_extract(e.value, '$[' || position || ']')) FROM fields
        WHERE type = json_extract(e.value, '$[0]') AND position > 3) AS details
FROM entries, json_each({COLUMN["events"]}) AS e"""

migrations = Migrations("questlog")


def migrate(connection: sqlite3.Connection) -> None:
    """Bring an empty or older file to today's format, within the caller's transaction."""
    db = Database(connection, execute_plugins=False)
    migrations.apply(db)


@migrations()
def create_tables(db: Database) -> None:
    if db.table("entries").exists():
        return  # The file is older than its record of migrations.
    db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    entries = {"number": int, "body": str, "hash": bytes}
    db.create_table("entries", entries, pk="number", not_null=("body", "hash"))
    # The chain alone cannot show that its last entries were removed.
    db.table("head").insert({"number": 0, "hash": GENESIS})
    saved = {"entry": int, "version": int, "entry_hash": bytes, "checksum": bytes, "state": bytes}
    db.create_table("checkpoints", saved, pk="entry")
    db.create_table("fields", {"type": str, "position": int, "name": str})
    db.execute(f"CREATE INDEX entries_by_id ON entries ({ID}) WHERE {HAS_ID}")
    db.execute(f"CREATE INDEX entries_by_kind ON entries ({KIND}) WHERE {IS_INDEXED}")
    db.create_view("history", _HISTORY)
    db.create_view("events", _EVENTS)


@migrations()
def format_2(db: Database) -> None:
    _name_new_fields(db)
    db.execute("PRAGMA user_version = 2")


def _name_new_fields(db: Database) -> None:
    types: dict[str, type] = {**VOCABULARY, "Entry": Entry}
    for event in VOCABULARY.values():
        types |= {part.__name__: part for part in _parts(event)}
    named = {row["type"] for row in db.query("SELECT DISTINCT type FROM fields")}
    db.table("fields").insert_all(
        {"type": tag, "position": position, "name": name}
        for tag, cls in types.items()
        if tag not in named
        for position, name in enumerate(field_names(cls))
    )


def _parts(kind: Any) -> Iterator[type]:
    """The classes that are stored as rows somewhere inside a value of this type."""
    inner_types = [f.type for f in attrs.fields(kind)] if attrs.has(kind) else get_args(kind)
    for inner in inner_types:
        if isinstance(inner, type) and attrs.has(inner):
            yield inner
        yield from _parts(inner)
