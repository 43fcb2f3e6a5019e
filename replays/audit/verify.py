"""Checking a whole game: its chain, checkpoints, dice and receipts, and every decision."""

import re
from collections.abc import Iterator, Sequence

from attrs import define, evolve, field, frozen

from questlog.engine import dice
from questlog.engine.decide.referee import UPGRADE, Referee
from questlog.engine.notation import split
from questlog.engine.rulebook.book import Library
from questlog.engine.table.inputs import Inputs, Known
from questlog.events import vocabulary as ev
from questlog.events.entry import AMEND, AUTO, PLAY, Entry
from questlog.events.errors import Damaged, Refused
from questlog.events.store.codec import MALFORMED
from questlog.events.store.log import Checkpoint, Log
from questlog.projections.fold import fold
from questlog.projections.narration import sentence
from questlog.projections.state import VERSION, State
from questlog.projections.view import RECEIPT_BYTES
from questlog.replays import checkpoints
from questlog.replays.audit.fairness import Proof
from questlog.replays.history import Progress as Progress
from questlog.replays.timeline import Timeline

DAMAGE, CHECKPOINT, DIFFERS, RECEIPT = "damage", "checkpoint", "differs", "receipt"
MOST_FINDINGS = 100
_PAGE = 2000
_OF_A_PACK = (ev.PackAdded, ev.Tracked, ev.OptionSet, ev.StatChanged)
_UNDECIDED = (ev.Amended, ev.Reminded, ev.Asked, *_OF_A_PACK)


@frozen
class Finding:
    """`detail` may quote hidden events, and is for the GM alone."""

    kind: str
    entry: int
    text: str
    detail: str = ""

    def __str__(self) -> str:
        return f"Entry {self.entry} {self.text}." if self.entry else f"The file {self.text}."


@define
class Verdict:
    """`not_decided` counts the entries whose rules are not here: another version, or none.

    Their chain, dice and checkpoints are checked all the same. `skipped` says what was left out.
    `dice_only` marks the check of a player's export, which has no chain to check.
    """

    entries: int = 0
    decided: int = 0
    rolls: int = 0
    findings: list[Finding] = field(factory=list)
    skipped: list[str] = field(factory=list)
    not_decided: int = 0
    dice_only: bool = False

    @property
    def intact(self) -> bool:
        """Whether the history is as it was written, whatever today's rules make of it."""
        return not any(finding.kind in (DAMAGE, RECEIPT) for finding in self.findings)

    @property
    def ok(self) -> bool:
        return not self.findings

    def add(self, finding: Finding) -> None:
        if sum(other.kind == finding.kind for other in self.findings) < MOST_FINDINGS:
            self.findings.append(finding)

    def skip(self, reason: str) -> None:
        self.not_decided += 1
        if reason not in self.skipped:
            self.skipped.append(reason)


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
    log: Log, library: Library, receipts: Sequence[str] = (), progress: Progress | None = None
) -> Verdict:
    """Reads each entry once, in order, in constant memory."""
    held = read_receipts(receipts)
    check = _Check(log, library)
    verdict = check.verdict
    try:
        last, _ = log.head()
        for entry in log.entries(1, last):
            check.entry(entry)
            for _, text in (pair for pair in held if pair[0] == entry.number):
                if receipt(entry.number, entry.hash) != text:
                    verdict.add(
                        Finding(
                            RECEIPT,
                            entry.number,
                            f"or an earlier one was rewritten after receipt {text}",
                        )
                    )
            if progress:
                progress(entry.number, last)
        if not last:
            raise Damaged(1, "is missing")
        for number, text in (pair for pair in held if pair[0] > last):
            verdict.add(
                Finding(RECEIPT, number, f"is gone: the log was cut short after receipt {text}")
            )
        for fault in log.faults():
            verdict.add(Finding(DAMAGE, 0, f"is damaged outside its entries ({fault})"))
    except Damaged as damage:
        verdict.add(Finding(DAMAGE, damage.entry, damage.problem))
    verdict.rolls = check.proof.checked
    return verdict


