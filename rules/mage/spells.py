"""How every spell is resolved, and the workings that the schools share."""

from collections.abc import Callable, Sequence

from attrs import evolve

from questlog.engine.api import GONE, Figure, Table, bestiary
from questlog.engine.geometry.api import INCH, place, within_inches
from questlog.rules.mage import aiming, castings, harm
from questlog.rules.mage.battlefield import field_of, own_wargame
from questlog.rules.mage.components import SUMMONED, TARGETS

Working = Callable[[Table, aiming.Aim], None]
WORKINGS: dict[str, Working] = {}
WARDED_ON = 4
RADIUS = "light-radius"  # A counter of the mage who bears a Light.


def working(name: str) -> Callable[[Working], Working]:
    """Registers what a spell `does`."""
    return lambda run: WORKINGS.setdefault(name, run)


def resolve(table: Table, aim: aiming.Aim) -> None:
    """The energy has been paid. Test Light, roll the number of targets, test Shields, and work."""
    if aim.spell.school == "dark" and _lit(table, aim):
        with table.citing("mage.light.light-ward"):
            if table.total(aim.caster, "ward") >= WARDED_ON:
                table.say(aim.caster, "The spell fails in the Light.")
                return
    with table.citing(aim.spell.rule):
        figures = _pick(table, aim) if aim.spell.reaches else aim.figures
        aim = evolve(aim, figures=unshielded(table, aim.caster, figures))
        if aim.figures or aim.spell.target not in TARGETS:
            WORKINGS[aim.spell.does](table, aim)


def _lit(table: Table, aim: aiming.Aim) -> bool:
    concerned = list(dict.fromkeys((aim.caster, *aim.figures)))
    for bearer in (figure for figure in table.figures() if table.has(figure, "light")):
        radius = table.counter(bearer, RADIUS)
        if bearer in concerned or table.space.who(within_inches(radius), bearer, concerned):
            return True
        if any(field_of(table).gap_to(bearer, shape) <= radius * INCH for shape in aim.area):
            return True
        if not table.mapped and aim.spell.target in ("beside", "spot", "bases"):
            text = f'Is the place of the spell within {radius}" of {bearer}?'
            if table.confirm(aim.caster, "lit", text, usually=False):
                return True
    return False


def _pick(table: Table, aim: aiming.Aim) -> list[Figure]:
    """The caster's choice of as many units as the dice allow. Any excess is lost."""
    roll = harm.d3 if aim.spell.reaches == "d3" else Table.total
    count = roll(table, aim.caster, "units") * aim.size
    picked = list(aim.named[:count])
    with table.citing("mage.base.formation"):
        if aim.spell.target == "formation":
            side, unlisted = aim.figures[0].side, aiming.is_unlisted(table, aim.figures[0])
        else:
            side, unlisted = aim.caster.side, own_wargame(table) and aim.spell.target == "wavering"
        if unlisted and (left := count - len(picked)):
            which = "Which other units" if picked else "Which units"
            text = f"{which} does {aim.name} take? (up to {left})"
            return picked + aiming.ask_for_units(table, aim.caster, text, picked, left, side)
        while len(picked) < count and (rest := [f for f in aim.figures if f not in picked]):
            if len(rest) <= count - len(picked):
                return picked + rest
            text = f"Which unit does {aim.name} take? ({count - len(picked)} to go)"
            picked.append(table.choose(aim.caster, "unit", text, rest))
    return picked


def unshielded(table: Table, caster: Figure, figures: Sequence[Figure]) -> tuple[Figure, ...]:
    """Those whom a spell gets through to. The Shields of the others are spent."""
    return tuple(figure for figure in figures if not _warded(table, caster, figure))


def _warded(table: Table, caster: Figure, figure: Figure) -> bool:
    hostile = caster.side != figure.side or table.option("shield-blocks") == "any-spell"
    if not hostile or not table.has(figure, "shield"):
        return False
    with table.citing("mage.light.shield"):
        table.say(figure, f"The Shield of {figure} wards the spell off.")
        if held := castings.castings(table, "shield", figure.id):
            castings.release(table, held[0], figure.id)
        else:
            table.lose(figure, "shield")
    return True


@working("effect")
def lay_effect(table: Table, aim: aiming.Aim) -> None:
    """The targets have the trait of the spell's name for as long as it lasts."""
    castings.begin(table, aim.caster, aim.name, [figure.id for figure in aim.figures])
    if aim.spell.means:
        for figure in aim.figures:
            harm.left_to_the_table(table, figure, f"While it lasts, {figure} {aim.spell.means}.")


@working("summon")
def summon(table: Table, aim: aiming.Aim) -> None:
    caster = aim.caster
    if table.mapped and not aim.area:
        table.say(caster, "There is no room for it, and the spell fizzles.")
        return
    there = place(aim.area[0].centre) if aim.area else ""
    kind = aim.spell.summons
    host = bestiary.summon(table, kind, there, tags=[SUMMONED], side=caster.side, seat=caster.seat)
    if not table.mapped:
        table.remind(host, f'Place {host} within 4" of {caster}. Its card joins next turn.')
    line = 'strength {strength}, close combat {combat} and move {move}"'.format_map(host.profile)
    if "fearless" in host.tags:
        line += ", and takes no morale checks"
    harm.left_to_the_table(table, host, f"{host} has {line}.")
    if aim.spell.expires:
        castings.begin(table, caster, aim.name, [host.id])


def _vanish(table: Table, casting: castings.Casting) -> None:
    for host in casting.figures(table):
        may_turn = "elemental" in host.tags and table.option("elemental-rogue") == "on-one"
        if may_turn and not table.has(host, "rogue") and table.total(host, "rogue") == 1:
            table.gain(host, "rogue")
            harm.left_to_the_table(table, host, f"{host} attacks the nearest unit until it goes.")
        else:
            dismiss(table, host)


def dismiss(table: Table, host: Figure) -> None:
    harm.leave_the_battle(table, host, "vanished")
    table.remove(host, GONE)


castings.ON_EXPIRY["summon"] = _vanish
