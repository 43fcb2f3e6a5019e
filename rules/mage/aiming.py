"""What a spell is finished on: reading the caster's words, and what he can reach."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Figure, Refused, Table
from questlog.engine.geometry.api import INCH, Point, Shape, moved, place, read_base
from questlog.engine.notation import split
from questlog.engine.table.questions import NOBODY_WORDS, several
from questlog.rules.mage import battlefield, harm, weather
from questlog.rules.mage.battlefield import FRIENDS, OURS, field_of, own_wargame, units
from questlog.rules.mage.components import COMPONENTS, TARGETS, UNIT, Spell
from questlog.rules.mage.troops import FORMATION, UNIT_BASE, base_for, formation

SUMMONING_RANGE = 4 * INCH
SHIFTS = {"rougher": 1, "clearer": -1}


@ql.frozen
class Wish:
    """What the caster says on finishing. `names` are those of figures, or of one formation."""

    shift: str | None
    names: Sequence[str]
    at: Point | None
    directions: Sequence[str]
    size: int | None


@ql.frozen
class Aim:
    """`figures` may be affected; those that the caster `named` come first if not all are.

    `area` is the ground that it falls on, and `shift` the way that it changes that ground.
    """

    caster: Figure
    name: str
    spell: Spell
    size: int = 1
    figures: tuple[Figure, ...] = ()
    named: tuple[Figure, ...] = ()
    area: tuple[Shape, ...] = ()
    shift: int = 0

    @property
    def cost(self) -> int:
        return self.spell.cost + self.spell.extra * (self.size - 1)


def largest(table: Table, name: str) -> int:
    if name == "spirit-feet":
        return int(table.option("spirit-feet-units"))
    single = {"weakness": ("weakness-targets", "one"), "haunt": ("haunt-multiplier", "always-one")}
    if name in single and table.option(single[name][0]) == single[name][1]:
        return 1
    return COMPONENTS(table).spells[name].most


def _out_of_reach(table: Table, caster: Figure, target: Figure | Point) -> str:
    if not table.mapped or target == caster:
        return ""
    field, most = field_of(table), int(table.option("spell-range"))
    if isinstance(target, Figure):
        what, gap = str(target), field.gap(caster, target)
    else:
        what, gap = place(target), field.gap_to(caster, Shape((target,)))
    if gap > most * INCH:
        return f'{what} is more than {most}" from {caster}.'
    return "" if weather.spots(table, caster, target) else f"{caster} cannot see {what}."


def _suits(table: Table, caster: Figure, spell: Spell, figure: Figure) -> bool:
    if spell.side != "any" and (figure.side == caster.side) != (spell.side == "friend"):
        return False
    if spell.target == "wavering":
        return UNIT in figure.tags and (own_wargame(table) or harm.wavering(table, figure))
    tag = UNIT if spell.target == "formation" else spell.target
    return tag == "figure" or tag in figure.tags


def _wanted(spell: Spell) -> str:
    kinds = {"wavering": "shaken or routed units", "undead": "undead", "spirits": "spirits"}
    whose = {"friend": "friendly ", "foe": "enemy "}.get(spell.side, "")
    return whose + kinds.get(spell.target, f"{spell.target}s")


def candidates(table: Table, caster: Figure, spell: Spell) -> Iterator[Figure]:
    """The figures that a spell could be finished on."""
    suited = (figure for figure in table.figures() if _suits(table, caster, spell, figure))
    return (figure for figure in suited if not _out_of_reach(table, caster, figure))


def likely_targets(table: Table, caster: Figure, spell: Spell) -> list[str]:
    """The names of the candidates, and in the table's own wargame, of one more."""
    kind = spell.target if spell.target in COMPONENTS(table).troops else UNIT
    side = {"friend": caster.side, "foe": ql.other_side(caster.side)}
    known = [figure.id for figure in candidates(table, caster, spell)]
    return known + fresh_names(table, kind, side.get(spell.side))


def is_unlisted(table: Table, unit: Figure) -> bool:
    """Whether only the table knows which units it stands with."""
    return own_wargame(table) and FORMATION not in table.markers(unit)


