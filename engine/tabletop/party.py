"""Parties: heroes read from a file, written out again, joining and sitting out."""

from collections.abc import Callable, Mapping
from typing import Any

import attrs
from attrs import field, frozen

from questlog.engine.answers import ANSWER_VERBS, TOTAL
from questlog.engine.commands import params
from questlog.engine.content.reader import Source, without_defaults
from questlog.engine.core import core
from questlog.engine.notation import slug
from questlog.engine.pack import Pack
from questlog.engine.rulebook.hooks import Moment, moment
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.table.modifiers import update_sheet
from questlog.engine.table.questions import NOBODY_WORDS
from questlog.engine.tabletop.documents import load, put_away
from questlog.events.errors import Refused, nearest
from questlog.events.parts import AWAY, DEAD, EVERYONE, GM, GONE, HERO, HEROES, NOBODY, Figure
from questlog.projections.geometry.grid import is_square

LARGEST_COUNTER = 10**15  # Play adds up past what one line may give. Browsers still show this.
MOST_HEROES = 24
_OWNERS = (GM, NOBODY, "all", "auto", "party", "quest", "heroes", "monsters")
_RECORD_WORDS = ("undo", "redo", "note", "dispute", "ruling", "continue")
_LOOKING_WORDS = ("show", "sheets", "actions", "log", "why", "not", "odds", "recap", "help")
_PLAY_WORDS = (*_LOOKING_WORDS, "quit", "exit")
_ANSWER_WORDS = (*ANSWER_VERBS, *NOBODY_WORDS, TOTAL, "yes", "everyone", "and", "another")
RESERVED = (*_OWNERS, *_RECORD_WORDS, *_PLAY_WORDS, *_ANSWER_WORDS)


@moment
class Joined(Moment):
    """A hero has entered the party, or come back to it."""


@moment
class Mustering(Moment):
    """A hero is about to join or leave the party. A game vetoes this during a quest."""


@frozen
class Recruit:
    """The keys that every hero has. `class` is a Python keyword, so it is read as `kind`."""

    name: str = ""
    kind: str = ""
    player: str = ""
    away: bool = False
    effects: tuple[str, ...] = ()
    hidden_effects: tuple[str, ...] = ()
    counters: Mapping[str, int] = field(factory=dict)
    by_name: tuple[str, ...] = ()  # Names that no rule reads, and that are no slips.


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
class Form:
    """The keys that a pack adds to each hero: the fields of the attrs class `keys`.

    `join` sets a hero up from them; the base game's also places the figure. `write` is its
    reverse. `covers` tells which effects and counters the form already accounts for.
    """

    keys: type
    join: Callable[[Table, Enrolment, Any], None]
    write: Callable[[Table, Figure], Any]
    covers: Callable[[Table, Figure, str], bool] = lambda table, figure, name: False

    def install(self, pack: Pack) -> None:
        """The party reader looks for forms among the parts, so there is nothing to hook."""


def heroes(table: Table) -> list[Figure]:
    """The living heroes, those who sit out included."""
    return [f for f in table.state.figures.values() if HERO in f.tags and f.status != DEAD]


@core.step("muster", "core.content", lambda table: "party" in table.state.documents, order=-20)
def muster(table: Table) -> None:
    document = put_away(table, "party")
    source = Source(document.name, document.text)
    data = source.parse(LARGEST_COUNTER)
    for key in data.keys() - {"hero"}:
        source.problem("", f"unknown key {key!r}. Each hero starts with [[hero]].", key)
    rows = data.get("hero")
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows) or not rows:
        source.problem("", "a party needs at least one [[hero]].")
    source.check()
    for n, row in enumerate(data["hero"][: MOST_HEROES + 1], 1):
        enrol(table, source, f"hero #{n}", row)
    source.check()


def enrol(table: Table, source: Source, place: str, row: Mapping[str, Any]) -> None:
    shapes = [Recruit, *(form.keys for form in table.book.parts(Form))]
    valid = ["class" if key == "kind" else key for s in shapes for key in attrs.fields_dict(s)]
    for key in (key for key in row if key not in valid):
        hint = nearest(key, valid) or f" Valid: {', '.join(valid)}."
        source.problem(place, f"unknown key {key[:60]!r}.{hint}", key)
    given = {**row, "kind": row.get("class", "")}
    parts: list[Any] = [
        source.read(shape, {k: given[k] for k in attrs.fields_dict(shape) if k in given}, place)
        for shape in shapes
    ]
    recruit, *sheets = parts
    name = recruit.name or recruit.kind.title()
    id, seat = slug(name), slug(recruit.player or name)
    place = f"{place} ({name[:40]})"
    if problem := _unusable(table, id, seat):
        source.problem(place, problem)
        return
    figure = Figure(id, name, recruit.kind, HEROES, seat, "", tags=(HERO,))
    if id in table.state.figures:
        table.remove(table.state.figures[id], GONE)
    for form, sheet in zip(table.book.parts(Form), sheets, strict=True):
        form.join(table, Enrolment(source, place, figure), sheet)
        if id not in table.state.figures:
            return
        figure = table.state.figures[id]
    for counter, value in recruit.counters.items():
        table.set_counter(figure, slug(counter), value)
    for audience, names in ((EVERYONE, recruit.effects), (seat, recruit.hidden_effects)):
        for effect in map(slug, names):
            with table.secretly(seat if "secret" in table.tags(effect) else audience):
                table.gain(figure, effect)
    table.announce(Joined(figure))
    if recruit.away:
        update_sheet(table, figure)
        table.remove(figure, AWAY)


