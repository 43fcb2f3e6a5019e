"""Checking a whole game: its chain, checkpoints, dice and receipts, and every decision."""

import re
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from math import inf

from questlog.engine.decide.referee import UPGRADE
from questlog.engine.rulebook.book import Library
from questlog.events import vocabulary as ev
from questlog.events.entry import AMEND, AUTO, PLAY, Entry
from questlog.events.errors import Damaged, Refused
from questlog.events.store.codec import MALFORMED
from questlog.events.store.log import Checkpoint, Log
from questlog.projections.fold import after
from questlog.projections.state import State
from questlog.projections.view import RECEIPT_BYTES
from questlog.replays import checkpoints
from questlog.replays.audit.fairness import Proof
from questlog.replays.audit.stretches import Dispatcher
from questlog.replays.audit.verdict import CHECKPOINT, DAMAGE, DIFFERS, RECEIPT
from questlog.replays.audit.verdict import Finding as Finding
from questlog.replays.audit.verdict import Verdict as Verdict
from questlog.replays.history import Progress as Progress
from questlog.replays.timeline import Timeline

LONG = 3000  # Entries. A shorter game is decided again before workers would have started.
_RECENT = 500  # States kept for undos to return to. An older format's checkpoints cannot serve.
_PAGE = 2000
_OF_A_PACK = (ev.PackAdded, ev.Tracked, ev.OptionSet, ev.StatChanged)
_UNDECIDED = (ev.Amended, ev.Reminded, ev.Asked, *_OF_A_PACK)


def receipt(number: int, digest: bytes) -> str:
    return f"{number}-{digest[:RECEIPT_BYTES].hex()}"


def read_receipts(texts: Sequence[str]) -> list[tuple[int, str]]:
    found = []
    for text in texts:
        tidy = re.sub(r"\s", "", text.lower())
        if not (
            match := re.fullmatch(rf"([1-9][0-9]{{0,11}})-[0-9a-f]{{{2 * RECEIPT_BYTES}}}", tidy)
        ):
            reason = (
                f"{text[:40]!r} is not a receipt, which looks like {receipt(57, bytes(range(32)))}."
            )
            raise Refused("malformed", reason, "core.record")
        found.append((int(match[1]), tidy))
    return found


def verify(
    log: Log,
    library: Library,
    receipts: Sequence[str] = (),
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> Verdict:
    """Reads the entries in order, in constant memory.

    With an `executor`, its workers help to decide a long game again. All else is checked here, and
    each stretch starts from a state that was folded here, so the verdict is the same without one.
    """
    held = read_receipts(receipts)
    check = _Check(log, held)
    verdict, secrets = check.verdict, check.proof.secrets
    try:
        last, _ = log.head()
        workers = executor if last >= LONG else None
        with closing(Dispatcher(log, library, secrets, verdict, workers)) as dispatcher:
            try:
                check.all(last, dispatcher.decide, progress)
            except Damaged:
                dispatcher.finish()
                raise
            dispatcher.finish()
        for number, text in (pair for pair in held if pair[0] > last):
            verdict.add(
                Finding(RECEIPT, number, f"is gone: the log was cut short after receipt {text}")
            )
        for fault in log.faults():
            verdict.add(Finding(DAMAGE, 0, f"is damaged outside its entries ({fault})"))
    except Damaged as damage:
        verdict.add(Finding(DAMAGE, damage.entry, damage.problem))
    verdict.rolls = check.proof.checked
    verdict.findings.sort(key=lambda finding: (finding.entry or inf, finding.kind == DIFFERS))
    return verdict


class _Check:
    def __init__(self, log: Log, receipts: Sequence[tuple[int, str]]) -> None:
        self.timeline, self.verdict, self.proof = Timeline(log), Verdict(), Proof()
        self.state = State()
        self._receipts = receipts
        self._recent: OrderedDict[int, State] = OrderedDict()
        self._saved: dict[int, Checkpoint] = {}
        self._pack, self._keeper = checkpoints.Packer(), checkpoints.Keeper(log)

    def all(
        self, last: int, decide: Callable[[State, Entry, State], None], progress: Progress | None
    ) -> None:
        if not last:
            raise Damaged(1, "is missing")
        for entry in self.timeline.log.entries(1, last):
            before = self._fold(entry)
            self._checkpoint(entry)
            if self._was_decided(before, entry):
                decide(before, entry, self.state)
            for number, text in self._receipts:
                if number == entry.number and receipt(number, entry.hash) != text:
                    problem = f"or an earlier one was rewritten after receipt {text}"
                    self.verdict.add(Finding(RECEIPT, number, problem))
            if progress:
                progress(entry.number, last)

    def _fold(self, entry: Entry) -> State:
        """Check an entry's dice, and move on to its state. Returns the state at its parent."""
        self.verdict.entries = self.timeline.last = entry.number
        try:
            for problem in self.proof.problems(entry):
                self.verdict.add(Finding(DAMAGE, entry.number, problem))
            before = self._state_at(entry.parent)
            self.state = after(before, entry)
        except MALFORMED:
            raise Damaged(entry.number, "does not follow from its parent") from None
        self._recent[entry.number] = self.state
        if len(self._recent) > _RECENT:
            self._recent.popitem(last=False)
        return before

    def _state_at(self, number: int) -> State:
        if number == self.state.entry:
            return self.state
        if not number:
            return State()
        return self._recent.get(number) or self.timeline.state_at(number)

    def _was_decided(self, before: State, entry: Entry) -> bool:
        """Whether the rules decided an entry. One that plays something without them is damage."""
        if entry.kind != AMEND and entry.line != f"{AUTO} {UPGRADE}":
            return entry.kind in PLAY and entry.number > 1
        if all(isinstance(event, _UNDECIDED) for event in entry.events):
            return False
        if entry.kind != AMEND and _versions(before) != _versions(self.state):
            return True
        self.verdict.add(Finding(DAMAGE, entry.number, "plays something, which it may not"))
        return False

    def _checkpoint(self, entry: Entry) -> None:
        if entry.number % _PAGE == 1:
            page = entry.number, entry.number + _PAGE - 1
            self._saved = {c.entry: c for c in checkpoints.latest_first(self.timeline.log, *page)}
        saved = self._saved.get(entry.number)
        if not saved or checkpoints.is_outdated(saved):
            return
        # A checkpoint holds no waiting action, and is of the entry at which play stands.
        possible = not self.state.paused and self.state.entry == entry.number
        true = self._pack(self.state) if possible else b""
        if possible and self._keeper.contents(saved, entry.hash) == true:
            return
        restored = self._keeper.restore(saved, entry.hash)
        if restored is None:
            text = "has a damaged checkpoint, which costs only time"
            self.verdict.add(Finding(CHECKPOINT, entry.number, text))
        elif not checkpoints.packs_as(restored, true):
            self.timeline.distrusted.add(entry.number)
            self.verdict.add(
                Finding(DAMAGE, entry.number, "has a checkpoint that shows another table")
            )


def _versions(state: State) -> list[str]:
    return [pack.version.rpartition("+")[0] for pack in state.packs.values()]
