"""The skirmish workload as an ordinary rule pack."""

from script import HEIGHT, HEROES, MARKERS, PHASES, REACH, WIDTH, full_hp, setup

from questlog.engine.commands.params import FIGURE, WORD
from questlog.engine.dice import D6
from questlog.engine.pack import Pack
from questlog.engine.phases import STAY, Auto, Machine
from questlog.engine.rulebook.chapter import PackData, RuleRow
from questlog.engine.rulebook.verbs import TABLE
from questlog.engine.table import Table
from questlog.events.parts import Figure
from questlog.projections.geometry.grid import square, xy

RULES = {
    "sk.round": "A round is power, heroes, monsters. It starts with 3 more power.",
    "sk.move": "Move to an empty square within 6.",
    "sk.attack": "Three dice at an enemy within 6; each 4+ hits. At 0 hp it is revived.",
    "sk.search": "Once a round, a hero rolls a die, and on 4+ finds ten times that in gold.",
    "sk.cast": "For 2 power, a hero heals a hero by 2.",
    "sk.flip": "Markers are flipped in the power phase.",
}
ROUND = Machine(
    "round",
    "sk.round",
    ("set-up", *PHASES),
    {
        "set-up": {"set-up": Auto("power")},
        "next": {"power": "heroes", "heroes": "monsters", "monsters": "power"},
        "flip": {"power": STAY},
        "act": {("heroes", "monsters"): STAY},
        "hero": {"heroes": STAY},
    },
)
SQUARES = {square(x, y): (x, y) for x in range(WIDTH) for y in range(HEIGHT)}
pack = Pack(
    PackData("skirmish", "Skirmish", "1", rules={id: RuleRow(text) for id, text in RULES.items()}),
    machines=[ROUND],
)


@pack.before(ROUND, "set-up", rule="sk.round")
def set_up(table: Table) -> None:
    for n, start in enumerate(setup()["figures"]):
        side, id = "heroes" if n < HEROES else "monsters", f"f{n}"
        figure = Figure(id, id, "fighter", side, "gm", "sk.round", {"hp": full_hp(n)})
        table.add(table.place(figure, square(start["x"], start["y"])), "hp", full_hp(n))
    for n in range(MARKERS):
        table.mark("table", f"m{n}", "down")
    new_round(table)


def new_round(table: Table) -> None:
    table.add("table", "round", 1)
    table.add("table", "power", 3)


def must_reach(table: Table, figure: Figure, place: str) -> None:
    if figure.side != table.phase(ROUND):
        table.refuse(f"It is not the phase of {figure}.", "sk.round")
    (x, y), (to_x, to_y) = xy(table.place_of(figure)), xy(place)
    if abs(x - to_x) + abs(y - to_y) > REACH:
        table.refuse(f"{place} is too far.")


@pack.verb("move", "sk.move", WORD, step="act")
def move(table: Table, figure: Figure, place: str) -> None:
    if place not in SQUARES or place in table.state.places.values():
        table.refuse(f"{place} is not an empty square.")
    must_reach(table, figure, place)
    table.move(figure, place)


@pack.verb("attack", "sk.attack", FIGURE, step="act")
def attack(table: Table, figure: Figure, target: Figure) -> None:
    if target.side == figure.side:
        table.refuse(f"{target} is not an enemy.")
    must_reach(table, figure, table.place_of(target))
    hits = sum([face >= "4" for face in table.faces(figure, "attack", D6, 3)])
    if table.add(target, "hp", -hits) <= 0:
        table.set_counter(target, "hp", target.profile["hp"])
        table.add(target, "deaths", 1)


@pack.verb("search", "sk.search", step="hero")
def search(table: Table, hero: Figure) -> None:
    now = table.counter("table", "round")
    if hero.side != "heroes" or table.counter(hero, "searched") == now:
        table.refuse(f"{hero} cannot search.")
    table.set_counter(hero, "searched", now)
    if (die := table.total(hero, "search")) >= 4:
        table.add(hero, "gold", 10 * die)


@pack.verb("cast", "sk.cast", FIGURE, step="hero")
def cast(table: Table, hero: Figure, target: Figure) -> None:
    if not hero.side == target.side == "heroes" or table.counter("table", "power") < 2:
        table.refuse(f"{hero} cannot cast that.")
    table.add("table", "power", -2)
    table.add(target, "hp", min(2, target.profile["hp"] - table.counter(target, "hp")))


@pack.verb("flip", "sk.flip", WORD, by=TABLE, step="flip")
def flip(table: Table, marker: str) -> None:
    if (side := table.markers("table").get(marker)) is None:
        table.refuse(f"There is no marker {marker}.")
    table.mark("table", marker, "up" if side == "down" else "down")


@pack.verb("end", "sk.round", WORD, by=TABLE, step="next")
def end(table: Table, phase: str) -> None:
    if phase != table.phase(ROUND):
        table.refuse(f"It is not the {phase} phase.")
    if phase == "monsters":
        new_round(table)
