"""The web table over HTTP, with a WebSocket that tells each page when to look again."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from importlib.resources import files
from time import monotonic

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket, WebSocketDisconnect

from questlog.events.errors import QuestlogError, Refused
from questlog.game import Game
from questlog.jsonform import to_json
from questlog.pages import assets
from questlog.projections.narration import Cast
from questlog.projections.telling import spoken
from questlog.replays.history import Progress
from questlog.web.addresses import LOOPBACK
from questlog.web.chronicle import INQUIRIES, Inquiry
from questlog.web.guard import Guard
from questlog.web.host import Host
from questlog.web.routes import READS, WRITES, Call, Handler

Reply = tuple[bytes, int]
Endpoint = Callable[[Request], Awaitable[Response]]
MOST_LISTENERS = 64
MOST_REPLIES = 256
HEARTBEAT_SECONDS = 4  # A page that hears nothing for much longer connects afresh.


def _reply(handler: Handler, call: Call) -> Reply:
    try:
        return to_json(handler(call)), 200
    except Refused as error:
        game = call.host.game
        return _problem(error, game.at(seat=call.seat).state.figures if game else {})
    except QuestlogError as error:
        return _problem(error, {})


def _problem(error: QuestlogError, cast: Cast) -> Reply:
    if isinstance(error, Refused):
        reason = spoken(error.reason, cast)
        return to_json({"error": reason, "code": error.code, "rule": error.rule}), 409
    return to_json({"error": str(error), "code": "file"}), 409


class _Server:
    def __init__(self, host: Host, addresses: Sequence[str], port: int) -> None:
        self.host, self.addresses, self.port = host, addresses, port
        self._replies: OrderedDict[tuple[str, str], Reply] = OrderedDict()
        self._progress: dict[tuple[str, str], float] = {}  # By seat and ticket.
        self._listeners = asyncio.Semaphore(MOST_LISTENERS)

    def endpoint(self, handler: Handler) -> Endpoint:
        async def answer(request: Request) -> Response:
            asked = request.scope["seat"], dict(request.query_params), await request.body()
            call = Call(self.host, self.addresses, self.port, *asked)
            key = request.headers.get("idempotency-key", "")[:100]
            content, status = await self.host.call(lambda: self._once(handler, call, key))
            if request.method == "POST":
                self.host.announce()
            return Response(content, status, media_type="application/json")

        return answer

    def inquiry(self, handler: Callable[[Inquiry], object]) -> Endpoint:
        async def answer(request: Request) -> Response:
            seat, query = request.scope["seat"], dict(request.query_params)
            ticket = seat, query.get("ticket", "")

            def read(game: Game, give_way: Progress) -> bytes:
                def progress(done: int, total: int) -> None:
                    self._progress[ticket] = done / total
                    give_way(done, total)

                try:
                    return to_json(handler(Inquiry(game, seat, query, progress)))
                finally:
                    self._progress.pop(ticket, None)

            await request.body()  # After which, all that can be received is the page's going.
            reading = asyncio.create_task(self.host.read_aside(read))
            going = asyncio.ensure_future(request.receive())
            going.add_done_callback(lambda _: reading.cancel())
            try:
                content, status = await reading, 200
            except QuestlogError as error:
                content, status = _problem(error, {})
            except asyncio.CancelledError:
                if not going.done():
                    raise
                content, status = b"", 204
            finally:
                going.cancel()
            return Response(content, status, media_type="application/json")

        return answer

    async def progress(self, request: Request) -> Response:
        """How much of an inquiry is done, from 0 to 1, or null if it is not being read."""
        ticket = request.scope["seat"], request.query_params.get("ticket", "")
        return Response(to_json(self._progress.get(ticket)), media_type="application/json")

    def _once(self, handler: Handler, call: Call, key: str) -> Reply:
        """A request that is sent again with its key gets the reply that was lost."""
        if not key:
            return _reply(handler, call)
        if (call.seat, key) not in self._replies:
            self._replies[call.seat, key] = _reply(handler, call)
            if len(self._replies) > MOST_REPLIES:
                self._replies.popitem(last=False)
        return self._replies[call.seat, key]

    async def news(self, socket: WebSocket) -> None:
        """A browser allows six HTTP connections to a host, but any number of these."""
        if self._listeners.locked():
            return await socket.close()
        async with self._listeners:
            await socket.accept()
            telling = asyncio.create_task(self._tell(socket))
            try:
                await socket.receive()  # Pages send nothing, so this is their goodbye.
            finally:
                telling.cancel()
        return None

    async def _tell(self, socket: WebSocket) -> None:
        """Each message only names the version, so a page that missed some loses nothing."""
        told, told_at = "", 0.0
        with suppress(WebSocketDisconnect):
            while await self.host.seat_of(socket.path_params["token"]):
                try:
                    version = await self.host.call(self.host.version)
                except QuestlogError:
                    version = "trouble"  # The page will ask for the table, and be told why.
                if version != told or monotonic() > told_at + HEARTBEAT_SECONDS:
                    await socket.send_text(version)
                    told, told_at = version, monotonic()
                await self.host.wait()
            await socket.close()


async def _page(request: Request) -> Response:
    styles = "".join(f'<link rel="stylesheet" href="{name}">' for name in assets.STYLES)
    return HTMLResponse(assets.document(f'{styles}<script type="module" src="live.js"></script>'))


def application(host: Host, addresses: Sequence[str], port: int) -> ASGIApp:
    """Seats' links use the first of the `addresses`, unless the GM picks another."""
    server = _Server(host, addresses, port)
    routes = [
        Route("/", _page),
        *(Route(f"/api/{name}", server.endpoint(read)) for name, read in READS.items()),
        *(Route(f"/api/{name}", server.inquiry(read)) for name, read in INQUIRIES.items()),
        *(
            Route(f"/api/{name}", server.endpoint(w), methods=["POST"])
            for name, w in WRITES.items()
        ),
        Route("/api/progress", server.progress),
        WebSocketRoute("/api/news", server.news),
        Mount("/", StaticFiles(directory=str(files("questlog.pages") / "static"))),
    ]
    names = {"localhost", LOOPBACK, *addresses}
    return Guard(Starlette(routes=[Mount("/{token}", routes=routes)]), host, names)