def formations(table: Table) -> dict[Figure, str]:
    """The units that stand in a formation, and its name."""
    return {unit: name for unit in units(table) if (name := table.markers(unit).get(FORMATION))}


def take_aim(table: Table, caster: Figure, name: str, wish: Wish) -> Aim:
    """Raises Refused if the wish does not suit the spell."""
    aim = Aim(caster, name, COMPONENTS(table).spells[name], wish.size or 1)
    _must_use_it_all(aim, wish)
    if aim.spell.target in TARGETS:
        aim = _at_figures(table, aim, wish.names)
    elif aim.spell.target == "beside":
        aim = _beside_the_caster(table, aim, wish.at)
    elif aim.spell.target != "none":
        aim = _at_the_ground(table, aim, wish)
    if aim.size > (most := largest(table, name)):
        raise Refused("rule", f"The greatest size of {name} is {most}.", aim.spell.rule)
    return aim


def _must_use_it_all(aim: Aim, wish: Wish) -> None:
    spell = aim.spell
    for what, said, is_of_use in (
        ("target", wish.names, spell.takes_figures),
        ("point", wish.at, spell.takes_a_point),
        ("direction", wish.directions, spell.target == "bases"),
        ("change of ground", wish.shift, spell.does == "change-terrain"),
    ):
        if said and not is_of_use:
            raise Refused("malformed", f"{aim.name} takes no {what}.", spell.rule)


def must_reach(table: Table, caster: Figure, *any_of: Figure | Point) -> None:
    if all(reasons := [_out_of_reach(table, caster, target) for target in any_of]):
        table.refuse(reasons[0], "mage.spell.range")


def _figures(table: Table, words: Sequence[str]) -> tuple[Figure, ...]:
    return tuple(dict.fromkeys(ql.FIGURE.read(table, None, word) for word in words))


def _formation_called(table: Table, aim: Aim, words: Sequence[str]) -> list[Figure]:
    names = formations(table)
    called = [unit for unit, name in names.items() if [name] == words]
    if len(words) == 1 and not called and not ql.find_figure(table, words[0]):
        known = dict.fromkeys((*names.values(), *likely_targets(table, aim.caster, aim.spell)))
        raise ql.unknown("formation or unit", words[0], known, aim.spell.rule)
    whole = [unit for unit in called if _suits(table, aim.caster, aim.spell, unit)] or called
    if len({unit.side for unit in whole}) > 1:
        reason = f"Both armies have a formation called {words[0]}. Name one of its units."
        raise Refused("ambiguous", reason, "mage.base.formation", [unit.id for unit in whole])
    return whole


def _at_figures(table: Table, aim: Aim, words: Sequence[str]) -> Aim:
    caster, spell = aim.caster, aim.spell
    whole = _formation_called(table, aim, words) if spell.target == "formation" else []
    named = () if whole else _figures(table, words)
    if not named and not whole and spell.target != "wavering":
        allowed = likely_targets(table, caster, spell)
        raise Refused("rule", f"Name a target for {aim.name}.", spell.rule, [*allowed, "nothing"])
    for figure in named or whole:
        if not _suits(table, caster, spell, figure):
            reason = f"{aim.name} is cast on {_wanted(spell)}, so not on {figure}."
            raise Refused("rule", reason, spell.rule, likely_targets(table, caster, spell))
    if spell.target == "formation" or aim.name == "weakness":
        if named and is_unlisted(table, named[0]):
            whole = [unit for unit in named if unit.side == named[0].side]
        whole = whole or formation(table, named[0])
        if any(unit not in whole for unit in named):
            table.refuse("Those units are not of one formation.", "mage.base.formation")
    if spell.target == "formation":
        must_reach(table, caster, *whole)
        return evolve(aim, figures=tuple(dict.fromkeys((*whole, *named))), named=named)
    for figure in named:
        must_reach(table, caster, figure)
    if spell.target == "wavering":
        figures = dict.fromkeys((*candidates(table, caster, spell), *named))
        return evolve(aim, figures=tuple(figures), named=named)
    if aim.size > len(named):
        raise Refused("malformed", f"For size {aim.size}, name that many targets.", spell.rule)
    return evolve(aim, figures=named, named=named, size=len(named))


