"""One self-contained page that replays a game as one seat saw it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import attrs

from questlog.jsonform import to_json
from questlog.pages import assets, explanations, frames, summaries
from questlog.pages.cards import Lore
from questlog.projections.state import State
from questlog.projections.view import state_for
from questlog.replays import spans
from questlog.replays.audit.verify import Progress
from questlog.replays.audit.why import Explainer
from questlog.replays.export.reports import recap
from questlog.replays.history import Filter, history
from questlog.replays.timeline import Timeline

POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:"
)
MAIN = "replay.js"
REMEMBERED = 20_000


class _Parts:
    """Shapes, cards and rule texts recur from entry to entry, so each is written once."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}
        self._count = 0
        self._shapes: dict[int, tuple[object, int]] = {}  # The last picture's, by identity.
        self.fresh: list[object] = []

    def number(self, value: object) -> int:
        if (key := to_json(value)) not in self._numbers:
            if len(self._numbers) >= REMEMBERED:
                self._numbers.clear()
            self._numbers[key], self._count = self._count, self._count + 1
            self.fresh.append(value)
        return self._numbers[key]

    def numbers(self, shapes: Sequence[object]) -> list[int]:
        """Most of a picture's shapes are the very objects that the last one had."""
        last = self._shapes
        self._shapes = {id(s): last.get(id(s)) or (s, self.number(s)) for s in shapes}
        return [self._shapes[id(shape)][1] for shape in shapes]


def _steps(
    timeline: Timeline, seat: str, lore: Lore, progress: Progress | None
) -> Iterator[frames.Json]:
    parts, last, explainer = (
        _Parts(),
        timeline.last,
        Explainer(timeline, seat, explanations.PlainVoice()),
    )

    def state_at(point: int) -> State:
        return state_for(timeline.state_at(point), seat)

    @lru_cache(maxsize=64)  # Notes, undos and the like show a table that was drawn before.
    def frame_at(point: int) -> frames.Json:
        frame = frames.frame(state_at(point), lore)
        frame["cards"] = [parts.number(card) for card in frame["cards"]]
        if drawn := frame["picture"]:
            shapes = parts.numbers(drawn.shapes)
            frame["picture"] = attrs.asdict(drawn, recurse=False) | {"shapes": shapes}
        return frame

    for episode in frames.episodes(history(timeline, seat, Filter(abandoned=True))):
        end = episode[-1].entry
        cast = state_at(end.point).figures
        line = frames.line(episode, cast, state_at)
        if line["beats"] or end.number in (1, last):
            frame = frame_at(end.point)
            why = explanations.shown(explainer.entry(end.number), cast)
            why["rules"] = [parts.number(rule) for rule in why["rules"]]
            fresh, parts.fresh = parts.fresh, []
            when = {"time": episode[0].time, "playedAs": episode[0].played_as}
            words = " ".join(dict.fromkeys(frames.searched(episode, line["beats"], cast).split()))
            yield {"line": line, "frame": frame, "why": why, "parts": fresh, "words": words} | when
        if progress:
            progress(end.number, last)


def _data(value: object) -> bytes:
    """JSON with no "<" in it cannot end its script element."""
    return to_json(value).replace(b"<", b"\\u003c")


def page(
    timeline: Timeline, seat: str, lore: Lore, receipt: str, progress: Progress | None = None
) -> Iterator[bytes]:
    modules = _data({"imports": assets.import_map(MAIN)}).decode()
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"<style>{''.join(map(assets.static, assets.STYLES))}</style>"
        f'<script type="importmap">{modules}</script>'
        f'<script type="module">import "{MAIN}";</script>'
    )
    before, end, after = assets.document(head).rpartition("</body>")
    yield before.encode()
    yield b'<script type="application/json" id="game">{"seat":' + _data(seat)
    yield b',"quests":' + _data(spans.quests(timeline, seat))
    yield b',"summaries":' + _data(summaries.every_span(timeline, seat))
    recent = list(history(timeline, seat, Filter(tail=summaries.RECENT)))
    now = state_for(timeline.state, seat).figures
    cast = frames.with_departed(now, recent, lambda n: state_for(timeline.state_at(n), seat))
    yield b',"recap":' + _data(summaries.set_up(recap(timeline, seat), recent, cast))
    yield b',"receipt":' + _data(receipt) + b',"steps":['
    for n, step in enumerate(_steps(timeline, seat, lore, progress)):
        if n:
            yield b",\n"
        yield _data(step)
    yield f"]}}</script>{end}{after}".encode()
