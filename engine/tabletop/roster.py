"""One hero's row of a party file: read in, and written out again."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import attrs
from attrs import evolve, field

from questlog.engine.content.reader import Source, without_defaults
from questlog.engine.notation import slug
from questlog.engine.pack import Pack
from questlog.engine.table import Table
from questlog.engine.table.figures import add_seat
from questlog.engine.table.modifiers import update_sheet
from questlog.engine.tabletop import inventory, life, stating
from questlog.engine.tabletop.bestiary import Bestiary, StatLine, bring_on, life_stat
from questlog.engine.tabletop.heroes import heroes
from questlog.engine.tabletop.moments import Dying, Joined
from questlog.engine.tabletop.naming import RESERVED, is_command_word, is_kept
from questlog.events.classes import frozen
from questlog.events.errors import nearest
from questlog.events.parts import (
    AWAY,
    DEAD,
    EVERYONE,
    GM,
    GONE,
    HERO,
    HEROES,
    MOVEMENT,
    SPENT,
    STOWED,
    Figure,
    Name,
    Side,
)

MOST_HEROES = 24


@frozen
class Recruit:
    """The keys that every hero has. `kind` is written `class`, and `money` as the game's purse.

    `wounds` are those lost, and `profile` holds the numbers that differ from the class's. With no
    `gear`, a hero has the class's. `keepsakes` are things known by name alone. `spent` names those
    of a hero's items and cards that have been used.
    """

    name: str = ""
    kind: str = ""
    player: str = ""
    away: bool = False
    wounds: int = 0
    money: int = 0
    profile: Mapping[Name, int] = field(factory=dict)
    gear: tuple[str, ...] | None = None
    stowed: tuple[str, ...] = ()
    keepsakes: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    hidden_effects: tuple[str, ...] = ()
    counters: Mapping[str, int] = field(factory=dict)
    by_name: tuple[str, ...] = ()  # Names that no rule reads, and that are no slips.


@frozen
class Roster:
    """A game's `classes` of hero, and the `side` that they fight on.

    A hero of any other class is a `stranger` with a `profile`. That gives at least their life,
    unless the game's own form settles it.
    `gear_key` is what the game's party files call gear.
    """

    classes: Callable[[Table], Mapping[str, StatLine]]
    side: Side = HEROES
    stranger: StatLine | None = None
    gear_key: str = "gear"
    carries_wounds: bool = True  # Whether an exported hero keeps them.
    form_gives_life: bool = False

    def install(self, pack: Pack) -> None:
        """The core pack has the commands that read a party."""


@frozen
class Enrolment:
    """One hero on the way in. Forms report what is wrong to `source`, at `place`."""

    source: Source
    place: str
    figure: Figure

    def known(self, key: str, what: str, word: str, valid: Any) -> str:
        return self.source.known(f"{self.place} {key}", what, word, valid)

    def problem(self, key: str, message: str) -> None:
        self.source.problem(f"{self.place} {key}", message)


@frozen
class NoKeys:
    """For a form that adds nothing to a party file, and only keeps things out of it."""


@frozen
class Form:
    """The keys that a pack adds to each hero: the fields of the attrs class `keys`.

    `prepare` gives the figure to be placed, and `join` sets it up once it has its gear. `write`
    is their reverse. `covers` names the effects, counters, stats and items that the form writes.
    Of its `counters` it writes only the values, and their maxima stay in the profile.
    """

    keys: type = NoKeys
    join: Callable[[Table, Enrolment, Any], None] = lambda table, form, keys: None
    write: Callable[[Table, Figure], Any] = lambda table, figure: NoKeys()
    covers: Callable[[Table, Figure, str], bool] = lambda table, figure, name: False
    prepare: Callable[[Table, Enrolment, Any], Figure] = lambda table, form, keys: form.figure
    counters: Collection[str] = ()

    def install(self, pack: Pack) -> None:
        """The party reader looks for forms among the parts, so there is nothing to hook."""


def _spellings(table: Table) -> dict[str, str]:
    """The key that a party file has for each field of Recruit."""
    own = {
        "kind": "class",
        "money": table.book.part(inventory.Inventory).purse,
        "gear": table.book.part(Roster).gear_key,
    }
    return {name: own.get(name, name) for name in attrs.fields_dict(Recruit)}


def _read(
    table: Table, source: Source, place: str, row: Mapping[str, Any]
) -> tuple[Recruit, list[Any]]:
    spelt = _spellings(table)
    shapes = [form.keys for form in table.book.parts(Form)]
    valid = [*spelt.values(), *(key for shape in shapes for key in attrs.fields_dict(shape))]
    for key in (key for key in row if key not in valid):
        hint = nearest(key, valid) or f" Valid: {', '.join(valid)}."
        source.problem(place, f"unknown key {key[:60]!r}.{hint}", key)
    # Read one key at a time, so that a mistake is reported under the name that the file has.
    types: dict[str, Any] = {name: each.type for name, each in attrs.fields_dict(Recruit).items()}
    given = {name: key for name, key in spelt.items() if key in row}
    shared = {n: source.read(types[n], row[key], f"{place} {key}") for n, key in given.items()}
    own: list[Any] = [
        source.read(shape, {k: row[k] for k in attrs.fields_dict(shape) if k in row}, place)
        for shape in shapes
    ]
    return Recruit(**shared), own


def enrol(table: Table, source: Source, place: str, row: Mapping[str, Any]) -> None:
    """Bring a hero into the party, or report to `source` why not."""
    if not table.book.parts(Roster):
        source.problem(place, "this game has no parties.")
        return
    recruit, own_keys = _read(table, source, place, row)
    name = recruit.name or recruit.kind.title()
    id, seat = slug(name), slug(recruit.player or name)
    figure = Figure(id, name, slug(recruit.kind), HEROES, seat, "", recruit.profile, (HERO,))
    form = Enrolment(source, f"{place} ({name[:40]})", figure)
    if problem := _unusable(table, id, seat):
        source.problem(form.place, problem)
        return
    if id in table.state.figures:
        table.remove(table.state.figures[id], GONE)
    forms = list(zip(table.book.parts(Form), own_keys, strict=True))
    if (line := _class_of(table, form, recruit)) is None:
        return
    add_seat(table, seat)
    form = evolve(form, figure=evolve(figure, side=table.book.part(Roster).side))
    for each, keys in forms:
        form = evolve(form, figure=each.prepare(table, form, keys))
    form = evolve(form, figure=bring_on(table, form.figure, line, "", recruit.wounds))
    # Preparing may have changed what the class starts with.
    line = table.book.part(Roster).classes(table).get(figure.kind, line)
    _equip(table, form, recruit, line)
    for each, keys in forms:
        each.join(table, form, keys)
        form = evolve(form, figure=table.state.figures[id])
    _settle_in(table, form, recruit)


def _unusable(table: Table, id: str, seat: str) -> str:
    taken = table.state.figures.get(id)
    if not id or not seat:
        return "a hero needs a class, and a name with letters in it."
    # A name that is on record was free when it was given.
    if (is_command_word(table, id) and not table.inputs.as_recorded) or len(id) > 40:
        return f"the name {id[:40]!r} would be mistaken for part of a command, or is too long."
    if seat in RESERVED and seat != GM and not is_kept(table, seat):
        return f"a player cannot be called {seat!r}."
    if taken and taken.status != DEAD:
        return f"there is already a figure called {id!r}."
    return f"a party has at most {MOST_HEROES} heroes." if len(heroes(table)) >= MOST_HEROES else ""


def _class_of(table: Table, form: Enrolment, recruit: Recruit) -> StatLine | None:
    roster = table.book.part(Roster)
    classes, maximum = roster.classes(table), life_stat(table)
    lines = [*classes.values(), *filter(None, [roster.stranger])]
    stats = [maximum, *stating.stats(table), *(stat for line in lines for stat in line.profile)]
    for stat in recruit.profile:
        form.known("profile", "stat", stat, dict.fromkeys(stats))
    numbers = {"wounds": recruit.wounds, _spellings(table)["money"]: recruit.money}
    numbers["profile"] = min(recruit.profile.values(), default=0)
    for key in (key for key, value in numbers.items() if value < 0):
        form.problem(key, "no number here can be below 0.")
    has_life = maximum in recruit.profile or (recruit.profile and roster.form_gives_life)
    if form.figure.kind not in classes and roster.stranger and has_life:
        return roster.stranger
    return classes.get(form.known("class", "class", recruit.kind, classes))


def _equip(table: Table, form: Enrolment, recruit: Recruit, line: StatLine) -> None:
    hero, bags = form.figure, table.book.part(inventory.Inventory)
    with table.citing(line.rule):
        table.set_counter(hero, bags.purse, recruit.money)
    things, key = [*bags.things(table), *line.gear], table.book.part(Roster).gear_key
    with table.citing(bags.rule):
        for word in line.gear if recruit.gear is None else recruit.gear:
            if (name := form.known(key, "item", word, things)) in things:
                inventory.bring(table, hero, name)
        keepsakes = [slug(word) for word in recruit.keepsakes]
        for word in recruit.stowed:
            if (name := form.known("stowed", "item", word, [*things, *keepsakes])) in things:
                inventory.bring(table, hero, name, STOWED)
            elif name in keepsakes:
                keepsakes.remove(name)
                table.give(hero, name, STOWED)
        for name in keepsakes:
            table.give(hero, name)


def _settle_in(table: Table, form: Enrolment, recruit: Recruit) -> None:
    hero = form.figure
    for word in recruit.spent:
        unused = {item.name: item for item in table.items(hero) if item.state != SPENT}
        if item := unused.get(form.known("spent", "item or card held called", word, unused)):
            table.turn(hero, item, SPENT)
    for audience, names in ((EVERYONE, recruit.effects), (hero.seat, recruit.hidden_effects)):
        for effect in map(slug, names):
            with table.secretly(hero.seat if "secret" in table.tags(effect) else audience):
                table.gain(hero, effect)
    _follow_maxima(table, hero, recruit.wounds)
    for counter, value in recruit.counters.items():
        table.set_counter(hero, slug(counter), value)
    if not _is_alive(table, hero):
        if (most := life.most(table, hero)) > 0:
            form.problem("wounds", f"{hero} would be dead of them. Give at most {most - 1}.")
        else:
            form.problem("profile", f"{hero} has no {life_stat(table)}, and so no life.")
        return
    table.announce(Joined(hero))
    update_sheet(table, hero)
    if recruit.away:
        table.remove(hero, AWAY)


def _follow_maxima(table: Table, hero: Figure, wounds: int) -> None:
    """Gear and effects may have moved a maximum since the hero's counters started from it."""
    settings = table.book.part(life.Life)
    if not settings.counts_up:
        most = life.known_maximum(table, hero, life_stat(table))
        table.set_counter(hero, settings.counter, most - wounds)
    for counter in table.book.part(Bestiary).counters:
        table.add(hero, counter, table.stat(hero, counter) - hero.profile.get(counter, 0))


