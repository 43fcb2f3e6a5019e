"""Serving the table to browsers."""

import socket
from contextlib import closing, suppress
from pathlib import Path

import click

from questlog.cli.common import PATH, say
from questlog.events.errors import QuestlogError
from questlog.events.parts import GM


@click.command()
@click.argument("file", type=PATH, required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=8019, show_default=True)
@click.option("--lan", is_flag=True, help="Let phones on the local network join.")
@click.option("--browser/--no-browser", default=True, help="Open the GM's page.")
def serve(file: Path | None, port: int, lan: bool, browser: bool) -> None:
    """Play in a browser. With no file, choose or start a game there."""
    import webbrowser

    import uvicorn

    from questlog.web.addresses import LOOPBACK, local_addresses
    from questlog.web.host import Host
    from questlog.web.server import application

    addresses = local_addresses() if lan else [LOOPBACK]
    if not addresses:
        raise QuestlogError("This computer is on no local network.")
    try:
        listener = socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        # Only the error has words for Windows' socket codes. Python adds the address to them.
        reason = str(error.strerror).partition(" (while")[0].rstrip(".")
        raise QuestlogError(f"Port {port} cannot be used: {reason}. Try another --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener, closing(Host(Path.cwd(), file)) as host:
        port = listener.getsockname()[1]
        settings = uvicorn.Config(
            application(host, addresses, port),
            log_level="error",
            lifespan="off",
            ws="websockets-sansio",
            ws_max_size=1024,
            timeout_graceful_shutdown=2,
        )
        link = f"http://{LOOPBACK}:{port}/{host.links()[GM]}/"
        say(f"The GM's page, which is for nobody else: {link}")
        say(
            "Seats, in its menu, shows each player's QR code."
            if lan
            else "Add --lan to let phones join."
        )
        say("Ctrl+C stops the server. Every command is saved as it is given.")
        if browser:
            webbrowser.open(link)
        try:
            with suppress(KeyboardInterrupt):
                uvicorn.Server(settings).run([listener])
        finally:
            host.links()  # If the file is not where it was, the terminal is told that too.
