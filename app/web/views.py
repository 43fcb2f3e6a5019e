"""What a page is sent. Everything here has come through `Game`, and so through its filter."""

from collections.abc import Sequence
from contextlib import suppress

from attrs import frozen

from questlog.engine.commands.catalogue import Choice
from questlog.engine.commands.params import find_figure
from questlog.engine.notation import Command, split
from questlog.engine.table import Table
from questlog.engine.table.questions import Waiting
from questlog.engine.tabletop.campaign import Campaign
from questlog.engine.tabletop.handover import out_of_turn
from questlog.engine.tabletop.turns import in_a_quest
from questlog.events.entry import AMEND, PLAY, REDO, UNDO
from questlog.events.errors import Refused
from questlog.events.parts import GM, IN_PLAY, NOBODY, PLAN, Figure
from questlog.events.vocabulary import Asked, Event, Interposed, QuestStarted
from questlog.game import Game
from questlog.pages import frames
from questlog.pages.cards import Lore, label_of
from questlog.pages.frames import Json
from questlog.projections.narration import Cast
from questlog.projections.render.pictures import title_of
from questlog.projections.render.pictures.squares import icon_of
from questlog.projections.sheets import acting, counted_in
from questlog.projections.state import State
from questlog.projections.story import Beat, tell
from questlog.projections.telling import Teller, capital, name_of, seat_name, spoken
from questlog.replays.audit.amend import Amendment
from questlog.replays.audit.record import Dispute
from questlog.replays.history import Listed
from questlog.web import offers

PAGE = 80  # Entries.
_REWINDS = (UNDO, REDO, AMEND)


@frozen
class Attention:
    """The figure that a page has chosen to act with, and whose turn it was then."""

    figure: str = ""
    during: str = ""


def cast_of(game: Game, seat: str, history: Sequence[Listed]) -> Cast:
    now = game.at(seat=seat).state.figures
    return frames.with_departed(now, history, lambda n: game.at(n, seat).state)


def story(game: Game, seat: str, last: int | None = None, first: int = 1) -> list[Json]:
    """A page of lines, up to an entry. Those with no `beats` have nothing to tell.

    A page that holds the lines before `first` is spared them, unless an undo has changed them.
    """
    history = list(game.log(seat, first=first, last=last, tail=PAGE, abandoned=True))
    if first > 1 and (not history or any(each.entry.kind in _REWINDS for each in history)):
        return story(game, seat, last)
    episodes, cast = list(frames.episodes(history)), cast_of(game, seat, history)
    if len(episodes) > 1 and history[0].entry.number > first:
        del episodes[0]  # It may have begun on the page before.
    return [frames.line(each, cast, lambda n: game.at(n, seat).state) for each in episodes]


def _actor(table: Table, seat: str, legal: Sequence[Command], chosen: Attention) -> Figure | None:
    """A choice holds until the turn passes. Otherwise it is whoever is to act."""
    state, turn = table.state, acting(table.state)
    still_chosen = chosen.figure in turn or chosen.during == ",".join(turn)
    able = [command.actor for command in legal]
    ids = [chosen.figure] if still_chosen else []
    ids += [id for id in turn if id in able] + able + list(state.figures)
    figures = (state.figures[id] for id in ids if id in state.figures)
    return next((f for f in figures if seat in (GM, f.seat) and f.status == IN_PLAY), None)


def _asked_at(game: Game) -> int:
    """The GM may step in while a question waits, and it is then still the same question."""
    entry = game.entry(game.now.entry)
    while isinstance(entry.events[0], Interposed) or not isinstance(entry.events[-1], Asked):
        entry = game.entry(entry.parent)
    return entry.number


def _pieces(state: State) -> list[Json]:
    return [
        {
            "id": feature.id,
            "label": capital(title_of(feature)),
            "kind": feature.kind,
            "icon": icon_of(feature),
            "places": feature.places,
            "hidden": bool(feature.audience),
        }
        for feature in state.features.values()
        if feature.audience != NOBODY and PLAN not in (feature.id, feature.kind)
    ]


def _at_stake(view: Table) -> str:
    """What `gm won` would end now: the quest, or a part of it with a trigger like "win-battle"."""
    trigger = view.book.verbs[GM]["won"].at(view).step
    if not view.allows(view.book.part(Campaign).round, trigger):
        return ""
    return trigger.partition("-")[2] or "quest"


