"""Setting a battle up, ending it, and carrying the party on to the next."""

import re

from attrs import evolve, frozen

from questlog.engine.commands import params
from questlog.engine.geometry import waypoints
from questlog.engine.geometry.inches import lay, lay_table
from questlog.engine.notation import slug
from questlog.engine.rulebook.verbs import TABLE, Param
from questlog.engine.table import Table
from questlog.engine.table.figures import add_seat
from questlog.engine.tabletop.documents import load, put_away
from questlog.engine.tabletop.heroes import heroes
from questlog.engine.tabletop.moments import Mustering
from questlog.engine.tabletop.overrides import set_option
from questlog.engine.tabletop.roster import Enrolment, Form
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import AWAY, GM, GONE, HERO, Figure, Side
from questlog.projections.geometry.shapes import place, point
from questlog.rules.mage import troops
from questlog.rules.mage.armies import Army, BattleFile, Entry, read_battle
from questlog.rules.mage.box import (
    BATTLE,
    BOX,
    FIELD,
    FOES,
    FRIENDS,
    SUMMONED,
    field_of,
    own_wargame,
    pack,
    turn_number,
)
from questlog.rules.mage.cards import DECK, deal, stop, to_act
from questlog.rules.mage.castings import CASTINGS
from questlog.rules.mage.strangers import OURS
from questlog.rules.mage.troops import COMMANDER, FORMATION

LAST_TURN = "last-turn"
TO_THE_END = "_to-the-end"  # A marker: both armies have units, so one of them can be wiped out.


def under_way(table: Table) -> bool:
    return table.phase(BATTLE) in ("cards", "turn-end")


@pack.step("begin-battle", "mage.base.turn", lambda table: table.phase(BATTLE) == "mustering")
def begin(table: Table) -> None:
    battle = read_battle(table, put_away(table, "quest"))
    table.record(ev.QuestStarted, battle.title, battle.briefing)
    if table.mapped and own_wargame(table):  # Their units move without a word to us.
        set_option(table, "positions", "table")
    if table.mapped:
        lay_table(table, point(battle.size))
        for piece in battle.terrain:
            lay(table, evolve(piece, kind=slug(piece.kind)), BOX(table).terrain[slug(piece.kind)])
    add_seat(table, seat := slug(battle.foes.player) or FOES, "bot" if table.mapped else "person")
    _deploy(table, battle.foes, FOES, seat, battle)
    _deploy(table, battle.friends, FRIENDS, slug(battle.friends.player) or "army", battle)
    for hero in (f for f in table.figures() if HERO in f.tags and table.mapped):
        table.move(hero, _room_near(table, hero.kind, _rear(battle, FRIENDS)))
    table.set_counter(FIELD, LAST_TURN, battle.turns)
    if troops.units(table, FRIENDS) and troops.units(table, FOES):
        table.mark(FIELD, TO_THE_END, "yes")
    deal(table)