def _beside_the_caster(table: Table, aim: Aim, spot: Point | None) -> Aim:
    """Where a summoned base goes. With no room for it, the aim has no area."""
    if not table.mapped:
        return aim
    field, base = field_of(table), base_for(table, aim.spell.summons)

    def near(at: Point) -> bool:
        return field.gap_to(aim.caster, moved(base, at)) <= SUMMONING_RANGE

    if not spot:
        spot = field.free_spot(base, field.at(aim.caster), None, near, 2 * SUMMONING_RANGE)
        return evolve(aim, area=(moved(base, spot),) if spot else ())
    if what := field.hindrance(base, spot):
        raise Refused("occupied", f"There is no room there, because of {what}.", aim.spell.rule)
    if not near(spot):
        table.refuse(f'That is more than 4" from {aim.caster}.', aim.spell.rule)
    return evolve(aim, area=(moved(base, spot),))


def _at_the_ground(table: Table, aim: Aim, wish: Wish) -> Aim:
    """A point or a figure, and for an area of bases, the steps by which it grows from there."""
    if aim.spell.does == "change-terrain":
        if not wish.shift:
            raise Refused("malformed", "Say which way the ground changes.", aim.spell.rule, SHIFTS)
        aim = evolve(aim, shift=SHIFTS[wish.shift])
    steps = [ql.DIRECTIONS[word] for word in wish.directions]
    aim = evolve(aim, named=_figures(table, wish.names))
    if not table.mapped:
        return evolve(aim, size=max(aim.size, len(steps) + 1))
    centres = [field_of(table).at(figure) for figure in aim.named]
    if wish.at:
        centres.append(wish.at)
    if len(centres) != 1 or (aim.size > 1 and not steps):
        reason = "Name one figure or point."
        if aim.spell.target == "bases":
            reason = (
                "Name one figure or point, then north, east, south or west for each further base."
            )
        raise Refused("malformed", reason, aim.spell.rule)
    must_reach(table, aim.caster, *(aim.named or centres))
    base = read_base(UNIT_BASE) if aim.spell.target == "bases" else Shape(((0, 0),), 4 * INCH)
    for dx, dy in steps:
        x, y = centres[-1]
        centres.append((x + 2 * dx * base.bounds[2], y + 2 * dy * base.bounds[3]))
    if aim.spell.target == "bases" and not all(field_of(table).on_table(base, c) for c in centres):
        raise Refused("rule", "Each base must lie wholly on the table.", aim.spell.rule)
    area = tuple(moved(base, centre) for centre in dict.fromkeys(centres))
    return evolve(aim, area=area, size=len(area))


# In the table's own wargame, a spell may touch units that Questlog has not yet heard of.


def fresh_names(table: Table, kind: str, side: ql.Side | None = None) -> list[str]:
    """What the GM might call the next such figure of a side, or of each."""
    if not own_wargame(table) or table.action.sender != ql.GM:
        return []
    sides = [side] if side else [battlefield.FOES, FRIENDS]
    return [ql.next_id(table, OURS + kind if each == FRIENDS else kind) for each in sides]


def ask_for_units(
    table: Table,
    caster: Figure,
    text: str,
    taken: Sequence[Figure],
    most: int = 0,
    side: ql.Side | None = None,
) -> list[Figure]:
    """More units than those `taken`, by old names or new, and no more than any `most`."""

    def free() -> list[Figure]:
        return [unit for unit in units(table, side) if unit not in taken]

    samples = [NOBODY_WORDS[0], *(unit.id for unit in free()), *fresh_names(table, UNIT, side)]
    answer = split(table.ask_text(caster, "units", text, samples, caster.seat))
    named = [ql.FIGURE.read(table, None, word) for word in several(answer)]
    if wrong := [figure for figure in named if figure not in free()]:
        raise Refused("rule", f"The spell cannot take {wrong[0]}.", table.rule, samples)
    if 0 < most < len(named):
        raise Refused("rule", f"Name no more than {most}.", table.rule, samples)
    return named