def table(game: Game, seat: str, chosen: Attention, first: int = 1) -> Json:
    """The table as it stands, and what the seat can do at it."""
    version, last = game.receipt(), game.last
    now, view, legal = game.at(seat=seat), game.table(seat), game.actions(seat)
    asked, actor = now.question, _actor(view, seat, legal, chosen)
    own = [each for each in legal if each.actor in ("", actor and actor.id)]
    if seat == GM and not asked and actor and actor.id == chosen.figure:
        own += [
            each for each in out_of_turn(view, actor) if each not in own and game.accepts(each.line)
        ]
    described = [each for each in offers.commands(view, seat, actor) if each["by"] != GM]
    has_quests = bool(view.book.parts(Campaign))
    places = {word for command in own for word in command.args}
    return frames.frame(now.state, Lore.of(view), places) | {
        "version": version,
        "last": last,
        "seat": seat,
        "seatName": capital(seat_name(seat)),
        "actor": actor.id if actor else "",
        "actors": list(dict.fromkeys(each.actor for each in legal if each.actor)),
        "mine": [id for id, figure in now.state.figures.items() if seat in (GM, figure.seat)],
        "underWay": has_quests and in_a_quest(view),
        "atStake": _at_stake(view) if has_quests else "",
        "betweenQuests": has_quests and not in_a_quest(view),
        "mapped": view.mapped,
        "realDice": now.state.seats[seat].dice == "table",
        "question": asked
        and offers.question(view, asked, seat, _asked_at(game), game.scoring_face()),
        "actions": [] if asked else offers.actions(view, own, described),
        "takeTurn": "" if asked else offers.turn_taking(view, seat, actor),
        "commands": described,
        "pieces": _pieces(now.state),
        "story": story(game, seat, first=first),
        "disputes": disputes(game.disputes(seat, only_open=True)),
    }


def past(game: Game, seat: str, number: int) -> Json:
    """The table at an earlier entry, with the line that led to it."""
    line = story(game, seat, number)[-1]
    lore = Lore.of(game.table(seat))
    return frames.frame(game.at(number, seat).state, lore) | {"line": line}


def briefing(game: Game, seat: str) -> Json | None:
    for listed in game.log(seat, event=QuestStarted.tag, tail=1):
        begun = [event for event in listed.entry.events if isinstance(event, QuestStarted)]
        if listed.entry.kind in PLAY:
            return {"title": begun[-1].title, "text": begun[-1].briefing}
    return None


def disputes(found: Sequence[Dispute]) -> list[Json]:
    return [
        {
            "number": each.number,
            "target": each.target,
            "by": capital(seat_name(each.seat)),
            "claim": each.claim,
            "rules": [label_of(rule.rpartition(".")[2]) for rule in each.rules],
            "verdict": each.verdict,
            "reason": each.reason,
            "remarks": each.remarks,
        }
        for each in found
    ]


def alternatives(game: Game, number: int, figure: str = "") -> Json:
    """What could have been given in place of an entry: by its own figure, or else by `figure`."""
    entry = game.entry(number)
    before, words = entry.parent, split(entry.line)
    legal, view = game.actions(at=before), game.table(at=before)
    asked = view.state.paused and view.state.paused.question
    if not asked:
        _name_newcomers(view, words, game.at(number).state)
    chosen = Attention(figure or "".join(words[:1]), ",".join(acting(view.state)))
    actor = _actor(view, GM, legal, chosen)
    scoring = counted_in(entry.events, asked) if asked else ""
    return {
        "actor": actor.id if actor else "",
        "figures": [Choice(each.id, name_of(each)) for each in view.figures()],
        "question": asked and offers.question(view, asked, GM, before, scoring),
        "actions": [] if asked else offers.actions(view, legal, []),
        "commands": offers.commands(view, GM, actor),
    }


def _name_newcomers(view: Table, words: Sequence[str], after: State) -> None:
    """A monster that a line brought in by naming it stood on the real table before."""
    for word in words:
        if word in after.figures and word not in view.state.figures:
            with suppress(Refused, Waiting):
                find_figure(view, word)


def amendment(view: Table, preview: Amendment) -> Json:
    cast = {**preview.decisions[-1].state.figures, **view.state.figures}

    def told(events: Sequence[Event]) -> list[Beat]:
        # Questions are left out, since one that has its answer on record is not asked again.
        return tell([event for event in events if not isinstance(event, Asked)], cast, GM)

    replayed = [event for decision in preview.decisions for event in decision.events]
    was: list[Beat] = []
    now: list[Beat] = []
    for altered in preview.altered:
        old, new = told(altered.old_events), told(altered.new_events)
        was += [beat for beat in old if beat not in new]
        now += [beat for beat in new if beat not in old]
    return {
        "ready": preview.ready,
        "seen": preview.seen,
        "was": was,
        "now": now,
        "rolls": [Teller(cast).roll_in_full(roll) for roll in preview.rolls],
        "illegal": [
            {"beats": told(each.events)[:1], "reason": spoken(each.reason, cast)}
            for each in preview.illegal
        ],
        "needed": [
            offers.question(view, asked, GM, 0, counted_in(replayed, asked))
            for asked in preview.questions
        ],
        "tasks": [spoken(text, cast, prose=False) for text in preview.table],
    }
