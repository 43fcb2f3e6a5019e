"""What every request must pass: a known Host, our own Origin, a small body and a seat's token."""

from collections.abc import Collection
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from questlog.web.host import Host

LARGEST_BODY = 32_768
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # The token is in the address.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """Paths are /TOKEN/...; the rest of the application finds the seat in `scope["seat"]`."""

    def __init__(self, app: ASGIApp, host: Host, names: Collection[str]) -> None:
        self.app, self.host, self.names = app, host, names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app: Any = self.app
        if refusal := await self._refusal(scope):
            app = JSONResponse({"error": refusal[1]}, refusal[0])
        await app(scope, receive, send_guarded)

    async def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        address, length = headers.get("host", ""), headers.get("content-length", "")
        if _name_in(address) not in self.names:
            return 421, "This table is not served under that name."
        if headers.get("origin", f"http://{address}") != f"http://{address}":
            return 403, "Another site may not use this table."
        if scope["method"] == "POST" and not (
            length.isdecimal() and int(length[:12]) <= LARGEST_BODY
        ):
            return 413, f"A request states its length, which is at most {LARGEST_BODY} bytes."
        if not (seat := await self.host.seat_of(scope["path"].strip("/").partition("/")[0])):
            return 403, "Use the link or the QR code that the GM has for your seat."
        scope["seat"] = seat
        return None


def _name_in(address: str) -> str | None:
    try:
        return urlsplit(f"//{address}").hostname
    except ValueError:
        return None