class _Check:
    def __init__(self, log: Log, library: Library) -> None:
        self.timeline, self.verdict, self.proof = Timeline(log), Verdict(), Proof()
        self.referee = Referee(library, Inputs(lambda: {0: "", **self.proof.secrets}))
        self.state = State()
        self._saved: dict[int, Checkpoint] = {}

    def entry(self, entry: Entry) -> None:
        self.verdict.entries = self.timeline.last = entry.number
        try:
            for problem in self.proof.problems(entry):
                self.verdict.add(Finding(DAMAGE, entry.number, problem))
            before = self.state
            if entry.parent != before.entry:
                before = self.timeline.state_at(entry.parent) if entry.parent else State()
            self.state = before
            if entry.kind in PLAY:
                self.state = before.copy()
                fold(self.state, entry.number, entry.seat, entry.line, entry.events)
        except MALFORMED:
            raise Damaged(entry.number, "does not follow from its parent") from None
        self._checkpoint(entry)
        plays = not all(isinstance(event, _UNDECIDED) for event in entry.events)
        if entry.kind == AMEND or entry.line == f"{AUTO} {UPGRADE}":
            if plays and entry.kind != AMEND and _versions(before) != _versions(self.state):
                self._decide_again(before, entry)
            elif plays:
                self.verdict.add(Finding(DAMAGE, entry.number, "plays something, which it may not"))
        elif entry.kind in PLAY and entry.number > 1:
            self._decide_again(before, entry)

    def _checkpoint(self, entry: Entry) -> None:
        if entry.number % _PAGE == 1:
            self._saved = dict(self._checkpoints(entry.number, entry.number + _PAGE - 1))
        saved = self._saved.get(entry.number)
        if not saved or (isinstance(saved.version, int) and 0 < saved.version < VERSION):
            return
        restored = checkpoints.restore(saved, entry.hash)
        if restored is None:
            text = "has a damaged checkpoint, which costs only time"
            self.verdict.add(Finding(CHECKPOINT, entry.number, text))
        elif checkpoints.packed(restored) != checkpoints.packed(self.state):
            self.timeline.distrusted.add(entry.number)
            self.verdict.add(
                Finding(DAMAGE, entry.number, "has a checkpoint that shows another table")
            )

    def _checkpoints(self, first: int, last: int) -> Iterator[tuple[int, Checkpoint]]:
        while (saved := self.timeline.log.checkpoint(last)) and saved.entry >= first:
            yield saved.entry, saved
            last = saved.entry - 1

    def _decide_again(self, before: State, entry: Entry) -> None:
        if reason := self._why_undecidable():
            self.verdict.skip(reason)
            return
        self.verdict.decided += 1
        try:
            words = split(entry.line)
            made = self._referee_for(entry).decide(
                before, entry.number, entry.seat, words, entry.kind
            )
            recorded, today = _comparable(entry.events), _comparable(made.events)
            detail = _difference(recorded, today) if recorded != today else ""
        except Refused as refusal:
            detail = f"They would refuse it: {refusal.reason}"
        except MALFORMED as error:
            detail = f"They cannot play it: {error!r}"
        if detail:
            text = "is intact, but the same version of the rules would decide it differently today"
            self.verdict.add(Finding(DIFFERS, entry.number, text, detail))

    def _why_undecidable(self) -> str:
        """Only the version of the rules that decided an entry can say whether it was right."""
        try:
            self.referee.book(self.state)
        except Refused as missing:
            return f"Commands were not decided again. {missing.reason}"
        others = []
        for pack in self.referee.outdated(self.state):
            if pack.decides_otherwise(self.state):
                others.append(f"{pack.name} {pack.version_in(self.state)}, now {pack.data.version}")
        if not others:
            return ""
        return (
            f"Entries decided by another version of the rules ({'; '.join(others)}) were not "
            "decided again. Their chain, dice and checkpoints were checked."
        )

    def _referee_for(self, entry: Entry) -> Referee:
        """An amend keeps old keys, and a fork has no old secret: both reuse their outcomes."""
        keys = (getattr(event, "key", "") for event in entry.events)
        forked = any(key and dice.secret_number(key) not in self.proof.secrets for key in keys)
        reused = bool(entry.origin) or forked
        if not (known := [e for e in entry.events if reused or isinstance(e, ev.DocumentRead)]):
            return self.referee
        inputs = evolve(self.referee.inputs, known=Known(known), as_recorded=reused)
        return Referee(self.referee.library, inputs)


def _versions(state: State) -> list[str]:
    return [pack.version.rpartition("+")[0] for pack in state.packs.values()]


def _comparable(events: Sequence[ev.Event]) -> list[ev.Event]:
    """Without what may differ although the decision is the same."""
    kept = (event for event in events if not isinstance(event, ev.PackAdded))
    # A report of unused words is lost when a line is decided again from its outcomes alone.
    kept = (e for e in kept if not (isinstance(e, ev.Narrated) and e.rule == "core.entered"))
    return [evolve(event, spare="") if isinstance(event, ev.Asked) else event for event in kept]


def _difference(recorded: Sequence[ev.Event], today: Sequence[ev.Event]) -> str:
    pairs = zip((*recorded, None), (*today, None), strict=False)
    was, now = next(pair for pair in pairs if pair[0] != pair[1])
    texts = [f"{sentence(e, {}) or e} [{e.rule}]" if e else "nothing more." for e in (was, now)]
    return f"Recorded: {texts[0]} Today: {texts[1]}"
