"""The one game that a server holds, and the one thread that may touch it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hmac import compare_digest
from pathlib import Path
from secrets import token_hex
from typing import Any, TypeVar

from questlog.engine.notation import slug
from questlog.engine.rulebook.book import Rulebook, with_bases
from questlog.events.errors import FileProblem, Refused, unknown
from questlog.events.parts import GM
from questlog.game import Game
from questlog.rules import find_pack, pack_names

T = TypeVar("T")
POLL_SECONDS = 0.3  # How soon a command from another program shows.


class Host:
    """With no game yet, `lobby_token` lets the GM start one, or resume one in `folder`."""

    def __init__(self, folder: Path, path: Path | None = None) -> None:
        self.folder, self.lobby_token = folder, token_hex(16)
        self._thread = ThreadPoolExecutor(1)  # An SQLite connection belongs to its thread.
        self._changed = asyncio.Event()
        self._tokens: dict[str, str] = {}
        self.game: Game | None = None
        if path:
            self._thread.submit(self._open, path).result()

    def _open(self, path: Path) -> None:
        self.game = Game.open(path)
        self.game.hold_history()

    async def call(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(job))

    def close(self) -> None:
        with self._thread:
            if self.game:
                self._thread.submit(self.game.close).result()

    def tokens(self) -> dict[str, str]:
        """By seat. Call it on the game's thread."""
        if not self.game:
            return {GM: self.lobby_token}
        seats = self.game.now.state.seats
        self._tokens = {seat: self._tokens.get(seat) or self.game.token(seat) for seat in seats}
        return self._tokens

    def links(self) -> dict[str, str]:
        return self._thread.submit(self.tokens).result()

    async def seat_of(self, token: str) -> str | None:
        def among(tokens: dict[str, str]) -> str | None:
            matches = (s for s, t in tokens.items() if compare_digest(t.encode(), token.encode()))
            return next(matches, None)

        # A hero may have joined since we last looked. The lobby's link stays the GM's.
        if seat := among({GM: self.lobby_token}) or among(self._tokens):
            return seat
        try:
            return among(await self.call(self.tokens))
        except FileProblem:  # Those who have a seat are told of it, and strangers are not.
            return None

    def announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def wait(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._changed.wait(), POLL_SECONDS)

    def _files(self, *endings: str) -> list[str]:
        try:
            return sorted(p.name for p in self.folder.iterdir() if p.suffix.lower() in endings)
        except OSError as error:
            raise FileProblem(f"{self.folder} cannot be read: {error.strerror}.") from None

    def lobby(self) -> dict[str, Any]:
        packs = []
        for name in pack_names():
            book = Rulebook(with_bases(find_pack, [name]))
            samples = {kind: list(book.samples(kind)) for kind in ("quest", "party")}
            packs.append({"name": name, "title": book.packs[-1].data.title, **samples})
        return {
            "games": self._files(".questlog"),
            "files": self._files(".toml", ".xml"),
            "packs": packs,
        }

    def _in_folder(self, name: str, *endings: str) -> Path:
        if name not in (names := self._files(*endings)):
            raise unknown("file", name, names, "core.content")
        return self.folder / name

    def begin(self, resume: str, name: str, quest: str, party: str, **settings: Any) -> str:
        """Resume a game or start one. Returns the GM's token."""
        if self.game:
            raise Refused("rule", "This server already has a game.", "core.seats")
        if resume:
            self._open(self._in_folder(resume, ".questlog"))
        else:
            quest, party = (
                str(self._in_folder(n, ".toml", ".xml")) if "." in n else n for n in (quest, party)
            )
            path = self.folder / f"{slug(name)[:80] or 'game'}.questlog"
            self.game = Game.create(path, quest=quest, party=party, **settings)
        return self.tokens()[GM]
