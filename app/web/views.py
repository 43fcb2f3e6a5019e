"""What a page is sent. Everything here has come through `Game`, and so through its filter."""

from questlog.events.entry import PLAY
from questlog.events.parts import GM
from questlog.events.vocabulary import Amended, Rewound
from questlog.game import Game
from questlog.pages.frames import Json, frame, line
from questlog.projections.sheets import changes, newcomers_of
from questlog.replays.history import Listed
from questlog.results import Position

PAGE = 60


def log(game: Game, seat: str, last: int | None = None) -> list[Json]:
    cast = game.at(seat=seat).state.figures
    return [line(listed, cast) for listed in game.log(seat, last=last, tail=PAGE, abandoned=True)]


def _put_back(game: Game, now: Position) -> Json | None:
    """Just after an undo, redo or amend: what the real table needs, for every seat to see."""
    events = game.entry(game.last, now.seat).events
    if not (left := next((e.left for e in events if isinstance(e, Rewound | Amended)), 0)):
        return None
    old, new = game.at(left, now.seat), now
    figures = [id for id, sheet in new.sheets.items() if old.sheets.get(id) != sheet]
    return {"lines": changes(old.state, new.state, newcomers_of(events)), "figures": figures}


def table(game: Game, seat: str) -> Json:
    """The table as it stands, and what the seat can do at it."""
    now, actions = game.at(seat=seat), game.actions(seat)
    places = {word for action in actions for word in action.args}
    return frame(now, places) | {
        "seat": seat,
        "last": game.last,
        "receipt": game.receipt(),
        "over": now.over,
        "question": now.question,
        "actions": [
            {"line": a.line, "actor": a.actor, "verb": a.verb, "args": a.args} for a in actions
        ],
        "log": log(game, seat),
        "disputes": game.disputes(seat, only_open=True),
        "putBack": _put_back(game, now),
    }


def past(game: Game, seat: str, number: int) -> Json:
    now = game.at(number, seat)
    told = line(Listed(game.entry(number, seat), False), now.state.figures)
    return frame(now) | {"line": told, "play": told["kind"] in PLAY}


def overrides(game: Game) -> list[Json]:
    verbs = game.rulebook.verbs[GM].values()
    return [{"verb": verb.name, "usage": verb.usage, "help": verb.help} for verb in verbs]
