"""The one game that a server holds at a time, and the one thread that may touch it."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from hmac import compare_digest
from pathlib import Path
from secrets import token_hex
from threading import Event, Lock
from typing import TypeVar

from questlog.events.errors import QuestlogError, Refused
from questlog.events.parts import GM
from questlog.game import Game
from questlog.replays.history import Progress

T = TypeVar("T")
POLL_SECONDS = 0.3  # How soon a command from another program shows.
MOST_READERS = 4


class Host:
    """`lobby_token` is the GM's for as long as the server runs, whichever game is open."""

    def __init__(self, folder: Path, path: Path | None = None) -> None:
        self.folder, self.lobby_token = folder, token_hex(16)
        self.game: Game | None = None
        self.path: Path | None = None
        self._thread = ThreadPoolExecutor(1)  # An SQLite connection belongs to its thread.
        self._readers = ThreadPoolExecutor(MOST_READERS)
        self._busy = Lock()  # Held while the game's thread works.
        self._changed = asyncio.Event()
        self._tokens: dict[str, str] = {}
        self._tokens_at = 0
        if path:
            self._thread.submit(self.open, path).result()

    def open(self, path: Path) -> None:
        """Put away the game that is open, and take up another. Call it on the game's thread."""
        game = Game.open(path)
        game.hold_history()
        if self.game:
            self.game.close()
        self.game, self.path, self._tokens, self._tokens_at = game, path.resolve(), {}, 0

    async def call(self, job: Callable[[], T]) -> T:
        def work() -> T:
            with self._busy:
                return job()

        return await asyncio.wrap_future(self._thread.submit(work))

    async def read_aside(self, job: Callable[[Game, Progress], T]) -> T:
        """Run a long read on a `Game` of its own, so that no tap waits for it.

        Each time that it reports progress it gives way to play, and it ends there if cancelled.
        """
        path, cancelled = self.path, Event()
        if path is None:
            raise Refused("no-game", "No game has been started yet.")

        def give_way(done: int, total: int) -> None:
            with self._busy:
                if cancelled.is_set():
                    raise CancelledError

        def read() -> T:
            with Game.open(path) as game:
                return job(game, give_way)

        try:
            return await asyncio.wrap_future(self._readers.submit(read))
        finally:
            cancelled.set()

    def close(self) -> None:
        self._readers.shutdown()
        with self._thread:
            if self.game:
                self._thread.submit(self.game.close).result()

    def tokens(self) -> dict[str, str]:
        """By seat. Call it on the game's thread."""
        if not (game := self.game):
            return {GM: self.lobby_token}
        if (last := game.last) != self._tokens_at:
            self._tokens = {seat: game.token(seat) for seat in game.now.state.seats}
            self._tokens_at = last
        return self._tokens

    def links(self) -> dict[str, str]:
        return self._thread.submit(self.tokens).result()

    async def seat_of(self, token: str) -> str | None:
        def among(tokens: Mapping[str, str]) -> str | None:
            matches = (s for s, t in tokens.items() if compare_digest(t.encode(), token.encode()))
            return next(matches, None)

        # If the file is in trouble, those who had a seat are told of it, and strangers are not.
        with suppress(QuestlogError):
            await self.call(self.tokens)
        return among({GM: self.lobby_token}) or among(self._tokens)

    def version(self) -> str:
        """Changes whenever a page has something new to show. Call it on the game's thread."""
        return self.game.receipt() if self.game else "lobby"

    def announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def wait(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._changed.wait(), POLL_SECONDS)
