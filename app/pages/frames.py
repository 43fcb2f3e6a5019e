"""What the live table and an exported page both show of one entry."""

from collections.abc import Collection
from typing import Any

from questlog.events.entry import AUTO
from questlog.projections.narration import Cast, headline, story
from questlog.projections.render.pictures import picture
from questlog.projections.sheets import acting, status
from questlog.replays.audit.why import Why
from questlog.replays.history import Listed
from questlog.results import Position

Json = dict[str, Any]


def frame(now: Position, places: Collection[str] = ()) -> Json:
    """The table at one entry."""
    return {
        "entry": now.entry,
        "quest": now.state.quest,
        "status": status(now.state),
        "acting": list(acting(now.state)),
        "picture": picture(now.state, places),
        "sheets": list(now.sheets.values()),
    }


def line(listed: Listed, cast: Cast) -> Json:
    entry, told = listed.entry, story(listed.entry.events, cast)
    return {
        "number": entry.number,
        "kind": entry.kind,
        "command": entry.line,
        "headline": headline(entry),
        "story": told,
        "abandoned": listed.abandoned,
        "quiet": entry.kind == AUTO and not told,
    }


def explanation(why: Why) -> Json:
    causes = [[depth, c.entry, c.text, c.rule] for depth, c in why.cause.walk()]
    return {"causes": causes, "rules": [str(citation) for citation in why.rules]}
