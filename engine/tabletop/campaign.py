"""From one quest to the next: setting up, winning or losing, coming home and setting out."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Generic, Protocol, TypeVar

from questlog.engine.commands import params
from questlog.engine.content.traits import Until
from questlog.engine.matching import Match, whole
from questlog.engine.pack import Pack
from questlog.engine.phases import Machine
from questlog.engine.rulebook.verbs import TABLE, Param
from questlog.engine.table import Table
from questlog.engine.table.figures import add_seat
from questlog.engine.tabletop import life
from questlog.engine.tabletop.documents import load, put_away
from questlog.engine.tabletop.heroes import heroes, must_have_a_party, party
from questlog.engine.tabletop.moments import (
    Departing,
    Mustering,
    QuestBegun,
    QuestEnding,
    QuestOver,
)
from questlog.engine.tabletop.turns import Turns, clear_turns, in_a_quest
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.parts import AWAY, GM, GONE, HERO, MONSTERS, OVERRIDE, ROUND_NUMBER, Figure
from questlog.projections.state import Document


class Briefed(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def briefing(self) -> str: ...


Q = TypeVar("Q", bound=Briefed)


def _samples(table: Table, _: object) -> Collection[str]:
    return table.book.samples("quest")


def _sample_at(table: Table, _: object, words: Sequence[str]) -> Match | None:
    """A sample's name in several words. One word is left as it is, since it may be a file's."""
    names = {name.removeprefix("the-"): name for name in _samples(table, None)}
    found = whole(words, names | {name: name for name in names.values()})
    return found if found and found.length > 1 else None


QUEST_NAME = Param("QUEST", params.WORD.read, _samples, match=_sample_at)


@frozen
class Campaign(Generic[Q]):
    """How a game's quests are read and set up. Its verbs and hooks cite `rule`.

    The `round` machine has the triggers "start", "win", "lose", "next-quest" and "depart". A quest
    is under way while it has "intervene", which gives the GM leave to step in.

    `read` raises Refused for a bad file. `named` hears of the next quest as soon as the GM names
    it. `rest` restores a survivor. With `lingers`, the field is left as it lies until the next
    quest is named. A bot plays the monsters if `automatic` says so.
    """

    round: Machine[Any]
    rule: str
    read: Callable[[Table, Document], Q]
    set_up: Callable[[Table, Q], None]
    named: Callable[[Table, Q], None] = lambda table, quest: None
    rest: Callable[[Table, Figure], None] = life.recover
    lingers: bool = False
    automatic: Callable[[Table], bool] | None = lambda table: table.mapped

    def install(self, pack: Pack) -> None:
        round, rule = self.round, self.rule
        pack.before(round, "start", rule=rule)(_begin)
        pack.after(round, "win", rule=rule)(_won)
        pack.after(round, "lose", rule=rule)(_lost)
        pack.before(round, "depart", rule=rule)(_set_out)
        pack.veto(Mustering, rule)(_between_quests)
        pack.verb("won", OVERRIDE, by=GM, step="win")(_declare_won)
        pack.verb("lost", OVERRIDE, by=GM, step="lose")(_declare_lost)
        pack.verb("quest", rule, QUEST_NAME, by=GM, step="next-quest")(next_quest)
        pack.verb("depart", rule, by=TABLE, step="depart")(_depart)


def open_quest(table: Table) -> Any:
    """Take up the quest that was named, and tell its briefing. Returns it, as the game reads it."""
    campaign = table.book.part(Campaign)
    quest = campaign.read(table, put_away(table, "quest"))
    if campaign.automatic:
        add_seat(table, MONSTERS, "bot" if campaign.automatic(table) else "person")
    table.record(ev.QuestStarted, quest.title, quest.briefing)
    table.set_counter(table.book.part(Turns).keeper, ROUND_NUMBER, 0)
    return quest


def _begin(table: Table) -> None:
    must_have_a_party(table)
    table.book.part(Campaign).set_up(table, open_quest(table))
    for hero in party(table):
        table.announce(QuestBegun(hero))


def _declare_won(table: Table) -> None:
    """Declare the quest won."""


def _declare_lost(table: Table) -> None:
    """Declare the quest lost."""


def _won(table: Table) -> None:
    _finish(table, "won")


def _lost(table: Table) -> None:
    _finish(table, "lost")


def _finish(table: Table, outcome: str) -> None:
    table.end_game(outcome)
    clear_turns(table)
    table.space.forget()
    if not table.book.part(Campaign).lingers:
        _come_home(table, outcome)


def _come_home(table: Table, outcome: str) -> None:
    for hero in heroes(table):
        if not table.in_play(hero) and hero.status != AWAY:
            table.place(hero)
    for hero in party(table):
        table.announce(QuestEnding(hero, outcome))
    for figure in table.state.figures.values():
        if HERO not in figure.tags:
            table.remove(figure, GONE)
    for owner in sorted(table.state.effects.keys() - {hero.id for hero in party(table)}):
        table.expire(owner, *Until)
    for hero in party(table):
        come_to_rest(table, hero)
        table.announce(QuestOver(hero, outcome))


def come_to_rest(table: Table, hero: Figure) -> None:
    table.expire(hero, *Until)
    table.book.part(Campaign).rest(table, hero)


def is_home(table: Table) -> bool:
    """Whether the survivors of the last quest have had their rest."""
    lingers = table.book.part(Campaign).lingers and table.state.outcome
    return not in_a_quest(table) and not lingers


def next_quest(table: Table, name: str) -> None:
    """After a quest, name the next: a sample or a file."""
    campaign = table.book.part(Campaign)
    table.advance(campaign.round, "next-quest")
    if campaign.lingers and table.state.outcome:
        _come_home(table, table.state.outcome)
    must_have_a_party(table)
    table.end_game("")
    table.record(ev.BoardLaid, "", ())
    campaign.named(table, campaign.read(table, load(table, "quest", name)))


def _depart(table: Table) -> None:
    """Set out for the quest that was named."""
    must_have_a_party(table)


def _set_out(table: Table) -> None:
    for hero in party(table):
        table.announce(Departing(hero))


def _between_quests(table: Table, hero: Figure, _: Mustering) -> str | None:
    return "Heroes join and leave between quests." if in_a_quest(table) else None
