"""The routes of the web table."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from importlib.resources import files
from typing import Any, TypeVar

import attrs
import orjson
import segno
from attrs import frozen
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from questlog.engine.content.reader import explain
from questlog.engine.notation import number
from questlog.events.errors import QuestlogError, Refused
from questlog.events.parts import GM
from questlog.events.store.keyed import strict_converter
from questlog.game import Game
from questlog.jsonform import to_json
from questlog.pages import frames
from questlog.web import views
from questlog.web.guard import Guard
from questlog.web.host import Host

T = TypeVar("T")
Endpoint = Callable[[Request], Awaitable[Response]]
MOST_LISTENERS = 64
_STRICT = strict_converter()


@frozen
class Tap:
    line: str
    id: str = ""
    seen: int | None = None


@frozen
class Correction:
    """With `seen`, the last entry of the preview that the GM looked at, it is accepted."""

    entry: int
    replace: str | None = None
    insert: str | None = None
    remove: bool = False
    reason: str = ""
    drop: bool = False
    answers: tuple[str, ...] = ()
    seen: int | None = None


@frozen
class Beginning:
    resume: str = ""
    name: str = ""
    rules: str = "heroquest"
    quest: str = ""
    party: str = ""
    dice: str = "engine"
    positions: str = "engine"


@frozen
class Call:
    """One request, as its handler sees it on the game's thread."""

    host: Host
    seat: str
    query: dict[str, str]
    body: bytes

    @property
    def game(self) -> Game:
        if self.host.game is None:
            raise Refused("no-game", "No game has been started yet.")
        return self.host.game

    def entry(self, name: str) -> int | None:
        return number(self.query[name], 1, 9_999_999) if name in self.query else None

    def read(self, kind: type[T]) -> T:
        try:
            return _STRICT.structure(orjson.loads(self.body), kind)
        except Exception as error:  # cattrs wraps whatever its hooks raise.
            where, text, _ = next(explain(error, "request"))
            raise Refused("malformed", f"{where}: {text}") from None

    def must_be_gm(self) -> None:
        if self.seat != GM:
            raise Refused("seat", "Only the GM may do that.", "core.seats")


def _table(call: Call) -> object:
    if call.host.game is None:
        return {"lobby": call.host.lobby()}
    at = call.entry("at")
    return views.past(call.game, call.seat, at) if at else views.table(call.game, call.seat)


def _why(call: Call) -> object:
    subject = call.entry("entry") or call.query.get("figure", "")
    why = call.game.why(subject, call.query.get("stat", ""), at=call.entry("at"), seat=call.seat)
    return frames.explanation(why)


def _overrides(call: Call) -> object:
    call.must_be_gm()
    return views.overrides(call.game)


def _receipt(call: Call) -> object:
    entry = call.entry("entry") or 1
    return call.game.receipt(entry) if entry <= call.game.last else None


def _do(call: Call) -> object:
    tap = call.read(Tap)
    # Each seat has IDs of its own, so that none can use up another's.
    id = f"{call.seat}/{tap.id}" if tap.id else ""
    result = call.game.do(tap.line, call.seat, id=id, seen=tap.seen)
    disputes = [entry.number for entry in result.entries if entry.kind == "dispute"]
    precedents = [str(d) for n in disputes for d in call.game.precedents(n, call.seat)[:5]]
    return {"entries": [entry.number for entry in result.entries], "precedents": precedents}


def _amend(call: Call) -> object:
    call.must_be_gm()
    asked = attrs.asdict(call.read(Correction))
    seen = asked.pop("seen")
    preview = call.game.amend(**asked)
    if seen is not None:
        call.game.accept(attrs.evolve(preview, seen=seen))
    return {
        "lines": list(preview.lines()),
        "ready": preview.ready,
        "seen": preview.seen,
        "needed": preview.needed,
        "illegal": len(preview.illegal),
    }


def _begin(call: Call) -> object:
    call.must_be_gm()
    return {"token": call.host.begin(**attrs.asdict(call.read(Beginning)))}


def _endpoint(host: Host, handler: Callable[[Call], object]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        call = Call(host, request.scope["seat"], dict(request.query_params), await request.body())
        try:
            content, status = await host.call(lambda: to_json(handler(call))), 200
        except QuestlogError as error:
            code = getattr(error, "code", "file")
            content, status = to_json({"error": str(error), "code": code}), 409
        if request.method == "POST":
            host.announce()
        return Response(content, status, media_type="application/json")

    return endpoint


def _events(host: Host, stopping: Callable[[], bool]) -> Endpoint:
    """Each event only says how far the log has got, so a client that missed some loses nothing."""
    listeners = asyncio.Semaphore(MOST_LISTENERS)

    async def news() -> AsyncIterator[str]:
        told = None
        async with listeners:
            yield "retry: 1000\n\n"
            while not stopping():
                try:
                    last = await host.call(lambda: host.game.last if host.game else 0)
                except QuestlogError:
                    last = -1  # The page will ask for the table, and be told what is wrong.
                if last != told:
                    yield f"id: {last}\ndata: {last}\n\n"
                told = last
                await host.wait()

    async def endpoint(request: Request) -> Response:
        if listeners.locked():
            return Response(to_json({"error": "Too many pages are open."}), 503)
        return StreamingResponse(news(), media_type="text/event-stream")

    return endpoint


def application(
    host: Host, address: str, names: Collection[str], stopping: Callable[[], bool]
) -> ASGIApp:
    """`address` is what the seats' links start with, and `names` the Hosts that are ours."""

    def seats(call: Call) -> object:
        call.must_be_gm()
        links = {seat: f"{address}/{token}/" for seat, token in host.tokens().items()}
        codes = {
            seat: segno.make(link).svg_data_uri(scale=4, light="#fff")
            for seat, link in links.items()
        }
        return [{"seat": seat, "link": link, "code": codes[seat]} for seat, link in links.items()]

    reads: dict[str, Callable[[Call], Any]] = {
        "table": _table,
        "log": lambda call: views.log(call.game, call.seat, call.entry("last")),
        "why": _why,
        "dice": lambda call: call.game.dice(call.seat).tallies,
        "rulings": lambda call: call.game.disputes(call.seat),
        "overrides": _overrides,
        "receipt": _receipt,
        "seats": seats,
    }
    writes = {"do": _do, "amend": _amend, "begin": _begin}
    routes = [
        *(Route(f"/api/{name}", _endpoint(host, read)) for name, read in reads.items()),
        *(
            Route(f"/api/{name}", _endpoint(host, write), methods=["POST"])
            for name, write in writes.items()
        ),
        Route("/api/events", _events(host, stopping)),
        Mount("/", StaticFiles(directory=str(files("questlog.pages") / "static"), html=True)),
    ]
    return Guard(Starlette(routes=[Mount("/{token}", routes=routes)]), host, names)
