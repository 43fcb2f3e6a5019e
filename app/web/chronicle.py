"""Reads that may go through a whole campaign. Each has a thread and a `Game` of its own."""

from collections import deque
from collections.abc import Callable
from time import time

from attrs import frozen

from questlog.engine.notation import number
from questlog.game import Game
from questlog.pages import frames, summaries
from questlog.pages.frames import Json
from questlog.projections.state import State
from questlog.replays.history import Listed, Progress, has_words
from questlog.replays.spans import EVENING_GAP
from questlog.web.views import cast_of

MOST_FOUND = 50


@frozen
class Inquiry:
    """One request. `progress` must be called as it reads, as that is where it gives way to play."""

    game: Game
    seat: str
    query: dict[str, str]
    progress: Progress

    def number(self, name: str) -> int | None:
        return number(self.query[name], 1, 9_999_999) if self.query.get(name) else None


def _summary(asked: Inquiry) -> Json:
    summary = asked.game.summary(
        asked.seat,
        figure=asked.query.get("figure", ""),
        campaign="campaign" in asked.query,
        quest=asked.number("quest"),
        progress=asked.progress,
    )
    return summaries.shown(summary)


def _previously(asked: Inquiry) -> Json | None:
    """The last evening, if it is over."""
    game = asked.game
    if time() - game.entry(game.now.entry).time < EVENING_GAP:
        return None
    return summaries.shown(game.summary(asked.seat, progress=asked.progress))


def _search(asked: Inquiry) -> Json:
    """The latest lines that hold every word, whether as the page or as `log` tells them."""
    game, seat, words = asked.game, asked.seat, asked.query.get("words", "")
    cast = game.at(seat=seat).state.figures
    history = game.log(
        seat,
        quest=asked.number("quest"),
        since=asked.query.get("since") or None,
        last=asked.number("last"),
        progress=asked.progress,
    )

    def state_at(point: int) -> State:
        return game.at(point, seat).state

    latest: deque[list[Listed]] = deque(maxlen=MOST_FOUND)
    count = 0
    for episode in frames.episodes(history):
        told = frames.beats(episode, cast)
        if told and has_words(frames.searched(episode, told, cast), words):
            latest.append(episode)
            count += 1
    found = [
        {
            "line": frames.line(each, state_at(each[-1].entry.point).figures, state_at),
            "time": each[0].time,
        }
        for each in reversed(latest)
    ]
    return {"found": found, "count": count}


def _recap(asked: Inquiry) -> Json:
    game, seat = asked.game, asked.seat
    recent = list(game.log(seat, tail=summaries.RECENT))
    return summaries.set_up(game.recap(seat), recent, cast_of(game, seat, recent))


INQUIRIES: dict[str, Callable[[Inquiry], object]] = {
    "quests": lambda asked: asked.game.quests(asked.seat),
    "summary": _summary,
    "previously": _previously,
    "search": _search,
    "recap": _recap,
}