def _is_alive(table: Table, hero: Figure) -> bool:
    if not table.in_play(hero):
        return False
    return life.left(table, hero) > 0 or table.objection(Dying(hero)) is not None


def row_for(table: Table, hero: Figure) -> dict[str, Any]:
    """The reverse of `enrol`."""
    forms = table.book.parts(Form)

    def is_ours(name: str) -> bool:
        return name[0] != "_" and not any(form.covers(table, hero, name) for form in forms)

    effects = [e for e in table.effects(hero) if not e.until and is_ours(e.name)]
    counters = table.state.counters.get(hero.id, {})
    recruit = Recruit(
        hero.name,
        hero.kind,
        player=hero.seat if hero.seat != hero.id else "",
        away=hero.status == AWAY,
        effects=tuple(effect.name for effect in effects if not effect.audience),
        hidden_effects=tuple(effect.name for effect in effects if effect.audience),
        counters={name: n for name, n in counters.items() if n and is_ours(name)},
    )
    recruit = _with_kit(table, hero, recruit, is_ours)
    spelt = _spellings(table)
    row = {spelt[name]: value for name, value in without_defaults(recruit).items()}
    for form in forms:
        row |= without_defaults(form.write(table, hero))
    return row


def _with_kit(
    table: Table, hero: Figure, recruit: Recruit, is_ours: Callable[[str], bool]
) -> Recruit:
    roster, bags = table.book.part(Roster), table.book.part(inventory.Inventory)
    line = roster.classes(table).get(hero.kind) or roster.stranger or StatLine()
    things = bags.things(table)
    items = [item for item in table.items(hero) if is_ours(item.name)]
    gear = tuple(item.name for item in items if item.name in things and item.state != STOWED)
    written = [table.book.part(life.Life).counter, MOVEMENT]
    if (money := inventory.money(table, hero)) >= 0:  # A debt is written among the counters.
        written.append(bags.purse)
    written += (name for form in table.book.parts(Form) for name in form.counters)
    return evolve(
        recruit,
        wounds=_wounds(table, hero) if roster.carries_wounds else 0,
        money=max(0, money),
        profile={k: n for k, n in hero.profile.items() if line.profile.get(k) != n and is_ours(k)},
        gear=gear if gear or line.gear else None,
        stowed=tuple(item.name for item in items if item.state == STOWED),
        keepsakes=tuple(item.name for item in items if item.name not in things),
        spent=tuple(item.name for item in table.items(hero, state=SPENT)),
        counters={name: n for name, n in recruit.counters.items() if name not in written},
    )


def _wounds(table: Table, hero: Figure) -> int:
    """A hero who is down, and not dead, starts the next game on their feet."""
    left = life.left(table, hero)
    if left <= 0 and not table.objection(Dying(hero)):
        return max(0, life.most(table, hero) - 1)
    if table.book.part(life.Life).counts_up:
        return life.missing(table, hero)
    return max(0, life.known_maximum(table, hero, life_stat(table)) - left)
