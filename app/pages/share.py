"""One self-contained page that replays a game as one seat saw it."""

from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files

import attrs

from questlog.jsonform import to_json
from questlog.pages import frames
from questlog.projections.view import state_for
from questlog.replays.audit.verify import Progress
from questlog.replays.audit.why import Explainer
from questlog.replays.history import Filter, history
from questlog.replays.timeline import RECENT, Timeline
from questlog.results import Position

SCRIPTS = ("dom.js", "board.js", "panels.js", "replay.js")
POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
REMEMBERED = 20_000


def static(name: str) -> bytes:
    return (files("questlog.pages") / "static" / name).read_bytes()


class _Parts:
    """Shapes, sheets and rule texts recur from entry to entry, so each is written once."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}
        self._count = 0
        self.fresh: list[object] = []

    def number(self, value: object) -> int:
        if (key := to_json(value)) not in self._numbers:
            if len(self._numbers) >= REMEMBERED:
                self._numbers.clear()
            self._numbers[key], self._count = self._count, self._count + 1
            self.fresh.append(value)
        return self._numbers[key]


def _steps(timeline: Timeline, seat: str, progress: Progress | None) -> Iterator[frames.Json]:
    parts, last, explainer = _Parts(), timeline.last, Explainer(timeline, seat)

    @lru_cache(maxsize=RECENT)  # Notes, undos and the like show a table that was drawn before.
    def frame_at(point: int) -> frames.Json:
        frame = frames.frame(Position(state_for(timeline.state_at(point), seat), seat))
        frame["sheets"] = [parts.number(sheet) for sheet in frame["sheets"]]
        if drawn := frame["picture"]:
            shapes = [parts.number(shape) for shape in drawn.shapes]
            frame["picture"] = attrs.asdict(drawn, recurse=False) | {"shapes": shapes}
        return frame

    for listed in history(timeline, seat, Filter(abandoned=True)):
        number, point = listed.entry.number, listed.entry.point
        line = frames.line(listed, state_for(timeline.state_at(point), seat).figures)
        if not line["quiet"] or number == last:
            frame, why = frame_at(point), frames.explanation(explainer.entry(number))
            why["rules"] = [parts.number(rule) for rule in why["rules"]]
            fresh, parts.fresh = parts.fresh, []
            yield {"line": line, "frame": frame, "why": why, "parts": fresh}
        if progress:
            progress(number, last)


def _data(value: object) -> bytes:
    """JSON with no "<" in it cannot end its script element."""
    return to_json(value).replace(b"<", b"\\u003c")


def page(
    timeline: Timeline, seat: str, receipt: str, progress: Progress | None = None
) -> Iterator[bytes]:
    head, _, rest = static("index.html").partition(b"<!-- head -->")
    body = rest.partition(b"<!-- /head -->")[2].partition(b"<!-- scripts -->")[0]
    yield head
    yield f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'.encode()
    yield b"<style>" + static("style.css") + b"</style>" + body
    yield b'<script type="application/json" id="game">{"seat":' + _data(seat)
    yield b',"receipt":' + _data(receipt) + b',"steps":['
    for n, step in enumerate(_steps(timeline, seat, progress)):
        if n:
            yield b",\n"
        yield _data(step)
    yield b"]}</script><script>" + b"\n".join(map(static, SCRIPTS)) + b"</script></body></html>"
