"""Starting and ending an adventure, and quest files."""

from questlog.engine import api as ql
from questlog.engine.api import Figure, Refused, Table, events, inventory, life, shoving, turns
from questlog.rules.warhammer_quest import deck, event_cards, exploration, geometry, moments, spells
from questlog.rules.warhammer_quest.components import BOX, OBJECTIVE
from questlog.rules.warhammer_quest.figures import Lasts, by_hand, leader, warriors
from questlog.rules.warhammer_quest.monsters import end_combat
from questlog.rules.warhammer_quest.movement import going
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.phases import ROUND
from questlog.rules.warhammer_quest.settings import BOOK, SETTING, indoors, settings
from questlog.rules.warhammer_quest.wounds import earn

REWARD, SPECIAL = "_reward", "_special-"
_WITHIN_A_FIGHT = (
    ql.Until.TURN_START,
    ql.Until.TURN_END,
    ql.Until.MISSED_TURN,
    ql.Until.ROUND_START,
    ql.Until.ROUND_END,
    ql.Until.NEXT_ROUND_END,
    Lasts.COMBAT,
    Lasts.ESCAPE,
    Lasts.HEALED,
)


@ql.frozen
class Quest:
    """`reward` is each survivor's gold. `special` holds words that house rules look for.

    With `book`, the table names what a printed adventure holds, and says when it is over.
    """

    title: str
    briefing: str = ""
    setting: ql.Name = "dungeon"
    objective: ql.Name = ""
    reward: str = "0"
    special: tuple[ql.Name, ...] = ()
    book: bool = False


def read_quest(table: Table, document: ql.Document) -> Quest:
    source = ql.Source(document.name, document.text)
    quest = source.read(Quest)
    if quest.setting not in settings(table):
        choices = ", ".join(settings(table))
        text = f"choose among {choices}, or use the rules that supply {quest.setting[:40]!r}."
        source.problem("setting", text, quest.setting)
    if quest.objective not in ("", *(rooms := deck.copies(BOX(table).sections, OBJECTIVE))):
        source.problem(OBJECTIVE, f"choose among {', '.join(rooms)}.", quest.objective)
    ql.check_dice(source, "reward", quest.reward or "?")
    source.check()
    return quest


def quest_says(table: Table, word: str) -> bool:
    """Whether the quest under way has a word among its `special` ones."""
    return SPECIAL + word in table.markers(ql.QUEST)


def note_the_book(table: Table, quest: Quest) -> None:
    """The journey to an adventure from a book is played from the book too."""
    if quest.book:
        table.mark(ql.QUEST, BOOK, "open")
    else:
        table.unmark(ql.QUEST, BOOK)


def _set_up(table: Table, quest: Quest) -> None:
    ql.must_have_a_party(table)
    note_the_book(table, quest)
    table.mark(ql.QUEST, SETTING, quest.setting)
    table.mark(ql.QUEST, REWARD, quest.reward)
    for word in quest.special:
        table.mark(ql.QUEST, SPECIAL + word, "yes")
    table.record(events.BoardLaid, "squares" if table.mapped else "", ())
    with table.citing("whq.book" if quest.book else "whq.setup.deck"):
        if not quest.book:
            deck.make_up(table, quest.objective)
            event_cards.shuffle_events(table)
        first = exploration.lay_first(table)
        if table.mapped:
            for warrior in sorted(warriors(table), key=lambda w: w.id == leader(table).id):
                _line_up(table, warrior, geometry.squares(table, first))


def _line_up(table: Table, warrior: Figure, places: list[str]) -> None:
    wet = going(table, warrior).wet
    free = [place for place in places if geometry.board(table).free(place)]
    if not (free := free or shoving.nearest_free(geometry.board(table), places[0])):
        raise Refused("rule", f"The first section has no room for {warrior}.", "whq.sections")
    table.move(warrior, min(free, key=lambda place: place in wet))


@pack.after(ROUND, "abandon", rule="whq.quest")
def _last_chance(table: Table) -> None:
    table.announce(moments.Abandoning(leader(table)))
    if not warriors(table):
        table.advance(ROUND, "lose")


@pack.verb("withdraw", "whq.quest", by=ql.TABLE, step="lose", listed=False)
def withdraw(table: Table) -> None:
    """Give the quest up."""
    for warrior in warriors(table):
        table.action.must_control(warrior)
    if table.figures(ql.MONSTERS):
        table.refuse("The party cannot withdraw with monsters on the board.")


@pack.on(ql.QuestEnding, "whq.quest", order=-10)
def _reward(table: Table, warrior: Figure, ending: ql.QuestEnding) -> None:
    if ending.outcome == "won":
        earn(
            table,
            warrior,
            ql.roll(table, warrior, "reward", table.markers(ql.QUEST).get(REWARD, "0")),
        )


def _come_home(table: Table, warrior: Figure) -> None:
    """A quest that was only a journey restores nothing."""
    _stand_down(table, warrior)
    if not indoors(table):
        return
    life.recover(table, warrior)
    table.set_counter(warrior, spells.INNER, 0)
    _wipe_bookkeeping(table, warrior.id)
    for item in inventory.belongings(table, warrior):
        if "spoils" in table.tags(item.name):
            table.take(warrior, item)
        elif item.state == ql.SPENT:
            table.turn(warrior, item, ql.READY)


pack.use(
    ql.Campaign(
        ROUND,
        "whq.quest",
        read_quest,
        _set_up,
        named=note_the_book,
        rest=_come_home,
        automatic=lambda table: not by_hand(table),
    )
)


@pack.after(ROUND, "win", "lose", rule="whq.quest", order=10)
def _pack_the_box(table: Table) -> None:
    end_combat(table)
    for pile in table.state.piles:
        table.decks.clear(pile)
    _wipe_bookkeeping(table, ql.QUEST)
    table.set_counter(ql.QUEST, event_cards.HOARDS, 0)
    table.set_counter(ql.QUEST, ql.ROUND_NUMBER, 0)


def _wipe_bookkeeping(table: Table, owner: str) -> None:
    """Counters that start with two underscores last from one adventure to the next."""
    for name in table.state.counters.get(owner, {}):
        if name.startswith("_") and not name.startswith("__"):
            table.set_counter(owner, name, 0)
    for name in table.markers(owner):
        if name.startswith("_"):
            table.unmark(owner, name)


def _stand_down(table: Table, warrior: Figure) -> None:
    table.expire(warrior, *_WITHIN_A_FIGHT)
    table.set_counter(warrior, spells.POWER, 0)


def clear_the_field(table: Table) -> None:
    """After a fight that does not end the quest. The fallen get up with 1 Wound."""
    end_combat(table)
    turns.clear_turns(table)
    table.space.forget()
    table.expire(ql.QUEST, *_WITHIN_A_FIGHT)
    table.set_counter(ql.QUEST, ql.ROUND_NUMBER, 0)
    for figure in table.state.figures.values():
        if ql.HERO not in figure.tags:
            table.remove(figure, ql.GONE)
    for warrior in warriors(table):
        _stand_down(table, warrior)
        if not life.left(table, warrior):
            life.heal(table, warrior, 1)