def _rear(battle: BattleFile, side: Side) -> str:
    width, depth = point(battle.size)
    usual = place((width // 2, depth - depth // 10 if side == FRIENDS else depth // 10))
    return (battle.friends if side == FRIENDS else battle.foes).muster or usual


def _room_near(table: Table, kind: str, there: str) -> str:
    if not (spot := field_of(table).free_spot(troops.base_for(table, kind), point(there))):
        raise Refused("occupied", f"There is no room for the {kind}.", "mage.base.unit")
    return place(spot)


def _deploy(table: Table, army: Army, side: Side, seat: str, battle: BattleFile) -> None:
    for entry in army.troops:
        there = (
            _room_near(table, entry.troop, entry.at or _rear(battle, side)) if table.mapped else ""
        )
        _bring_on(table, entry, side, seat, there)


def _bring_on(table: Table, entry: Entry, side: Side, seat: str, there: str = "") -> Figure:
    figure = troops.numbered(table, entry.troop, side, seat)
    if entry.name:
        figure = evolve(figure, id=slug(entry.name), name=entry.name)
    if figure.id in table.state.figures:
        raise Refused("rule", f"There is already a figure called {figure.id}.", "core.content")
    figure = evolve(figure, profile=entry.changes, tags=("commander",) * entry.commands)
    figure = troops.enlist(table, figure, there)
    with table.citing("mage.base.formation"):
        for marker, name in ((FORMATION, entry.formation), (COMMANDER, entry.commander)):
            if name:
                table.mark(figure, marker, slug(name))
    return figure


def _seat_for(table: Table, side: Side) -> str:
    seats = (figure.seat for figure in table.figures(side) if HERO not in figure.tags)
    return next(seats, FOES if side == FOES else "army")


@pack.verb(
    "enlist",
    "core.override",
    params.any_name("NAME"),
    params.one_of("troop", lambda table, _: BOX(table).troops),
    params.one_of("side", ("friend", "foe")),
    params.any_name("NAME").optional("formation"),
    waypoints.WORDS,
    by=GM,
    step="activate",
)
def enlist(
    table: Table, name: str, kind: str, whose: str, formation: str | None, words: list[str]
) -> None:
    """Bring a unit or individual into the battle. Its card joins the deck next turn."""
    entry = Entry(kind, name.replace("-", " ").capitalize(), formation=formation or "")
    if problem := entry.bad_name(table):
        raise Refused("malformed", problem, "core.content")
    waypoints.must_be_a_point(words)
    there = place(waypoints.read_point(table, words)) if table.mapped else ""
    side: Side = FRIENDS if whose == "friend" else FOES
    _bring_on(table, entry, side, _seat_for(table, side), there and _room_near(table, kind, there))


@pack.newcomer
def newcomer(table: Table, word: str) -> Figure | None:
    """In the table's own wargame, unit-3 is a foe and our-unit-3 a friend, as soon as named."""
    match = re.fullmatch(rf"({OURS})?([a-z-]+)-[0-9]{{1,3}}", word)
    if not match or match[2] not in BOX(table).troops or not own_wargame(table):
        return None
    side: Side = FRIENDS if match[1] else FOES
    entry = Entry(match[2], word.replace("-", " ").capitalize())
    return _bring_on(table, entry, side, _seat_for(table, side)) if under_way(table) else None


def _standing(table: Table, side: Side) -> int:
    """The strength of the units that an army brought and that still hold the field."""
    army = (unit for unit in troops.units(table, side) if SUMMONED not in unit.tags)
    return sum(table.counter(unit, "strength") for unit in army if not table.has(unit, "routed"))


def _is_decided(table: Table) -> bool:
    if not under_way(table) or own_wargame(table):
        return False
    if table.phase(BATTLE) == "turn-end" and turn_number(table) == table.counter(FIELD, LAST_TURN):
        return True
    left = {unit.side for unit in troops.units(table) if SUMMONED not in unit.tags}
    return not table.figures() or (TO_THE_END in table.markers(FIELD) and len(left) < 2)


@pack.step("end-battle", "mage.base.victory", _is_decided, order=5)
def decide(table: Table) -> None:
    ours, theirs = ((_standing(table, s), len(troops.units(table, s))) for s in (FRIENDS, FOES))
    table.say(None, f"Strength still standing: {ours[0]} against {theirs[0]}.")
    _finish(table, "won" if ours > theirs else "lost")


pack.step("deal", "mage.base.turn", lambda table: table.phase(BATTLE) == "turn-end", 10)(deal)


@pack.ending("end-battle")
def _finish(table: Table, outcome: str) -> None:
    """The field is left as it lies, for all to see, until the next battle is named."""
    table.advance(BATTLE, "end-battle")
    table.end_game(outcome)
    for figure in to_act(table):
        stop(table, figure)


QUEST_NAME = Param("QUEST", params.WORD.read, lambda table, _: table.book.samples("quest"))


@pack.verb("quest", "mage.base.victory", QUEST_NAME, by=GM, step="next-battle")
def next_battle(table: Table, name: str) -> None:
    """After a battle, name the next: a sample or a file. The party's survivors are made whole."""
    for effect in table.effects(CASTINGS):
        table.lose(CASTINGS, effect.name)
    survivors = [hero for hero in heroes(table) if hero.status != "defected"]
    lasting = {
        hero: [e for e in table.effects(hero) if not e.until and not _passes(table, hero, e.name)]
        for hero in survivors
    }
    for figure in list(table.state.figures.values()):
        table.remove(figure, GONE)
    table.record(ev.BoardLaid, "", ())
    table.decks.clear(DECK)
    table.set_counter(FIELD, "round", 0)
    table.unmark(FIELD, TO_THE_END)
    for hero, effects in lasting.items():
        troops.enlist(table, evolve(hero, tags=(HERO,)))
        for effect in effects:
            with table.secretly(effect.audience):
                table.gain(hero, effect.name)
        if hero.status == AWAY:
            table.remove(hero, AWAY)
    read_battle(table, load(table, "quest", name))
    table.end_game("")
    table.advance(BATTLE, "next-battle")


@pack.verb("depart", "mage.base.victory", by=TABLE, step="depart")
def depart(table: Table) -> None:
    """Leave camp for the battle that was named."""
    table.advance(BATTLE, "depart")


@pack.veto(Mustering, "mage.base.victory")
def between_battles(table: Table, hero: Figure, _: Mustering) -> str | None:
    return "The party changes between battles. See `gm enlist`." if under_way(table) else None


@frozen
class Sheet:
    """What a member of the party has in its file, where it differs from the kind."""

    strength: int | None = None
    charisma: int | None = None


def _join(table: Table, form: Enrolment, sheet: Sheet) -> None:
    kinds = [kind for kind, troop in BOX(table).troops.items() if troop.individual or troop.school]
    if (kind := form.known("class", "class", form.figure.kind, kinds)) not in kinds:
        return
    given = {"strength": sheet.strength, "charisma": sheet.charisma}
    changes = {stat: value for stat, value in given.items() if value is not None}
    if changes.get("strength", 1) < 1 or changes.get("charisma", 0) < 0:
        form.problem("", "strength is at least 1, and charisma at least 0.")
    troops.enlist(table, evolve(form.figure, kind=kind, side=FRIENDS, profile=changes))


def _write(table: Table, hero: Figure) -> Sheet:
    return Sheet(hero.profile["strength"], hero.profile["charisma"])


def _passes(table: Table, hero: Figure, name: str) -> bool:
    """Whether an effect or a counter lasts only for one battle."""
    trait = table.book.traits.get(name)
    counters = ("strength", "charisma", "energy", "pips", "rot", "light-radius")
    passing = name[0] == "_" or name in counters or name in BOX(table).spells
    return passing or bool(trait and "passing" in trait.tags)


pack.use(Form(Sheet, _join, _write, _passes))
