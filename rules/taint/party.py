"""What these rules add to a hero in a party file."""

from attrs import frozen

from questlog.authoring import Enrolment, Figure, Form, Table
from questlog.rules.taint import purity, spirit
from questlog.rules.taint.pack import pack
from questlog.rules.taint.spirit import PURE, TAINTED
from questlog.rules.taint.tables import NO_MARK, TABLES

STATES = ("marked", "cursed", "fallen", "no-armour")


@frozen
class Soul:
    """`spirit` has a word for each marker: "pure", "tainted", or what tainting it brought.

    The tainted ones are in the order in which it happened. With no `spirit`, it is rolled.
    """

    spirit: tuple[str, ...] = ()
    starting_spirit: int = 0
    mark: str = ""
    marked: bool | None = None
    cursed: bool = False


def join(table: Table, form: Enrolment, soul: Soul) -> None:
    hero, gifts = form.figure, TABLES(table).gifts
    valid = (PURE, TAINTED, *gifts)
    words = [form.known("spirit", "marker or mutation", word, valid) for word in soul.spirit]
    tainted = [word for word in words if word != PURE]
    if words and PURE not in words:
        form.problem("spirit", "a hero with no pure point is a Chaos Spawn.")
    if len(words) > spirit.MOST_HELD or soul.starting_spirit < 0:
        form.problem("spirit", f"a hero has from 1 to {spirit.MOST_HELD} points.")
    if twice := [gift for gift in gifts if words.count(gift) > 1]:
        form.problem("spirit", f"{twice[0]} is there twice.")
    if form.source.problems:
        return
    with table.citing("taint.spirit.start"):
        for word in sorted(words, key=lambda word: word == PURE):
            marker = spirit.add_point(table, hero, PURE if word == PURE else TAINTED)
            if word in gifts:
                purity.mutate(table, hero, word, marker)
        if words:
            if soul.starting_spirit:
                table.set_counter(hero, spirit.STARTING, soul.starting_spirit)
            spirit.take_stock(table, hero)
    if soul.mark:
        gods = [god for god in TABLES(table).marks if god != NO_MARK]
        god = soul.mark.lower().removeprefix("mark of").removeprefix("mark-of")
        table.gain(hero, f"mark-of-{form.known('mark', 'Mark', god, gods)}")
    for effect, held in (
        ("marked", tainted if soul.marked is None else soul.marked),
        ("cursed", soul.cursed),
    ):
        if held:
            table.gain(hero, effect)


def _brought(table: Table, hero: Figure) -> dict[str, str]:
    """The gift of each tainted marker. One that has outlived its taint is a plain effect."""
    tainted = spirit.points(table, hero, TAINTED)
    return {e.source: e.name for e in table.effects(hero) if e.source in tainted}


def write(table: Table, hero: Figure) -> Soul:
    brought = _brought(table, hero)
    markers = table.markers(hero)
    words = tuple(brought.get(name, markers[name]) for name in spirit.points(table, hero))
    starting, marked = spirit.starting_points(table, hero), table.has(hero, "marked")
    return Soul(
        spirit=words,
        starting_spirit=0 if starting == len(words) else starting,
        mark=purity.mark_of(table, hero),
        marked=None if marked == any(word != PURE for word in words) else marked,
        cursed=table.has(hero, "cursed"),
    )


def covers(table: Table, hero: Figure, name: str) -> bool:
    from_marker = name in _brought(table, hero).values()
    return from_marker or name.startswith("mark-of-") or name in STATES


pack.use(Form(Soul, join, write, covers))