def is_command_word(table: Table, id: str) -> bool:
    """Whether a figure with this ID would be mistaken for part of a command."""
    if id in RESERVED or id[:1].isdigit() or is_square(id):
        return True
    if any(id in pack.reserved for pack in table.book.packs):
        return True
    verbs = (verb for by, named in table.book.verbs.items() if by != GM for verb in named.values())
    return any(id == verb.name or id in (p.keyword for p in verb.params) for verb in verbs)


def _unusable(table: Table, id: str, seat: str) -> str:
    taken = table.state.figures.get(id)
    if not id or not seat:
        return "a hero needs a class, and a name with letters in it."
    if is_command_word(table, id) or len(id) > 40:
        return f"the name {id[:40]!r} would be mistaken for part of a command, or is too long."
    if seat in RESERVED and seat != GM:
        return f"a player cannot be called {seat!r}."
    if taken and taken.status != DEAD:
        return f"there is already a figure called {id!r}."
    return f"a party has at most {MOST_HEROES} heroes." if len(heroes(table)) >= MOST_HEROES else ""


def write_party(table: Table) -> str:
    """The living heroes, as a party file."""
    import tomli_w

    from questlog.engine.checks.vetting import by_name

    rows = []
    for hero in heroes(table):
        forms = table.book.parts(Form)

        def lasting(name: str, hero: Figure = hero) -> bool:
            return name[0] != "_" and not any(
                f.covers(table, hero, name) for f in table.book.parts(Form)
            )

        effects = [e for e in table.effects(hero) if not e.until and lasting(e.name)]
        counters = table.state.counters.get(hero.id, {})
        recruit = Recruit(
            player=hero.seat if hero.seat != hero.id else "",
            away=hero.status == AWAY,
            effects=tuple(effect.name for effect in effects if not effect.audience),
            hidden_effects=tuple(effect.name for effect in effects if effect.audience),
            counters={name: n for name, n in counters.items() if n and lasting(name)},
        )
        row = {"name": hero.name, "class": hero.kind}
        for part in (recruit, *(form.write(table, hero) for form in forms)):
            row |= without_defaults(part)
        rows.append(row | without_defaults(Recruit(by_name=tuple(by_name(table.book, row)))))
    text = "\n".join(f"[[hero]]\n{_inline(tomli_w.dumps, row)}" for row in rows)
    Source("The party", text).parse(LARGEST_COUNTER)  # Refuses what could not be read back.
    return text


def _inline(dumps: Callable[[Any], str], row: Mapping[str, Any]) -> str:
    """Tables within a hero are written as [hero.key], which tomli_w does given the nesting."""
    return dumps({"hero": row}).removeprefix("[hero]\n")


def _mustering(table: Table, figure: Figure) -> None:
    table.check(Mustering(figure))


NAME = Param("NAME", params.WORD.read)
PLAYER = params.any_name("PLAYER").optional("player")


@core.verb("join", "core.content", NAME, params.any_name("CLASS").optional(), PLAYER, by=GM)
def join(table: Table, name: str, kind: str | None, player: str | None) -> None:
    """Between quests, add a new hero, bring back one who sat out, or add those of a party file."""
    absent = table.state.figures.get(slug(name))
    _mustering(table, absent or Figure(slug(name), name, "", HEROES, GM, ""))
    if kind:
        source = Source("gm join", "")
        row = {"name": name.title() if name.islower() else name, "class": kind}
        enrol(table, source, "hero", row | ({"player": player} if player else {}))
        source.check()
    elif absent and absent.status == AWAY:
        table.announce(Joined(table.place(absent)))
    elif "." in name:
        load(table, "party", name)
        muster(table)
    else:
        reason = "Name a hero who sat out, a party file, or a new hero and a class."
        raise Refused("malformed", reason, "core.content")


@core.verb("sit-out", "core.content", params.FIGURE, by=GM)
def sit_out(table: Table, hero: Figure) -> None:
    """Between quests, let a hero stay behind until `gm join` names them."""
    _mustering(table, hero)
    table.remove(hero, AWAY)


@core.verb("retire", "core.content", params.ANY_FIGURE, by=GM)
def retire(table: Table, hero: Figure) -> None:
    """Between quests, take a hero out of the campaign."""
    _mustering(table, hero)
    table.remove(hero, GONE)
