"""The first entries of a game, and its dice secrets."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from hashlib import sha256
from secrets import token_hex

from attrs import evolve, field, frozen

from questlog.engine.decide.driver import follow
from questlog.engine.decide.referee import Decision, Referee
from questlog.engine.dice import commitment
from questlog.engine.rulebook.book import Library, with_bases
from questlog.engine.table.inputs import Inputs, no_files
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused, unknown
from questlog.events.parts import EVERYONE, GM, NOBODY

SOURCES = ("engine", "table")


@frozen
class Setup:
    """How a game starts. With `bots`, a bot takes every seat, the GM's included."""

    rules: Sequence[str] = ("heroquest",)
    quest: str = ""
    party: str = ""
    content: Sequence[str] = ()
    seed: str | None = None
    dice: str = "engine"
    cards: str = ""
    options: Mapping[str, str] = field(factory=dict)
    bots: bool = False


def new_nonce() -> ev.GameStarted:
    return ev.GameStarted("core.record", NOBODY, EVERYONE, token_hex(16))


def new_secret(number: int, seed: str | None = None) -> tuple[ev.SecretCommitted, ev.SecretKept]:
    """A seed is hashed, so that revealing the secret does not give the seed away."""
    text = token_hex(32) if seed is None else seed
    secret, salt = sha256(f"questlog|{text}".encode(errors="replace")).hexdigest(), token_hex(16)
    return (
        ev.SecretCommitted("core.dice", EVERYONE, EVERYONE, number, commitment(secret, salt)),
        ev.SecretKept("core.dice", NOBODY, EVERYONE, number, secret, salt),
    )


def opening(
    library: Library, setup: Setup, read_file: Callable[[str], str] = no_files
) -> tuple[Referee, Iterator[Decision]]:
    """The first entry and the automatic steps after it. Bots wait for `continue`."""
    if not setup.rules:
        raise Refused("malformed", "Name at least one rule pack.", "core.house-rules")
    cards = setup.cards or setup.dice
    for source in (setup.dice, cards):
        if source not in SOURCES:
            raise unknown("source of dice or cards", source, SOURCES, "core.entered")
    if "table" in (setup.dice, cards):
        _rehearse(library, setup, read_file := cache(read_file))
    committed, kept = new_secret(1, setup.seed)
    player = "bot" if setup.bots else "person"
    seat = ev.SeatSet("core.seats", EVERYONE, EVERYONE, GM, player, setup.dice, cards)
    referee = Referee(library, Inputs(lambda: {1: kept.secret}, read_file))
    documents = {"quest": setup.quest or _usual_quest(library, setup), "party": setup.party}
    first = referee.start(
        [new_nonce(), committed, kept, seat], setup.rules, setup.options, documents, setup.content
    )

    def decisions() -> Iterator[Decision]:
        yield first
        yield from follow(referee, first.state, bots=False)

    return referee, decisions()


def _rehearse(library: Library, setup: Setup, read_file: Callable[[str], str]) -> None:
    """Setting up stops at the first real die, and so might not reach a mistake in a file."""
    try:
        list(opening(library, evolve(setup, seed="", dice="engine", cards=""), read_file)[1])
    except Refused as refusal:
        if refusal.code == "bad-file":
            raise


def _usual_quest(library: Library, setup: Setup) -> str:
    if setup.options.get("positions") != "table":
        return ""
    named = (pack.data.unmapped_quest for pack in reversed(with_bases(library, setup.rules)))
    return next(filter(None, named), "")
