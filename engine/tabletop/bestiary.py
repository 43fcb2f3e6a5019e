"""Bringing monsters and other figures of a known kind into play."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import count

from attrs import evolve, field

from questlog.engine.commands.naming import Hidden
from questlog.engine.content.components import OWN_RULE
from questlog.engine.notation import slug
from questlog.engine.pack import Pack
from questlog.engine.sorts import StatName
from questlog.engine.table import Table
from questlog.engine.table.figures import next_id
from questlog.engine.table.machines import settle
from questlog.engine.table.modifiers import SHEET
from questlog.engine.tabletop import life, stating
from questlog.engine.tabletop.moments import Spawned
from questlog.engine.tabletop.naming import is_command_word
from questlog.engine.tabletop.turns import Turns, in_a_quest
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.errors import Refused
from questlog.events.parts import (
    EVERYONE,
    GM,
    MONSTERS,
    OVERRIDE,
    QUEST,
    Feature,
    Figure,
    Name,
    Own,
    Side,
)

HIGHEST_ASKED = 999
LURKER = "monster"  # The kind of the feature that stands for a hidden figure.
STAND_IN = "_stand-in"  # The tag of a stated kind that is like another only until the GM is asked.
OWN_STATS = "own-stats"


@frozen
class StatLine:
    """The printed numbers of a kind of figure, the rule that gives them, and a hero's own kit."""

    profile: Mapping[Name, int] = field(factory=dict)
    tags: tuple[Name, ...] = ()
    rule: str = OWN_RULE
    gear: tuple[Name, ...] = ()


@frozen
class Bestiary:
    """The `kinds` of figure that can be placed. `counters` other than life start at their stats.
    A kind that the GM states, and that is like no other, starts from `blank`.

    With no positions, the GM brings one in just by naming it, as in `attack orc-2`. `introduce`
    gives the figure for such a name, in a game where it is not simply a monster of that kind.
    `prepare` has the last word on a figure that is about to be summoned, such as its side.
    """

    kinds: Callable[[Table], Mapping[str, StatLine]]
    counters: Sequence[str] = ()
    blank: StatLine = field(factory=StatLine)
    shown: Callable[[str], str] = str.capitalize  # The name of a numbered figure, from its ID.
    introduce: Callable[[Table, str], Figure | None] | None = None
    prepare: Callable[[Table, Figure], Figure] = lambda table, figure: figure

    def install(self, pack: Pack) -> None:
        pack.roles["newcomer"], pack.roles["hidden"] = _newcomer, _hidden
        pack.use(stating.Stats(self._stats))

    def _stats(self, table: Table) -> list[str]:
        lines = (*self.kinds(table).values(), self.blank)
        return [stat for line in lines for stat in line.profile]


def kinds(table: Table) -> Mapping[str, StatLine]:
    """The game's kinds of figure, and those that the GM has stated, which prevail."""
    settings = table.book.part(Bestiary)
    printed = settings.kinds(table)
    if not (stated := [each for each in table.state.stated if each.is_figure]):
        return printed
    own = {}
    for statement in stated:
        model = printed.get(statement.like, settings.blank)
        profile, tags = {**model.profile, **statement.numbers}, (*model.tags, *statement.tags)
        own[statement.name] = StatLine(profile, tags, OVERRIDE)
    return {**printed, **own}


def model_of(table: Table, kind: str) -> str:
    """The game's kind that gives a kind its special rules: itself, what it is like, or none."""
    statement = stating.statement_of(table, kind, figure=True)
    return statement.like if statement else kind


def lacks(table: Table, figure: Figure, stat: StatName) -> bool:
    """Whether a figure is of a kind of the table's own, and nothing gives it this number."""
    statement = stating.statement_of(table, figure.kind, figure=True)
    if not statement or statement.like:
        return False
    modifiers = table.reckon(table.state.figures[figure.id], stat, SHEET).modifiers
    return not any(modifier.op in ("base", "set", "exactly") for modifier in modifiers)


