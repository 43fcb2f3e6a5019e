"""Reports for people: the recap for next month, and Markdown transcripts and evidence."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime

from attrs import frozen

from questlog.events import vocabulary as ev
from questlog.events.entry import AUTO, NOTE, PLAY
from questlog.events.errors import unknown
from questlog.projections.chronicle.summary import Summary
from questlog.projections.narration import Cast, headline, one_line, story
from questlog.projections.pieces import set_up
from questlog.projections.sheets import sheets, status
from questlog.projections.state import State
from questlog.projections.view import entry_for, state_for
from questlog.replays.audit import record
from questlog.replays.audit.tracing import mentioning
from questlog.replays.audit.verify import receipt
from questlog.replays.audit.why import Explainer
from questlog.replays.chronicle import span_of, summarise
from questlog.replays.history import Filter, Listed, Progress, history
from questlog.replays.timeline import Timeline

LATELY = 8


@frozen
class Recap:
    """What is needed to set the table up again."""

    quest: str
    turn: str
    pieces: list[str]
    sheets: list[str]
    cards: list[str]
    lately: list[str]
    notes: list[str]
    disputes: list[str]
    receipt: str

    def sections(self) -> dict[str, list[str]]:
        """By heading, without those that are empty."""
        sections = {
            "Pieces to place": self.pieces,
            "Sheets": self.sheets,
            "Cards": self.cards,
            "What happened last": self.lately,
            "Notes": self.notes,
            "Open disputes": self.disputes,
        }
        return {title: rows for title, rows in sections.items() if rows}

    def __str__(self) -> str:
        parts = ["\n  ".join([f"{title}:", *rows]) for title, rows in self.sections().items()]
        return "\n\n".join([self.quest, *parts, f"{self.turn}\nReceipt: {self.receipt}"])


def recap(timeline: Timeline, seat: str) -> Recap:
    view = state_for(timeline.state, seat)
    recent = history(timeline, seat, Filter(tail=5 * LATELY))
    told = [(x.entry, story(x.entry.events, view.figures)) for x in recent if x.entry.kind in PLAY]
    notes = (entry_for(timeline.entry(n), seat) for n in timeline.log.find_kind(NOTE)[-LATELY:])
    question = f" Waiting: {view.paused.question.text}" if view.paused else ""
    return Recap(
        one_line(view.quest),
        one_line(status(view) + question),
        set_up(view),
        [str(sheet) for sheet in sheets(view)],
        list(_cards_out(timeline, view)),
        [f"{entry.number}. {' '.join(lines)}" for entry, lines in told if lines][-LATELY:],
        [
            one_line(f"{n.number}. {n.seat}: {e.text}")
            for n in notes
            for e in n.events
            if isinstance(e, ev.Noted)
        ],
        [str(each) for each in record.disputes(timeline, seat, only_open=True)],
        receipt(timeline.last, timeline.hash),
    )


def _cards_out(timeline: Timeline, view: State) -> Iterator[str]:
    """For each deck, the cards to leave out of a full one."""
    for pile, slots in view.piles.items():
        out: Counter[str] = Counter()
        for event in reversed(list(_since_it_was_made(timeline, view.entry, pile))):
            if isinstance(event, ev.CardsAdded):
                out -= Counter(event.cards)
            elif not event.audience:
                out[event.card] += 1
        missing = ", ".join(sorted(out.elements())) or "none"
        yield f"{pile} deck: {len(slots)} cards. Leave out: {missing}."


def _since_it_was_made(
    timeline: Timeline, point: int, pile: str
) -> Iterator[ev.CardDrawn | ev.CardsAdded]:
    """The cards that left a pile or joined it, latest first."""
    for entry in mentioning(timeline, point, pile):
        events = [event for event in entry.events if getattr(event, "pile", "") == pile]
        for event in reversed(events):
            if isinstance(event, ev.PileCleared):
                return
            if isinstance(event, ev.CardDrawn | ev.CardsAdded):
                yield event
        made = any(isinstance(event, ev.CardsAdded | ev.PileArranged) for event in events)
        if made and entry.parent and pile not in timeline.state_at(entry.parent).piles:
            return


def escape(text: str) -> str:
    """Users' text stays text in Markdown."""
    text = re.sub(r"[\\`*_\[\]<>|&~#!]", r"\\\g<0>", one_line(text))
    return re.sub(
        r"^([-+=]|\d+(?=[.)]))", lambda m: m[0] + "\\" if m[0].isdigit() else "\\" + m[0], text
    )


def _entry(listed: Listed, cast: Cast) -> Iterator[str]:
    entry, lines = listed.entry, story(listed.entry.events, cast)
    if lines or entry.kind != AUTO:
        remark = " (abandoned)" if listed.abandoned else ""
        yield f"- **{entry.number}** {escape(headline(entry))}{remark}"
        yield from (f"  - {escape(line)}" for line in lines)


def _heading(timeline: Timeline, seat: str, title: str) -> Iterator[str]:
    day = datetime.fromtimestamp(timeline.entry(timeline.last).time, UTC).date()
    yield f"# {escape(title)}\n"
    yield f"As {escape(seat)} saw it on {day}. Receipt: {receipt(timeline.last, timeline.hash)}\n"


def _summary(summary: Summary) -> Iterator[str]:
    yield f"## Summary: {escape(summary.title)}\n"
    for heading, paragraphs in summary.sections():
        if heading:
            yield f"### {escape(heading)}\n"
        yield from (f"{escape(paragraph)}\n" for paragraph in paragraphs)
    if table := summary.table():
        heads, *rows = (f"| {' | '.join(map(escape, row))} |" for row in table)
        yield from (heads, "|---" + "|--:" * (len(table[0]) - 1) + "|", *rows, "")
    if remarks := summary.remarks():
        yield from (f"- {escape(remark)}" for remark in remarks)
        yield ""


def transcript(
    timeline: Timeline, seat: str, wanted: Filter, progress: Progress | None = None
) -> Iterator[str]:
    view = state_for(timeline.state, seat)
    yield from _heading(timeline, seat, view.quest or "Questlog")
    evening = span_of(timeline, Filter(), whole=False)
    yield from _summary(summarise(timeline, seat, evening, progress=progress))
    yield "## Transcript\n"
    for listed in history(timeline, seat, wanted, progress):
        yield from _entry(listed, view.figures)


def evidence(timeline: Timeline, seat: str, number: int) -> Iterator[str]:
    """One dispute: the claim, why the entry went as it did, the table then, and the rulings."""
    found = {each.number: each for each in record.disputes(timeline, seat)}
    if number not in found:
        raise unknown("dispute", str(number), map(str, found), record.RULE)
    dispute = found[number]
    why = Explainer(timeline, seat).entry(dispute.target)
    before = state_for(timeline.state_at(timeline.action(dispute.target)[0].parent or 1), seat)
    yield from _heading(timeline, seat, f"Dispute {number}")
    sections = {
        "Claim and ruling": [f"- {escape(str(dispute))}"],
        "What happened": [
            f"{'  ' * depth}- {escape(str(cause))}" for depth, cause in why.cause.walk()
        ],
        "Rules": [f"- {escape(str(rule))}" for rule in why.rules],
        "The table before it": [f"- {escape(str(sheet))}" for sheet in sheets(before)],
        "Earlier rulings": [
            f"- {escape(str(d))}" for d in record.precedents(timeline, seat, number)
        ],
    }
    for title, rows in sections.items():
        yield from [f"## {title}\n", *rows, ""] if rows else ()
