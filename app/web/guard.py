"""What every request must pass: a known Host, our own Origin, a small body and a seat's token."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from questlog.engine.content.reader import LARGEST_FILE
from questlog.events.parts import GM
from questlog.pages.assets import static
from questlog.web.host import Host

LARGEST_BODY = 32_768
LARGEST_UPLOAD = 2 * LARGEST_FILE
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # The token is in the address.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
NO_SEAT = "This link is not for the game that is open. The game master has a QR code for your seat."


class Guard:
    """Paths are /TOKEN/...; the rest of the application finds the seat in `scope["seat"]`."""

    def __init__(self, app: ASGIApp, host: Host, names: Collection[str]) -> None:
        self.app, self.host, self.names = app, host, names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = await self._refusal(scope)
        app = _refusing(scope, *refusal) if refusal else self.app
        await app(scope, receive, send_guarded)

    async def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        address, length = headers.get("host", ""), headers.get("content-length", "")
        if _name_in(address) not in self.names:
            return 421, "This table is not served under that name."
        if headers.get("origin", f"http://{address}") != f"http://{address}":
            return 403, "Another site may not use this table."
        token, _, route = scope["path"].strip("/").partition("/")
        if not (seat := await self.host.seat_of(token)):
            return 403, NO_SEAT
        most = LARGEST_UPLOAD if (seat, route) == (GM, "api/upload") else LARGEST_BODY
        if scope.get("method") == "POST" and not (length.isdecimal() and int(length[:12]) <= most):
            return 413, f"A request states its length, which is at most {most:,} bytes."
        scope["seat"] = seat
        return None


def _refusing(scope: Scope, status: int, reason: str) -> ASGIApp:
    if scope["type"] == "websocket":
        return WebSocketClose()
    if "text/html" in Headers(scope=scope).get("accept", ""):
        return HTMLResponse(static("refused.html").replace("<!-- reason -->", reason), status)
    return JSONResponse(
        {"error": reason, "code": "no-seat" if reason == NO_SEAT else "guard"}, status
    )


def _name_in(address: str) -> str | None:
    try:
        return urlsplit(f"//{address}").hostname
    except ValueError:
        return None
