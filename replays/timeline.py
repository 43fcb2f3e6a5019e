"""The tree of entries: where play stands, the state at any entry, and appending."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from time import time
from typing import Any

from questlog.engine.core import core
from questlog.engine.decide.referee import Decision
from questlog.engine.table import Table
from questlog.events import vocabulary as ev
from questlog.events.entry import PLAY, SECRET, Entry
from questlog.events.errors import Damaged, Refused
from questlog.events.parts import EVERYONE, Rule
from questlog.events.store.codec import GENESIS, MALFORMED, seal, unpack_row
from questlog.events.store.log import Log, Row
from questlog.projections.fold import after, fold
from questlog.projections.state import State
from questlog.replays import checkpoints

RECENT = 16  # States kept in memory, so that undo at the table reads nothing.
NEAR = 512  # Entries, beyond which a checkpoint is not just folded forward from.
LOOK_AHEAD = 50  # Entries after a question, among which its answers are sought.
LONG = 2000  # Entries to fold, beyond which it pays to prepare stand-ins for their events.


@core.upgrade
def _from_format_1(table: Table, version: str) -> None:
    """Registered here, since every stored game is read through a timeline."""
    if version == "1":
        from questlog.replays import format1  # Most games have no need of it.

        format1.upgrade(table)


class Timeline:
    """`last` is the last entry written, and `state` the table where play stands.

    Use it as a context manager to write: all of the block's entries are saved, or none.
    """

    def __init__(self, log: Log) -> None:
        self.log = log
        self._keeper = checkpoints.Keeper(log)
        self.last, self.hash, self.state = 0, GENESIS, State()
        self.written: list[tuple[bytes, bytes]] = []  # The bodies and hashes of this transaction.
        self.saved = 0  # The last entry that was committed from here.
        self.distrusted: set[int] = set()
        self._spacing = checkpoints.SPACING_IN_MEMORY if log.in_memory else checkpoints.SPACING
        self._recent: deque[State] = deque(maxlen=RECENT)
        self._secrets: dict[int, str] | None = None
        self._kept: dict[int, Entry] = {}  # Those of packs and disputes, which are read often.

    def refresh(self) -> None:
        """Catch up with what other programs have written."""
        last, digest = self.log.head()
        if digest != self.hash or last != self.last:
            self._secrets = None
            self._recent.clear()
            self.last, self.hash, self.state = last, digest, self.rebuild(last)

    def __enter__(self) -> "Timeline":
        last, digest = self.log.begin()
        if digest != self.hash or last != self.last:
            try:
                self.refresh()
            except BaseException:
                self.log.rollback()
                raise
        self._before, self.written = (last, digest, self.state), []
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            return self._abandon()
        try:
            if self._keeper.met_outdated and self.written:
                self._renew_checkpoints()
            self.log.commit()
        except BaseException:
            self._abandon()
            raise
        if self.written:
            self.saved = self.last
        return None

    def _abandon(self) -> None:
        self.log.rollback()
        if self.last != self._before[0]:
            self.last, self.hash, self.state = self._before
            self._secrets = None
            self._recent.clear()
            self._kept.clear()

    def _renew_checkpoints(self) -> None:
        """Replace an earlier release's, or each look at its entries would fold from the start."""
        stored = checkpoints.latest_first(self.log, 1, self.last)
        outdated = [saved.entry for saved in stored if checkpoints.is_outdated(saved)]
        state = State()
        with suppress(Damaged):  # It is reported if play ever reaches it.
            for number in reversed(outdated):
                rows = list(self.log.rows(state.entry + 1, number))
                if not _fold_straight(state, rows, unpack_row):
                    state = self.rebuild(number).copy()
                if state.entry == number and not state.paused:
                    self._keeper.save(state, rows[-1][2])
        self._keeper.met_outdated = False

    # Writing

    def append(self, made: Decision, id: str = "", when: int | None = None) -> None:
        """Write the next entry. Play then stands at the decision's state."""
        number, state = self.last + 1, made.state
        body, digest = seal(
            self.hash,
            (
                number,
                made.parent,
                made.kind,
                made.seat,
                int(time()) if when is None else when,
                made.line,
                made.audience,
                id,
                made.origin,
                made.events,
            ),
        )
        self.log.append(number, body, digest, made.kind, id)
        if made.kind == SECRET:
            self._secrets = None
        elif not state.depth % self._spacing and state.entry == number and not state.paused:
            self._keeper.keep(state, digest)
        self._recent.append(self.state)
        self.last, self.hash, self.state = number, digest, state
        self.written.append((body, digest))

    def record(
        self, kind: str, seat: str, line: str, events: Sequence[ev.Event], point: int = 0
    ) -> Decision:
        """An entry of the record, after which play stands at `point`, or where it stood."""
        state = self.state_at(point) if point else self.state
        audience = next((event.audience for event in events), EVERYONE)
        return Decision(state.entry, kind, seat, line, audience, events, state)

    def adopt(self, entry: Entry) -> None:
        """Write an entry that comes from another copy of a game."""
        state = self.state_at(entry.parent) if entry.parent else State()
        if state.entry != entry.parent:
            raise ValueError(f"its parent, {entry.parent}, is not an entry of play")
        state = after(state, entry)
        fields = entry.kind, entry.seat, entry.line, entry.audience, entry.events
        self.written.clear()
        self.append(Decision(entry.parent, *fields, state, entry.origin), entry.id, entry.time)

    # Reading

    def must_exist(self, number: int) -> int:
        if type(number) is not int or not 1 <= number <= self.last:
            reason = f"There is no entry {number!r}: they run from 1 to {self.last}."
            raise Refused("unknown", reason, "core.record")
        return number

    def entry(self, number: int) -> Entry:
        return self.log.entry(self.must_exist(number))

    def state_at(self, number: int) -> State:
        """The table as it stood when an entry had just been written."""
        if state := self._remembered(number):
            return state
        state = self.rebuild(self.must_exist(number))
        self._recent.append(state)
        return state

    def _remembered(self, point: int) -> State | None:
        if not point:
            return None
        if point == self.state.entry:
            return self.state
        for state in reversed(self._recent):
            if state.entry == point:
                return state
        return None

    def rebuild(self, number: int, *, from_start: bool = False) -> State:
        """Fold the stored entries, from the nearest good checkpoint unless `from_start`."""
        if state := self._straight(number) if from_start else self._from_checkpoint(number):
            return state
        state, runs = self._plan(number, from_start)
        read = _reader(sum(last - first for first, last in runs))
        for first, last in reversed(runs):
            if not _fold_straight(state, self.log.rows(first, last), read):
                raise Damaged(first, "does not follow from its parent")
        return state

    def _from_checkpoint(self, number: int) -> State | None:
        """Nearly always, play runs straight from the last checkpoint to an entry.

        But the record adds no checkpoints, so after a long run of notes or undos it is not tried.
        """
        saved, rows = self.log.since_checkpoint(number, NEAR)
        if not rows:
            return None
        state = self._keeper.restore(saved, rows.pop(0)[2]) if saved else State()
        trusted = state and state.entry not in self.distrusted
        return state if state and trusted and _fold_straight(state, rows, unpack_row) else None

    def _straight(self, number: int) -> State | None:
        """The state at an entry, if nothing before it was undone."""
        state = State()
        return state if _fold_straight(state, self.log.rows(1, number), _reader(number)) else None

    def _plan(self, number: int, from_start: bool) -> tuple[State, list[list[int]]]:
        """Walk a line back to a known state, noting its unbroken runs of entries."""
        runs: list[list[int]] = []
        point = self.log.entry(number).point
        if not from_start and (known := self._remembered(point)):
            return known, runs
        saved = None if from_start else self.log.checkpoint(number)
        for entry in self.line(point):
            if saved and saved.entry > entry.number:
                saved = self.log.checkpoint(entry.number)
            usable = saved and saved.entry == entry.number and saved.entry not in self.distrusted
            if saved and usable and (state := self._keeper.restore(saved, entry.hash)):
                return state, runs
            if runs and runs[-1][0] == entry.number + 1:
                runs[-1][0] = entry.number
            else:
                runs.append([entry.number, entry.number])
        return State(), runs

    def backwards(self, number: int) -> Iterator[Entry]:
        """Every entry from one back to the first, read a page at a time."""
        page = 4
        while number > 0:
            first = max(1, number - page + 1)
            yield from reversed(list(self.log.entries(first, number)))
            number, page = first - 1, min(page * 2, 512)

    def line(self, point: int) -> Iterator[Entry]:
        """An entry of play, its parent, and so on back to the first."""
        while point:
            for entry in self.backwards(point):
                if entry.number != point:
                    break
                yield entry
                point = entry.parent

    def action(self, number: int) -> list[Entry]:
        """The entries of the action that an entry belongs to: a command and its answers."""
        entry = self.entry(number)
        if entry.kind not in PLAY:
            return [entry]
        found: list[Entry] = []
        for earlier in self.line(number):
            if found and not asks(earlier):
                break
            found.append(earlier)
        found.reverse()
        if not asks(entry):
            return found
        for later in self.log.entries(number + 1, min(self.last, number + LOOK_AHEAD)):
            if later.kind in PLAY and (not asks(found[-1]) or later.parent != found[-1].number):
                break
            if later.kind in PLAY:
                found.append(later)
        return found

    def of_kind(self, kind: str) -> Iterator[Entry]:
        return map(self._keep, self.log.find_kind(kind))

    def _keep(self, number: int) -> Entry:
        if number not in self._kept:
            self._kept[number] = self.log.entry(number)
        return self._kept[number]

    def secrets(self) -> Mapping[int, str]:
        """The dice secrets by number. They belong to the record, so undo does not touch them."""
        if self._secrets is None:
            self._secrets = {kept.number: kept.secret for kept in self.kept_secrets()}
        return self._secrets

    def kept_secrets(self) -> list[ev.SecretKept]:
        entries = (self._keep(1), *self.of_kind(SECRET))
        return [e for entry in entries for e in entry.events if isinstance(e, ev.SecretKept)]

    def pack_events(self, state: State) -> Iterator[ev.Event]:
        """The events that recorded the packs in force at a state, with their options."""
        for since in sorted({pack.since for pack in state.packs.values()}):
            yield from self._keep(since).events

    def rules(self, state: State) -> dict[str, tuple[Rule, ev.PackAdded]]:
        """The wording of each rule as it was at a state, and the pack that it came in."""
        packs = (e for e in self.pack_events(state) if isinstance(e, ev.PackAdded))
        return {rule.id: (rule, pack) for pack in packs for rule in pack.rules}


def asks(entry: Entry) -> bool:
    return bool(entry.events) and isinstance(entry.events[-1], ev.Asked)


def _reader(rows: int) -> Callable[[bytes], Any]:
    if rows < LONG:
        return unpack_row
    from questlog.events.store import stand_ins

    return stand_ins.unpack_row


def _fold_straight(state: State, rows: Iterable[Row], read: Callable[[bytes], Any]) -> bool:
    """Fold rows for as long as each follows from the one before. Returns whether all did."""
    for stored_as, body, _ in rows:
        try:
            number, parent, kind, seat, _, line, _, _, _, events = read(body)
            if number != stored_as:
                raise ValueError
            if parent != state.entry:
                return False
            if kind in PLAY:
                fold(state, number, seat, line, events)
        except MALFORMED:
            raise Damaged(stored_as, "cannot be read") from None
    return True