def supply(table: Table, figure: Figure, stat: StatName) -> Figure:
    """Ask the GM for a number that a figure lacks, once for its kind. Returns the figure anew."""
    kind = stating.statement_of(table, figure.kind, figure=True)
    if not kind:
        return figure
    if lacks(table, figure, stat):
        value = ask_for(table, figure, stat)
        stating.state(table, evolve(kind, numbers={**kind.numbers, stat: value}))
        for each in table.figures():
            if each.kind == kind.name and stat not in each.profile:
                fill_in(table, each, stat, value)
    return table.state.figures[figure.id]


def ask_for(table: Table, figure: Figure, stat: str) -> int:
    text = f"Nobody has stated {figure}'s {stat.replace('-', ' ')}. What is it?"
    return table.ask_number(figure, stat, text, 0, HIGHEST_ASKED, GM)


def fill_in(table: Table, figure: Figure, stat: str, value: int) -> None:
    with table.citing(OVERRIDE):
        table.record(ev.Restated, figure.id, stat, 0, value)
        if stat in table.book.part(Bestiary).counters:
            table.set_counter(figure, stat, value)
    table.action.touch(figure)


def _shown(table: Table, id: str) -> str:
    return table.book.part(Bestiary).shown(id)


def _replace_stand_in(table: Table, name: str) -> None:
    """Ask the GM what a kind with a stand-in fights as. Stats but life are left to `supply`."""
    kind = stating.statement_of(table, name, figure=True)
    if not kind or STAND_IN not in kind.tags:
        return
    name, numbers = name.replace("-", " "), dict(kind.numbers)
    options = list(dict.fromkeys([kind.like, OWN_STATS, *table.book.part(Bestiary).kinds(table)]))
    text = f"Nobody has stated the {name}'s stats. Does it fight as another kind, or with its own?"
    with table.secretly():
        like = table.choose(QUEST, f"{kind.name}-stats", text, options, GM)
        if like == OWN_STATS:
            like, stat = "", life_stat(table)
            text = f"What is the {name}'s {stat}?"
            numbers[stat] = table.ask_number(QUEST, stat, text, 1, HIGHEST_ASKED, GM)
    tags = tuple(tag for tag in kind.tags if tag != STAND_IN)
    stating.state(table, evolve(kind, like=like, numbers=numbers, tags=tags))


def life_stat(table: Table) -> str:
    settings = table.book.part(life.Life)
    return settings.maximum or settings.counter


def summon(
    table: Table,
    kind: str,
    place: str = "",
    *,
    name: str = "",
    changes: Mapping[str, int] | None = None,
    tags: Sequence[str] = (),
    side: Side = MONSTERS,
    seat: str = MONSTERS,
) -> Figure:
    """Bring on a figure of a kind. It is numbered, unless it has a name that is free."""
    _replace_stand_in(table, kind)
    line, id = kinds(table)[kind], slug(name)
    if not id or id in table.state.figures or is_command_word(table, id):
        id = next_id(table, id if id[:1].isalpha() else kind)
    if (own := stating.statement_of(table, kind, figure=True)) and own.audience:
        stating.state(table, evolve(own, audience=EVERYONE))
    profile, tags = {**line.profile, **(changes or {})}, tuple(dict.fromkeys([*tags, *line.tags]))
    figure = Figure(id, name or _shown(table, id), kind, side, seat, "", profile, tags)
    figure = table.book.part(Bestiary).prepare(table, figure)
    figure = bring_on(table, figure, StatLine(rule=line.rule), place)
    table.announce(Spawned(figure))
    return figure


def summon_like(table: Table, wanted: Figure, place: str = "") -> Figure:
    """Bring on a figure with the name, kind, side, tags and own numbers of this one."""
    return summon(
        table,
        wanted.kind,
        place,
        name=wanted.name,
        changes=wanted.profile,
        tags=wanted.tags,
        side=wanted.side,
        seat=wanted.seat,
    )


