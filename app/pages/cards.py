"""Sheets as character cards: numbers as numbers, and each thing with what it does."""

from collections.abc import Iterator, Mapping

from attrs import field, frozen

from questlog.engine.table import Table
from questlog.engine.tabletop.life import Life
from questlog.engine.tabletop.markers import Marker, kind_of
from questlog.events.parts import HERO, MONSTERS, READY, ROUND_NUMBER, Figure, Rule
from questlog.projections.narration import words
from questlog.projections.render.pictures.icons import FOE, FRIEND, icon_for
from questlog.projections.sheets import sheets
from questlog.projections.state import State
from questlog.projections.telling import capital, name_of

COLOURS = 6
_DARK_SIDES = ("tainted", "face-down", "inactive", "spent")
_OPS = {"add": "{:+} {}", "set": "{1} {0}", "base": "{1} {0}", "exactly": "{1} {0}"}


@frozen
class Lore:
    """What a page takes from the rules. A game whose pack is missing is shown without it."""

    life: Life | None = None
    texts: Mapping[str, str] = field(factory=dict)
    rules: Mapping[str, Rule] = field(factory=dict)

    @classmethod
    def of(cls, table: Table) -> "Lore":
        book, texts = table.book, {}
        has_own_texts = "card_texts" in book.roles
        own = {each.name for each in table.state.stated if not has_own_texts}
        for name, trait in book.traits.items():
            rule = book.rules.get(trait.rule)
            plain = (row for row in trait.modifiers if row.op in _OPS and not row.when)
            told = [_OPS[row.op].format(row.amount, words(row.stat)) for row in plain]
            if name in own:  # No rule says what its numbers are.
                told += (f"{words(what)} {amount}" for what, amount in trait.numbers.items())
            numbers = ", ".join(told)
            parts = capital(numbers) + "." if numbers else "", rule.text if rule else ""
            texts[name] = " ".join(filter(None, parts))
        if card_texts := book.roles.get("card_texts"):
            for name, text in card_texts(table).items():
                texts[name] = f"{text} {texts.get(name, '')}".strip()
        for marker in book.parts(Marker):
            cited = book.rules[marker.rule]
            texts.setdefault(marker.name, f"{cited.text} {cited.ruling}".strip())
        return cls(next(iter(book.parts(Life)), None), texts, book.rules)


@frozen
class Gauge:
    """Remaining life, whether the game's `counter` falls with each wound or `rises`."""

    counter: str
    label: str
    left: int
    most: int
    rises: bool


@frozen
class Number:
    """A counter may have a `most`, and a stat has the `base` that is printed for the figure."""

    name: str
    label: str
    icon: str
    value: int
    most: int | None = None
    base: int | None = None


@frozen
class Thing:
    """An item, an effect or a marker. `note` is its state, value or side."""

    name: str
    label: str
    kind: str
    icon: str
    note: str = ""
    help: str = ""
    dim: bool = False
    secret: bool = False


@frozen
class Card:
    """`side` is "hero", "ally" or "foe", and empty for an owner that is no figure."""

    id: str
    name: str
    kind: str
    side: str
    colour: int
    icon: str
    number: str
    status: str
    place: str
    life: Gauge | None
    counters: list[Number]
    stats: list[Number]
    things: list[Thing]


def label_of(name: str) -> str:
    return name.upper() if name in ("ws", "bs", "hp") else capital(words(name))


def figure_icon(kind: str, *, foe: bool = True) -> str:
    return icon_for(kind, otherwise=FOE if foe else FRIEND)


def cards(state: State, lore: Lore) -> list[Card]:
    heroes = [id for id, figure in state.figures.items() if HERO in figure.tags]
    colours = {id: n % COLOURS for n, id in enumerate(heroes)}
    return [_card(state, each.id, lore, colours.get(each.id, 0)) for each in sheets(state)]


def _side(figure: Figure | None) -> str:
    if not figure:
        return ""
    if figure.side == MONSTERS:
        return "foe"
    return "hero" if HERO in figure.tags else "ally"


def _card(state: State, id: str, lore: Lore, colour: int) -> Card:
    figure = state.figures.get(id)
    printed = figure.profile if figure else {}
    stats = {**printed, **{name: stat.value for name, stat in state.stats.get(id, {}).items()}}
    counters = dict(state.counters.get(id, {}))
    if not figure:
        counters.pop(ROUND_NUMBER, None)
    life = None
    if lore.life and (maximum := lore.life.maximum or lore.life.counter) in stats:
        most, value = stats.pop(maximum), counters.pop(lore.life.counter, 0)
        left = most - value if lore.life.counts_up else value
        life = Gauge(lore.life.counter, label_of(maximum), left, most, lore.life.counts_up)
    side, number = _side(figure), id.rpartition("-")[2]
    return Card(
        id,
        name_of(figure) if figure else label_of(id),
        label_of(figure.kind) if figure else "",
        side,
        colour,
        figure_icon(figure.kind, foe=side == "foe") if figure else icon_for(id),
        number if number.isdecimal() else "",
        figure.status if figure else "",
        state.places.get(id, ""),
        life,
        [
            Number(name, label_of(name), icon_for(name, otherwise=""), value, stats.get(name))
            for name, value in counters.items()
            if name[0] != "_" and (value or name in stats)
        ],
        [
            Number(name, label_of(name), "", value, base=printed.get(name, 0))
            for name, value in stats.items()
            if name[0] != "_" and name not in counters
        ],
        [thing for thing in _things(state, id, lore) if thing.name[0] != "_"],
    )


def _things(state: State, id: str, lore: Lore) -> Iterator[Thing]:
    markers = state.markers.get(id, {})
    for item in state.items.get(id, ()):
        if item.name in markers and item.state == READY:
            continue  # A card that can be flipped is shown once, by its marker.
        idle, help = item.state != READY, lore.texts.get(item.name, "")
        icon, note = icon_for(item.name, item.kind), words(item.state) if idle else ""
        yield Thing(item.name, label_of(item.name), item.kind, icon, note, help, idle)
    for effect in state.effects.get(id, ()):
        name, secret = effect.name, bool(effect.audience)
        until = f"Lasts until {words(effect.until)}." if effect.until else ""
        cause = lore.rules.get(effect.rule)
        text = lore.texts.get(name, cause.text if cause else "")
        help, note = f"{text} {until}".strip(), str(effect.value or "")
        yield Thing(name, label_of(name), "effect", icon_for("effect"), note, help, secret=secret)
    for name, side in markers.items():
        kind = "coin" if name.rpartition("-")[2].isdecimal() else "marker"
        other = state.figures.get(side)
        note = name_of(other) if other else words(side)
        help = lore.texts.get(side) or lore.texts.get(name) or lore.texts.get(kind_of(name), "")
        yield Thing(name, label_of(name), kind, icon_for(name), note, help, side in _DARK_SIDES)
