"""Deciding recorded entries again, to see whether the rules still give the same events."""

from collections.abc import Mapping, Sequence

import orjson
from attrs import evolve

from questlog.engine import dice
from questlog.engine.decide.referee import Referee
from questlog.engine.notation import split
from questlog.engine.rulebook.book import Library
from questlog.engine.table.inputs import Inputs, Known
from questlog.events import vocabulary as ev
from questlog.events.entry import Entry
from questlog.events.errors import Refused
from questlog.events.store.codec import MALFORMED, pack, unpack_entry
from questlog.events.store.log import Row
from questlog.projections.fold import after
from questlog.projections.narration import sentence
from questlog.projections.state import State
from questlog.replays.audit.verdict import DIFFERS, Finding, Verdict


class Decider:
    """Adds what it finds to `verdict`. `secrets` are those known when an entry is decided."""

    def __init__(self, library: Library, secrets: Mapping[int, str], verdict: Verdict) -> None:
        self.secrets, self.verdict = secrets, verdict
        self.referee = Referee(library, Inputs(lambda: {0: "", **secrets}))

    def decide(self, before: State, row: Row) -> State:
        """Decide a stored entry again. Returns the state after it, as it was recorded."""
        if state := self._repeated(before, row):
            self.verdict.decided += 1
            return state
        entry = unpack_entry(*row[1:])
        state = after(before, entry)
        self._compare(before, entry, state)
        return state

    def _repeated(self, before: State, row: Row) -> State | None:
        """The state after an entry that comes out as the very same bytes, as nearly all do."""
        number, body, _ = row
        _, _, kind, seat, _, line, *_ = orjson.loads(body)
        if self._why_undecidable(before):
            return None
        try:
            made = self.referee.decide(before, number, seat, split(line), kind)
        except (Refused, *MALFORMED):
            return None
        same = body.endswith(b",%b]" % pack(made.events)) and made.state.packs is before.packs
        return made.state if same else None

    def _compare(self, before: State, entry: Entry, after: State) -> None:
        if reason := self._why_undecidable(after):
            self.verdict.skip(reason)
            return
        self.verdict.decided += 1
        try:
            words = split(entry.line)
            made = self._referee_for(entry).decide(
                before, entry.number, entry.seat, words, entry.kind
            )
            detail = _difference(entry.events, made.events)
        except Refused as refusal:
            detail = f"They would refuse it: {refusal.reason}"
        except MALFORMED as error:
            detail = f"They cannot play it: {error!r}"
        if detail:
            text = "is intact, but the same version of the rules would decide it differently today"
            self.verdict.add(Finding(DIFFERS, entry.number, text, detail))

    def _why_undecidable(self, state: State) -> str:
        """Only the version of the rules that decided an entry can say whether it was right."""
        try:
            self.referee.book(state)
        except Refused as missing:
            return f"Commands were not decided again. {missing.reason}"
        others = []
        for each in self.referee.outdated(state):
            if each.decides_otherwise(state):
                others.append(f"{each.name} {each.version_in(state)}, now {each.data.version}")
        if not others:
            return ""
        return (
            f"Entries decided by another version of the rules ({'; '.join(others)}) were not "
            "decided again. Their chain, dice and checkpoints were checked."
        )

    def _referee_for(self, entry: Entry) -> Referee:
        """An amend keeps old keys, and a fork has no old secret: both reuse their outcomes."""
        keys = (getattr(event, "key", "") for event in entry.events)
        forked = any(key and dice.secret_number(key) not in self.secrets for key in keys)
        reused = bool(entry.origin) or forked
        if not (known := [e for e in entry.events if reused or isinstance(e, ev.DocumentRead)]):
            return self.referee
        inputs = evolve(self.referee.inputs, known=Known(known), as_recorded=reused)
        return Referee(self.referee.library, inputs)


def _comparable(events: Sequence[ev.Event]) -> list[ev.Event]:
    """Without what may differ although the decision is the same."""
    kept = (event for event in events if not isinstance(event, ev.PackAdded))
    # A report of unused words is lost when a line is decided again from its outcomes alone.
    kept = (e for e in kept if not (isinstance(e, ev.Narrated) and e.rule == "core.entered"))
    return [evolve(event, spare="") if isinstance(event, ev.Asked) else event for event in kept]


def _difference(recorded: Sequence[ev.Event], today: Sequence[ev.Event]) -> str:
    if tuple(recorded) == tuple(today):
        return ""
    recorded, today = _comparable(recorded), _comparable(today)
    if recorded == today:
        return ""
    pairs = zip((*recorded, None), (*today, None), strict=False)
    was, now = next(pair for pair in pairs if pair[0] != pair[1])
    texts = [f"{sentence(e, {}) or e} [{e.rule}]" if e else "nothing more." for e in (was, now)]
    return f"Recorded: {texts[0]} Today: {texts[1]}"
