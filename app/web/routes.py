"""What a page may ask for and do. Each handler runs on the game's thread, and returns its JSON."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import attrs
import orjson
import segno
from attrs import frozen

from questlog.engine.content.reader import explain
from questlog.engine.notation import number
from questlog.events.errors import Refused
from questlog.events.parts import GM
from questlog.events.store.keyed import strict_converter
from questlog.game import Game
from questlog.pages import explanations
from questlog.projections.telling import capital, name_of, seat_name
from questlog.web import lobby, offers, views
from questlog.web.addresses import LOOPBACK
from questlog.web.host import Host

T = TypeVar("T")
MOST_PRECEDENTS = 5
_STRICT = strict_converter()


@frozen
class Tap:
    """Several lines are played together or not at all."""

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
class Withdrawal:
    seat: str


@frozen
class Call:
    """One request. `addresses` and `port` are where the server can be reached."""

    host: Host
    addresses: Sequence[str]
    port: int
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


Handler = Callable[[Call], object]


def _for_the_gm(handler: Handler) -> Handler:
    def guarded(call: Call) -> object:
        if call.seat != GM:
            raise Refused("seat", "Only the game master may do that.", "core.seats")
        return handler(call)

    return guarded


def _table(call: Call) -> object:
    if call.host.game is None:
        return None
    chosen = views.Attention(call.query.get("figure", ""), call.query.get("during", ""))
    return views.table(call.game, call.seat, chosen, call.entry("first") or 1)


def _why(call: Call) -> object:
    subject = call.entry("entry") or call.query.get("figure", "")
    stat, at, voice = call.query.get("stat", ""), call.entry("at"), explanations.PlainVoice()
    why = call.game.why(subject, stat, at=at, seat=call.seat, voice=voice)
    return explanations.shown(why, call.game.at(at, call.seat).state.figures)


def _commands(call: Call) -> object:
    table = call.game.table(call.seat)
    figure = table.state.figures.get(call.query.get("figure", ""))
    described = offers.commands(table, call.seat, figure)
    if call.seat != GM:
        return described
    suggested = lobby.suggestions(table, call.host.folder)
    return [offers.suggesting(command, suggested) for command in described]


def _precedents(call: Call) -> object:
    found = call.game.precedents(call.entry("dispute") or 1, call.seat)
    return views.disputes(found[:MOST_PRECEDENTS])


def _receipt(call: Call) -> object:
    """Whether the history still fits a receipt that a page has kept."""
    entry = call.entry("entry") or 1
    return entry <= call.game.last and call.game.receipt(entry) == call.query.get("receipt")


def _seats(call: Call) -> object:
    address = call.query.get("address", "")
    address = address if address in call.addresses else call.addresses[0]
    state, seats = call.game.now.state, []
    for seat, token in call.host.tokens().items():
        link = f"http://{address}:{call.port}/{token}/"
        seats.append(
            {
                "seat": seat,
                "name": capital(seat_name(seat)),
                "figures": [name_of(f) for f in state.figures.values() if f.seat == seat],
                "link": link,
                "code": segno.make(link).svg_data_uri(scale=5, light="#fff"),
            }
            | attrs.asdict(state.seats[seat])
        )
    lan = address != LOOPBACK
    return {"seats": seats, "address": address, "addresses": call.addresses, "lan": lan}


def _do(call: Call) -> object:
    tap = call.read(Tap)
    # Each seat has IDs of its own, so that none can use up another's.
    id = f"{call.seat}/{tap.id}" if tap.id else ""
    give = call.game.script if "\n" in tap.line else call.game.do
    result = give(tap.line, call.seat, id=id, seen=tap.seen)
    return {"entries": [entry.number for entry in result.entries]}


def _amend(call: Call) -> object:
    asked = attrs.asdict(call.read(Correction))
    seen = asked.pop("seen")
    preview = call.game.amend(**asked)
    if seen is not None:
        call.game.accept(attrs.evolve(preview, seen=seen))
    return views.amendment(call.game.table(), preview)


def _withdraw(call: Call) -> object:
    seat = call.read(Withdrawal).seat
    call.game.withdraw(seat)
    return {"token": call.game.token(seat)}


def _alternatives(call: Call) -> object:
    entry = call.entry("entry") or 1
    return views.alternatives(
        call.game, call.game.standing_for(entry) or entry, call.query.get("figure", "")
    )


READS: dict[str, Handler] = {
    "table": _table,
    "past": lambda call: views.past(call.game, call.seat, call.entry("at") or 1),
    "story": lambda call: views.story(call.game, call.seat, call.entry("last")),
    "briefing": lambda call: views.briefing(call.game, call.seat),
    "why": _why,
    "commands": _commands,
    "dice": lambda call: call.game.dice(call.seat).tallies,
    "rulings": lambda call: views.disputes(call.game.disputes(call.seat)),
    "precedents": _precedents,
    "receipt": _receipt,
    "alternatives": _for_the_gm(_alternatives),
    "monsters": _for_the_gm(lambda call: offers.monsters(call.game.table())),
    "options": _for_the_gm(lambda call: offers.options(call.game.table())),
    "files": _for_the_gm(lambda call: lobby.files_in(call.host.folder, lobby.DOCUMENTS)),
    "seats": _for_the_gm(_seats),
    "lobby": _for_the_gm(lambda call: lobby.lobby(call.host)),
}
WRITES: dict[str, Handler] = {
    "do": _do,
    "amend": _for_the_gm(_amend),
    "withdraw": _for_the_gm(_withdraw),
    "upload": _for_the_gm(lambda call: lobby.keep(call.host.folder, call.read(lobby.Upload))),
    "begin": _for_the_gm(lambda call: lobby.begin(call.host, call.read(lobby.Beginning))),
}
