"""Spells that last: whom each casting holds, and the rolls that end it."""

from collections.abc import Callable, Sequence

from attrs import evolve

from questlog.engine.api import Effect, Figure, Lost, Table, derived, frozen, turns
from questlog.rules.mage.components import COMPONENTS
from questlog.rules.mage.moments import Fallen
from questlog.rules.mage.pack import pack
from questlog.rules.mage.phases import BATTLE

CASTINGS = "castings"  # Owns an effect for each, whose source reads "CASTER TURN TARGET...".


@frozen
class Casting:
    """`number` orders castings by age. A target is a figure, a piece of terrain or just a word."""

    spell: str
    number: int
    caster: str
    turn: int
    targets: tuple[str, ...]

    @property
    def id(self) -> str:
        return f"{self.spell}-{self.number}"

    def cast_by(self, table: Table) -> Figure | None:
        return table.state.figures.get(self.caster)

    def figures(self, table: Table) -> list[Figure]:
        return [figure for figure in table.figures() if figure.id in self.targets]


# By what a spell `does`: what happens at each turn's end in place of an expiry roll, and what
# happens in place of simply ending when that roll comes up.
EACH_TURN: dict[str, Callable[[Table, Casting], None]] = {}
ON_EXPIRY: dict[str, Callable[[Table, Casting], None]] = {}


def castings(table: Table, spell: str = "", target: str = "") -> list[Casting]:
    return [
        casting
        for casting in _read_castings(table.effects(CASTINGS))
        if spell in ("", casting.spell) and (not target or target in casting.targets)
    ]


@derived
def _read_castings(effects: Sequence[Effect]) -> list[Casting]:
    found = []
    for effect in effects:
        name, _, number = effect.name.rpartition("-")
        if effect.source:
            caster, turn, *targets = effect.source.split()
            found.append(Casting(name, int(number), caster, int(turn), tuple(targets)))
    return sorted(found, key=lambda casting: casting.number)


def doing(table: Table, working: str) -> list[Casting]:
    """The castings of every spell that works in one way, a table's own included."""
    spells = COMPONENTS(table).spells
    return [casting for casting in castings(table) if spells[casting.spell].does == working]


def strength_of(table: Table, figure: Figure, spell: str) -> int:
    """How many times over a figure has a spell's effect, which the GM may have given by hand."""
    return len(castings(table, spell, figure.id)) or 1


def next_number(table: Table) -> int:
    return max((casting.number for casting in castings(table)), default=0) + 1


def _write(table: Table, casting: Casting) -> None:
    source = " ".join((casting.caster, str(casting.turn), *casting.targets))
    table.gain(CASTINGS, casting.id, source=source)


def begin(table: Table, caster: Figure, spell: str, targets: Sequence[str]) -> None:
    """Start a casting's clock. Figures among the targets gain the trait of that name, if any."""
    if not targets:
        return
    number = next_number(table)
    if table.option("same-spell") == "replace":
        for target in targets:
            _make_way(table, caster, spell, target)
    casting = Casting(spell, number, caster.id, turns.round_number(table), tuple(targets))
    _write(table, casting)
    if spell in table.book.traits:
        for figure in casting.figures(table):
            table.gain(figure, spell)


def _make_way(table: Table, caster: Figure, spell: str, target: str) -> None:
    for old in castings(table, spell, target):
        with table.citing("mage.spell.stacking"):
            table.say(caster, f"The new casting replaces {old.id}.")
            release(table, old, target)


def release(table: Table, casting: Casting, *targets: str) -> None:
    """Free some of a casting's targets, or with none named, end it."""
    freed = targets or casting.targets
    if rest := tuple(target for target in casting.targets if target not in freed):
        _write(table, evolve(casting, targets=rest))
    else:
        table.lose(CASTINGS, casting.id)
    for target in freed:
        if figure := table.state.figures.get(target):
            table.action.touch(figure)
            if not castings(table, casting.spell, target):
                table.lose(figure, casting.spell)
        elif target in table.state.features:
            table.features.remove(table.state.features[target])


@pack.on(Lost, "mage.spell.stacking")
def lifted_by_hand(table: Table, figure: Figure, lost: Lost) -> None:
    for casting in castings(table, lost.effect, figure.id):
        release(table, casting, figure.id)


@pack.on(Fallen, "mage.spell.caster-lost")
def nothing_left_to_hold(table: Table, figure: Figure, _: Fallen) -> None:
    """Spells on a figure go with it, and so does a mage's own Light. His others run on."""
    for casting in castings(table, target=figure.id):
        if casting.spell == "light":
            table.say(figure, f"The Light goes out with {figure}.")
        release(table, casting, figure.id)


@pack.before(BATTLE, "roll-for-spells", rule="mage.spell.end-of-turn", order=-10)
def roll_for_each(table: Table) -> None:
    """The oldest casting rolls first, and all before the effects that end with the turn do."""
    for id in [casting.id for casting in castings(table)]:
        # An earlier roll may have changed or ended this casting.
        for casting in (casting for casting in castings(table) if casting.id == id):
            spell = COMPONENTS(table).spells[casting.spell]
            with table.citing(spell.rule):
                EACH_TURN.get(spell.does, _roll_for_expiry)(table, casting)


def _roll_for_expiry(table: Table, casting: Casting) -> None:
    spell = COMPONENTS(table).spells[casting.spell]
    if not spell.expires:
        return
    if casting.turn == turns.round_number(table):
        table.say(None, f"No roll for {casting.id} in its first turn.", "mage.spell.first-turn")
        return
    with table.citing(spell.expiry_rule):
        if table.total(casting.cast_by(table), casting.spell) >= spell.expires:
            ON_EXPIRY.get(spell.does, release)(table, casting)
