"""Spirit Points: starting, gaining, losing, tainting and purifying them."""

from attrs import evolve

from questlog import authoring as ql
from questlog.authoring import FIGURE, GM, HERO, Figure, Refused, Table, party, whole_number
from questlog.rules.taint.pack import pack
from questlog.rules.taint.purity import apply_row, catch_up, mark_of
from questlog.rules.taint.tables import TABLES

PURE, TAINTED = "pure", "tainted"
STARTING = "_starting-spirit"  # Kept only once points have been given or taken.
MOST_POINTS, MOST_HELD = 30, 90  # In one command, and on one hero.


def points(table: Table, hero: Figure, side: str = "") -> list[str]:
    """A hero's markers in order. The tainted ones come first, oldest first."""
    markers = table.markers(hero).items()
    return [name for name, up in markers if name.startswith("spirit-") and side in ("", up)]


def starting_points(table: Table, hero: Figure) -> int:
    """0 for a figure that has never had any."""
    return table.counter(hero, STARTING) or len(points(table, hero))


def add_point(table: Table, hero: Figure, side: str = PURE) -> str:
    name = f"spirit-{len(points(table, hero)) + 1}"
    table.mark(hero, name, side)
    return name


def take_stock(table: Table, hero: Figure) -> None:
    """What follows from a hero's purity."""
    purity = len(points(table, hero, PURE))
    table.lose(hero, "may-reroll-spirit")
    if purity >= TABLES(table).fallen_below:
        table.lose(hero, "fallen")
    elif not table.effect(hero, "fallen"):
        table.gain(hero, "fallen")
    if not purity:
        with table.citing("taint.spawn"):
            table.say(hero, f"{hero} becomes a Chaos Spawn.")
            ql.life.kill(table, hero, cause="chaos-taint")


def _without_spirit(table: Table) -> list[Figure]:
    unmarked = (hero for hero in party(table) if "spirit-1" not in table.markers(hero))
    return [hero for hero in unmarked if not starting_points(table, hero)]


def _roll_spirit(table: Table, hero: Figure) -> int:
    die = table.total(hero, "spirit")
    for name in points(table, hero)[die + TABLES(table).starting_bonus :]:
        table.unmark(hero, name)
    while len(points(table, hero)) < die + TABLES(table).starting_bonus:
        add_point(table, hero)
    table.set_counter(hero, STARTING, 0)
    return die


@pack.step("spirit", "taint.spirit.start", lambda table: bool(_without_spirit(table)), order=5)
def start(table: Table) -> None:
    """One action, so that the heroes' dice may come in any order."""
    for hero in _without_spirit(table):
        if _roll_spirit(table, hero) <= TABLES(table).reroll_up_to:
            table.gain(hero, "may-reroll-spirit")


@pack.verb("reroll", "taint.spirit.reroll", having="may-reroll-spirit", order=9)
def reroll(table: Table, hero: Figure) -> None:
    """Roll the starting Spirit Points again. The new roll stands, even if it is lower."""
    table.lose(hero, "may-reroll-spirit")
    low = _roll_spirit(table, hero) <= TABLES(table).reroll_up_to
    if low and table.option("spirit-reroll") == "until-three-plus":
        table.gain(hero, "may-reroll-spirit")


def _hero(table: Table, _: object, word: str) -> Figure:
    figure: Figure = FIGURE.read(table, None, word)
    if not starting_points(table, figure):
        raise Refused("rule", f"{figure} has no Spirit Points.", "taint.spirit.start")
    return figure


def _party(table: Table, _: object) -> list[str]:
    return [hero.id for hero in party(table)]


# As one of a whole side, an ally or a monster gets past this, and the verbs pass it over.
A_HERO = evolve(FIGURE, name="HERO", read=_hero, samples=_party)
POINTS = whole_number("POINTS", 1, MOST_POINTS).optional()


@pack.verb("taint", "taint.spirit.gm-discretion", A_HERO, POINTS, by=GM)
def taint(table: Table, hero: Figure, count: int | None = 1) -> None:
    """Flip Spirit Points to tainted, and apply the purity table for each."""
    if table.action.typed and (count or 1) > 1:
        # Some dice may be for a subtle mutation still to come.
        table.action.conceal(hero.seat)
    for marker in points(table, hero, PURE)[: count or 1]:
        if not table.in_play(hero):
            return
        table.mark(hero, marker, TAINTED)
        if not table.effect(hero, "marked"):
            table.gain(hero, "marked")
        purity, starting = len(points(table, hero, PURE)), starting_points(table, hero)
        if len(points(table, hero, TAINTED)) == 1:
            # Points given since the start put some of those rows ahead of the hero again.
            catch_up(table, hero, marker, max(starting, purity + 1))
        apply_row(table, hero, marker, purity)
        take_stock(table, hero)


@pack.verb("purify", "taint.spirit.purify", A_HERO, POINTS, by=GM)
def purify(table: Table, hero: Figure, count: int | None) -> None:
    """Flip the newest tainted points back, and take away what they brought."""
    if HERO not in hero.tags:
        return
    for _ in range(count or 1):
        if not (tainted := points(table, hero, TAINTED)):
            raise Refused("rule", f"{hero} has no tainted point left.", table.rule)
        _must_be_above_floor(table, hero)
        table.mark(hero, tainted[-1], PURE)
        for effect in table.effects(hero):
            if effect.source == tainted[-1] and table.option("purify-effects") == "revert":
                table.lose(hero, effect.name)
        if len(tainted) == 1:
            table.lose(hero, "marked")
        take_stock(table, hero)


def _must_be_above_floor(table: Table, hero: Figure) -> None:
    if table.option("mark-floor") == "five-tainted":
        at_floor = len(points(table, hero, TAINTED)) <= TABLES(table).mark_floor
    else:
        at_floor = len(points(table, hero, PURE)) >= TABLES(table).fallen_below - 1
    if at_floor and mark_of(table, hero):
        table.refuse(f"{hero} bears a Mark, and can be purified no further.", "taint.mark.floor")


@pack.verb(
    "spirit",
    "taint.spirit.gm-discretion",
    A_HERO,
    whole_number("POINTS", -MOST_POINTS, MOST_POINTS),
    by=GM,
)
def change(table: Table, hero: Figure, count: int) -> None:
    """Give Spirit Points, or with a minus sign take them. A Marked hero's are tainted instead."""
    if HERO not in hero.tags:
        return None
    if len(points(table, hero)) + count > MOST_HELD:
        raise Refused("too-large", f"A hero has at most {MOST_HELD} points.", table.rule)
    if count < 0 and table.effect(hero, "marked"):
        with table.citing("taint.spirit.marked"):
            return taint(table, hero, -count)
    table.set_counter(hero, STARTING, starting_points(table, hero))
    with table.citing("taint.spirit.add"):
        for _ in range(count):
            add_point(table, hero)
    with table.citing("taint.spirit.remove"):
        for marker in points(table, hero, PURE)[::-1][: max(-count, 0)]:
            table.unmark(hero, marker)
    return take_stock(table, hero)


@pack.verb("mark", "taint.spirit.marked", A_HERO, by=GM, sides=False)
def mark(table: Table, hero: Figure) -> None:
    """Make a hero Marked, so that lost points are tainted and not removed."""
    if table.effect(hero, "marked"):
        table.refuse(f"{hero} is Marked already.")
    table.gain(hero, "marked")


pack.use(ql.Marker("spirit", "taint.spirit.purity", lambda table: (PURE, TAINTED)))