def lurker(table: Table | None, wanted: Figure, place: str) -> Feature:
    """A figure that nobody has seen, as a hidden feature. It is numbered only when it appears."""
    details = {stat: str(value) for stat, value in wanted.profile.items()}
    details |= {"name": wanted.name, "tags": " ".join(wanted.tags)}
    if wanted.side != MONSTERS:
        details |= {"side": wanted.side, "seat": wanted.seat}
    taken = table.state.features if table else {}
    stem = f"{LURKER}-{place}" if place else LURKER
    numbered = (f"{stem}-{n}" for n in count(1))
    id = stem if place and stem not in taken else next(id for id in numbered if id not in taken)
    return Feature(id, LURKER, wanted.kind, (place,) if place else (), details=details, audience=GM)


def lurkers(table: Table) -> list[Feature]:
    return table.features.of(LURKER, hidden=True)


def lurker_called(table: Table, word: str) -> Feature | None:
    """By its name, or by the ID that it would get."""
    hidden = (e for e in lurkers(table) if slug(e.details["name"]) == word or _is_kind(e, word))
    return next(hidden, None)


def lurker_tags(table: Table, hidden: Feature) -> tuple[str, ...]:
    return (*kinds(table)[hidden.label].tags, *hidden.details["tags"].split())


def emerge(table: Table, hidden: Feature, place: str = "", id: str = "") -> Figure:
    """Bring a hidden figure into play, on its own place unless another is given."""
    _replace_stand_in(table, hidden.label)  # It stays on the GM's map while the question waits.
    table.features.remove(hidden)
    details = dict(hidden.details)
    name, tags = details.pop("name") or _shown(table, id), tuple(details.pop("tags").split())
    side, seat = Own(details.pop("side", MONSTERS)), details.pop("seat", MONSTERS)
    profile = {stat: int(value) for stat, value in details.items()}
    wanted = Figure("", name, hidden.label, side, seat, "", profile, tags)
    return summon_like(table, wanted, place or "".join(hidden.places[:1]))


def bring_on(
    table: Table, figure: Figure, line: StatLine, place: str = "", wounds: int = 0
) -> Figure:
    """Place a figure with the numbers and tags of a stat line, and its own over those."""
    profile, tags = {**line.profile, **figure.profile}, (*figure.tags, *line.tags)
    with table.citing(line.rule):
        figure = table.place(evolve(figure, rule=line.rule, profile=profile, tags=tags), place)
        life.start(table, figure, wounds)
        for counter in table.book.part(Bestiary).counters:
            table.set_counter(figure, counter, profile.get(counter, 0))
    return figure


def _hidden(table: Table) -> Hidden | None:
    if not (found := lurkers(table)):
        return None
    names = {each.label: slug(each.details["name"]) for each in found}
    by_name = [name for each in found if (name := slug(each.details["name"]))]
    by_kind = {kind: name or next_id(table, kind) for kind, name in names.items()}
    return Hidden({name: name for name in by_name}, by_kind)


def _newcomer(table: Table, word: str) -> Figure | None:
    if not in_a_quest(table):
        return None
    introduce = table.book.part(Bestiary).introduce or _numbered_monster
    lurking = lurker_called(table, word)
    if lurking and _is_for_the_gms_eyes(table):
        name = slug(lurking.details["name"]) or lurking.label
        raise Refused("not-in-play", f"That figure is hidden. Say `gm reveal {name}`.")
    if figure := emerge(table, lurking, id=word) if lurking else introduce(table, word):
        settle(table, table.book.part(Turns).turn, figure)
    return figure


def _is_for_the_gms_eyes(table: Table) -> bool:
    """To change a figure's sheet is not to play it, and so must not show it to the players."""
    return GM in table.action.head[:1] and table.action.head[1] not in ("allow", "turn", "wound")


def _is_kind(hidden: Feature, id: str) -> bool:
    return not hidden.details["name"] and id.rstrip("0123456789") == f"{hidden.label}-"


def _numbered_monster(table: Table, word: str) -> Figure | None:
    named = re.fullmatch(r"(.+)-[1-9][0-9]{0,2}", word)
    if named and named[1] in kinds(table):
        return summon(table, named[1], name=_shown(table, word))
    return None
