"""All that knows of format 1, in which the first release stored its games."""

from typing import TYPE_CHECKING

from questlog.events.store import schema

if TYPE_CHECKING:
    from sqlite_utils import Database

FORMAT = 1


def record_first_migration(db: "Database") -> None:
    """A file in format 1 has the tables that the first migration makes, and no record of it."""
    from sqlite_utils import Migrations  # Slow to import, and playing does not need it.

    if db.execute("PRAGMA user_version").fetchone() == (FORMAT,):
        already_done = Migrations(schema.MIGRATION_SET)
        already_done(name=schema.FIRST_MIGRATION)(lambda _: None)
        already_done.apply(db)
