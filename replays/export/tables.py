"""The line of play as plain SQLite tables, for Datasette, pandas or SQL.

sqlite-utils is slow to import, so import this module only to export.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from questlog.events import vocabulary as ev
from questlog.events.errors import FileProblem
from questlog.events.store.drafts import new_file
from questlog.projections.chronicle.company import Company
from questlog.projections.narration import story
from questlog.projections.state import State
from questlog.replays.audit import record
from questlog.replays.chronicle import Reader
from questlog.replays.history import Filter, Progress, line_of_play
from questlog.replays.timeline import Timeline

BATCH = 1000  # Entries whose rows are held in memory.
Row = dict[str, Any]

_EVENT = {"id": int, "entry": int, "figure": str}
_HARM = {**_EVENT, "by_figure": str, "cause": str}
# The first column of each table is its primary key.
COLUMNS: dict[str, dict[str, type]] = {
    "quests": {"number": int, "title": str, "outcome": str},
    "figures": {"id": str, "name": str, "kind": str, "side": str, "seat": str, "hero": bool},
    "entries": {
        "number": int,
        "quest": int,
        "time": str,
        "kind": str,
        "seat": str,
        "line": str,
        "story": str,
    },
    "rolls": {
        **_EVENT,
        "purpose": str,
        "die": str,
        "dice": int,
        "faces": str,
        "counted": str,
        "score": int,
        "result": int,
        "entered": bool,
        "rule": str,
    },
    "wounds": {**_HARM, "amount": int, "rule": str},
    "healing": {**_HARM, "amount": int, "rule": str},
    "kills": {**_HARM, "rule": str},
    "finds": {**_EVENT, "item": str, "kind": str, "amount": int, "rule": str},
    "notes": {"entry": int, "seat": str, "text": str},
    "rulings": {
        "dispute": int,
        "target": int,
        "seat": str,
        "claim": str,
        "entry": int,
        "verdict": str,
        "reason": str,
        "rules": str,
    },
}
_KEYS = {
    "quest": ("quests", "number"),
    "entry": ("entries", "number"),
    "dispute": ("entries", "number"),
    "figure": ("figures", "id"),
    "by_figure": ("figures", "id"),
}
_SEARCHED = {"entries": ("line", "story"), "notes": ("text",), "rulings": ("claim", "reason")}


def write_tables(
    timeline: Timeline, seat: str, path: Path, progress: Progress | None = None
) -> None:
    try:
        with (
            new_file(path, private=False, database=True) as draft,
            closing(sqlite3.connect(draft)) as connection,
        ):
            db = Database(connection, execute_plugins=False)
            with db.atomic():
                _create(db)
                for batch in _batches(timeline, seat, progress):
                    for table, rows in batch.items():
                        db.table(table).insert_all(rows)
                db.index_foreign_keys()
                for table, columns in _SEARCHED.items():
                    db.table(table).enable_fts(columns, tokenize="porter")
    except sqlite3.Error as error:
        raise FileProblem(f"{path} cannot be written: {error}.") from None


def _create(db: Database) -> None:
    for table, columns in COLUMNS.items():
        keys = [(column, *_KEYS[column]) for column in columns if column in _KEYS]
        db.create_table(table, columns, pk=next(iter(columns)), foreign_keys=keys)


def _batches(
    timeline: Timeline, seat: str, progress: Progress | None
) -> Iterator[dict[str, list[Row]]]:
    reader = Reader(timeline, State())
    company = reader.company
    quests: list[Row] = []
    batch: dict[str, list[Row]] = defaultdict(list)
    for listed in line_of_play(timeline, seat, Filter(), progress):
        entry = listed.entry
        told = story(entry.events, company.cast)
        for step in reader.steps(entry):
            match event := step.event:
                case ev.QuestStarted():
                    quests.append({"title": event.title, "outcome": None})
                case ev.QuestEnded() if event.outcome and quests:
                    quests[-1]["outcome"] = event.outcome
                case ev.Noted():
                    note = {"entry": entry.number, "seat": entry.seat, "text": event.text}
                    batch["notes"].append(note)
                case _ if found := _row(event, company):
                    table, row = found
                    batch[table].append({"entry": entry.number, **row, "rule": event.rule or None})
        batch["entries"].append(
            {
                "number": entry.number,
                "quest": len(quests) or None,
                "time": datetime.fromtimestamp(listed.time, UTC).isoformat(),
                "kind": entry.kind,
                "seat": entry.seat,
                "line": entry.line,
                "story": "\n".join(told),
            }
        )
        if len(batch["entries"]) == BATCH:
            yield batch
            batch = defaultdict(list)
    yield batch
    yield {
        "quests": quests,
        "figures": list(_figures(company)),
        "rulings": [_ruling(dispute) for dispute in record.disputes(timeline, seat)],
    }


def _row(event: ev.Event, company: Company) -> tuple[str, Row] | None:
    def figure(id: str) -> str | None:
        return id if id in company.cast else None

    def harm(event: ev.LifeChanged | ev.Killed) -> Row:
        cause = event.cause or None
        return {"figure": figure(event.figure), "by_figure": figure(event.by), "cause": cause}

    match event:
        case ev.DiceRolled() if event.count:
            return "rolls", {"figure": figure(event.figure), **_roll(event)}
        case ev.Wounded():
            return "wounds", {**harm(event), "amount": event.amount}
        case ev.Healed() if event.counter == company.life_counter:
            return "healing", {**harm(event), "amount": event.amount}
        case ev.Killed():
            return "kills", harm(event)
        case ev.ItemFound():
            found = {"item": event.name, "kind": event.kind, "amount": 1}
            return "finds", {"figure": figure(event.owner), **found}
        case ev.MoneyFound():
            found = {"item": event.counter, "kind": "money", "amount": event.by}
            return "finds", {"figure": figure(event.owner), **found}
    return None


def _roll(roll: ev.DiceRolled) -> Row:
    return {
        "purpose": roll.purpose,
        "die": roll.die,
        "dice": roll.count,
        "faces": " ".join(roll.faces) or None,
        "counted": roll.counted or None,
        "score": roll.natural if roll.counted else None,
        "result": roll.result if roll.counted else None,
        "entered": not roll.key,
    }


def _figures(company: Company) -> Iterator[Row]:
    for figure in company.cast.values():
        names = {"id": figure.id, "name": figure.name, "kind": figure.kind}
        yield {
            **names,
            "side": figure.side,
            "seat": figure.seat,
            "hero": company.is_hero(figure.id),
        }


def _ruling(dispute: record.Dispute) -> Row:
    return {
        "dispute": dispute.number,
        "target": dispute.target,
        "seat": dispute.seat,
        "claim": dispute.claim,
        "entry": dispute.ruled_at or None,
        "verdict": dispute.verdict or None,
        "reason": dispute.reason or None,
        "rules": " ".join(dispute.rules),
    }
