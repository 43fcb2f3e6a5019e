"""The chronicle and the recap, as the live table and an exported page both show them."""

from collections.abc import Iterable

from attrs import evolve

from questlog.events.entry import PLAY
from questlog.events.parts import HERO
from questlog.pages.cards import label_of
from questlog.pages.frames import Json, beats, episodes
from questlog.projections.chronicle.prose import clock, day
from questlog.projections.chronicle.story import Chapter
from questlog.projections.chronicle.summary import Summary
from questlog.projections.chronicle.totals import Account, Totals
from questlog.projections.narration import Cast, words
from questlog.projections.telling import capital, spoken
from questlog.projections.view import state_for
from questlog.replays import spans
from questlog.replays.chronicle import span_of, summarise
from questlog.replays.export.reports import LATELY, Recap
from questlog.replays.history import Filter, Listed
from questlog.replays.timeline import Timeline

RECENT = 5 * LATELY  # Entries that are read for the recap's last lines.


def shown(summary: Summary) -> Json:
    party = summary.party
    return {
        "title": summary.title,
        "first": summary.first,
        "last": summary.last,
        "ended": summary.ended,
        "ends": _ends(summary),
        "money": label_of(summary.money_name),
        "chapters": [_chapter(chapter) for chapter in summary.chapters],
        "milestones": [
            {"day": day(m.time), "quest": m.quest, "turn": m.turn, "text": m.text}
            for m in summary.milestones
        ],
        "table": summary.table(),
        "remarks": summary.remarks(),
        "party": [_member(id, totals) for id, totals in summary.figures.items() if totals in party],
    }


def _ends(summary: Summary) -> list[str]:
    """What the two ends of a chart over time are called."""
    name = clock if summary.ended - summary.began < 24 * 3600 else day
    return [name(summary.began), name(summary.ended)]


def _chapter(chapter: Chapter) -> Json:
    passages = [{"kind": each.kind, "text": each.text} for each in chapter.passages]
    if chapter.left_out:
        passages.insert(0, {"kind": "digest", "text": chapter.digest})
    return {
        "title": chapter.title,
        "entry": chapter.entry,
        "digest": chapter.digest,
        "passages": passages,
    }


def _member(id: str, totals: Totals) -> Json:
    return {
        "id": id,
        "name": totals.name,
        "dealt": totals.dealt,
        "taken": totals.taken,
        "life": _points(totals.life),
        "purse": _points(totals.purse),
        "luck": totals.luck,
    }


def _points(account: Account) -> list[tuple[int, int]]:
    return [(point.entry, point.value) for point in account.series]


def every_span(timeline: Timeline, seat: str) -> dict[str, Json]:
    """Each summary that a page offers, by the query with which the live table asks for it."""

    def of(span: Filter, figure: str = "") -> Json:
        return shown(summarise(timeline, seat, span, figure))

    found = {"": of(span_of(timeline, Filter(), whole=False)), "campaign": of(Filter())}
    for quest in spans.quests(timeline, seat):
        found[f"quest={quest.number}"] = of(Filter(quest=quest.number))
    for id, figure in state_for(timeline.state, seat).figures.items():
        if HERO in figure.tags:
            found[f"figure={id}"] = of(Filter(), id)
    return found


def set_up(recap: Recap, recent: Iterable[Listed], cast: Cast) -> Json:
    """The recap, with what happened last told as the page tells it."""
    played = (listed for listed in recent if listed.entry.kind in PLAY)
    told = (beats(episode, cast) for episode in episodes(played))
    worded = evolve(
        recap,
        pieces=[capital(spoken(text, cast, prose=False)) for text in recap.pieces],
        sheets=[],  # A page has the cards, and words these from them.
        cards=[capital(words(text)) for text in recap.cards],
        lately=[" ".join(beat.text for beat in line) for line in told if line][-LATELY:],
    )
    return {
        "quest": recap.quest,
        "turn": spoken(recap.turn, cast),
        "sections": worded.sections(),
        "receipt": recap.receipt,
    }
