"""What the live table and an exported page both show: the table at an entry, and its story."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from questlog.events import vocabulary as ev
from questlog.events.entry import AUTO, BOT, COMMAND, JOINED, PLAY, REDO, UNDO, Entry
from questlog.events.parts import GONE, ROUND_NUMBER
from questlog.pages.cards import Lore, cards
from questlog.projections.narration import Cast, words
from questlog.projections.pieces import changes, newcomers_of
from questlog.projections.render.pictures import picture
from questlog.projections.sheets import acting
from questlog.projections.state import State
from questlog.projections.story import Beat, tell
from questlog.projections.telling import capital, name_of, seat_name, spoken
from questlog.replays.history import Listed, searched_text
from questlog.replays.timeline import asks

Json = dict[str, Any]
_REWINDS = {UNDO: "takes play back", REDO: "restores what was undone"}


def frame(state: State, lore: Lore, places: Collection[str] = ()) -> Json:
    """The table at one entry, given the state as one seat sees it."""
    rounds = (own for id, own in state.counters.items() if id not in state.figures)
    return {
        "entry": state.entry,
        "quest": state.quest,
        "outcome": state.outcome,
        "phase": capital(words(state.phase)),
        "round": max((own.get(ROUND_NUMBER, 0) for own in rounds), default=0),
        "acting": list(acting(state)),
        "picture": picture(state, places),
        "cards": cards(state, lore),
    }


def with_departed(cast: Cast, history: Iterable[Listed], state_at: Callable[[int], State]) -> Cast:
    """The cast, and those whom these entries cleared away, as when a quest was over."""
    for entry in (listed.entry for listed in history):
        if any(isinstance(e, ev.FigureRemoved) and e.status == GONE for e in entry.events):
            cast = {**state_at(entry.parent).figures, **cast}
    return cast


def episodes(history: Iterable[Listed]) -> Iterator[list[Listed]]:
    """Each entry, together with those that answer its questions."""
    episode: list[Listed] = []
    for listed in history:
        if episode and not _answers(listed, episode[-1]):
            yield episode
            episode = []
        episode.append(listed)
    if episode:
        yield episode


def _answers(later: Listed, earlier: Listed) -> bool:
    entry = later.entry
    follows = entry.kind in PLAY and entry.parent == earlier.entry.number
    aside = any(isinstance(event, ev.Interposed) for event in entry.events)
    return follows and asks(earlier.entry) and not aside and later.abandoned == earlier.abandoned


def line(episode: Sequence[Listed], cast: Cast, state_at: Callable[[int], State]) -> Json:
    """A line of the story. Its `steps` are the entries that can be disputed or amended."""
    entries = [listed.entry for listed in episode]
    first = entries[0]
    return {
        "number": first.number,
        "last": entries[-1].number,
        "abandoned": episode[0].abandoned,
        "replayed": bool(first.origin),
        "beats": beats(episode, cast),
        "steps": [_step(None, first, cast), *(_step(*pair, cast) for pair in pairwise(entries))],
        "putBack": _put_back(first, state_at),
    }


def searched(episode: Sequence[Listed], told: Sequence[Beat], cast: Cast) -> str:
    """What a search looks in: a line as the page tells it, and as `log` does."""
    logged = (searched_text(listed.entry, cast) for listed in episode)
    return " ".join([*(beat.text for beat in told), *logged])


def beats(episode: Sequence[Listed], cast: Cast) -> list[Beat]:
    first, events = episode[0].entry, [e for listed in episode for e in listed.entry.events]
    told = tell(events, cast, first.seat)
    if first.kind in _REWINDS:
        text = capital(f"{seat_name(first.seat)} {_REWINDS[first.kind]}.")
        return [Beat("rewind", text), *told[1:]]
    if told or first.kind != COMMAND:
        return told
    # Whatever a person did has a line, so that it can be disputed or amended.
    if not first.line:
        return [Beat("", "Something happens out of sight.")]
    for event in events:
        if isinstance(event, ev.TurnEnded) and event.owner in cast:
            return [Beat("", f"{name_of(cast[event.owner])} is done.")]
        if isinstance(event, ev.DocumentRead) and event.kind == "quest":
            return [Beat("override", "The game master chooses the next quest.")]
    if any(isinstance(event, ev.Overridden) for event in events):
        return [Beat("override", "The game master changes the table.")]
    return [] if asks(first) else [Beat("", "Play moves on.")]


def _step(before: Entry | None, entry: Entry, cast: Cast) -> Json:
    asked = before.events[-1] if before else None
    return {
        "number": entry.number,
        "by": "Questlog" if entry.kind == AUTO else capital(seat_name(entry.seat)),
        "command": entry.line,
        "amendable": entry.kind in (COMMAND, JOINED, BOT),
        "asked": spoken(asked.text, cast) if isinstance(asked, ev.Asked) else "",
    }


def _put_back(entry: Entry, state_at: Callable[[int], State]) -> Json | None:
    """After an undo, a redo or an amend: what the real table needs."""
    left = next((e.left for e in entry.events if isinstance(e, ev.Rewound | ev.Amended)), 0)
    if not left:
        return None
    old, new = state_at(left), state_at(entry.point)
    parts = ("places", "counters", "items", "effects", "markers")
    figures = [
        id
        for id in new.figures
        if any(getattr(old, part).get(id) != getattr(new, part).get(id) for part in parts)
    ]
    tasks = changes(old, new, newcomers_of(entry.events))
    return {
        "tasks": [spoken(task, {**old.figures, **new.figures}, prose=False) for task in tasks],
        "figures": figures,
    }
