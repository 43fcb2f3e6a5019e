"""The event cards that sicken, soak or rob the warriors."""

from questlog.engine.commands import params
from questlog.engine.content.traits import Change
from questlog.engine.dice import D6, MOST_DICE
from questlog.engine.table import Table
from questlog.engine.table.modifiers import Query
from questlog.engine.table.space import TOUCHING
from questlog.events.parts import GM, MONSTERS, QUEST, Figure
from questlog.rules.sewer.common import (
    aboard,
    card,
    hurt,
    in_sewers,
    in_tunnels,
    pack,
    random_warrior,
)
from questlog.rules.sewer.companions import furthest
from questlog.rules.warhammer_quest.body import missing, passes, wound
from questlog.rules.warhammer_quest.box import WOUNDS, able, warriors
from questlog.rules.warhammer_quest.components import CHARACTERISTICS
from questlog.rules.warhammer_quest.gear import belongings
from questlog.rules.warhammer_quest.geometry import on_squares, section_of, standing_in
from questlog.rules.warhammer_quest.moments import (
    Aiming,
    Departing,
    EventDrawn,
    PowerRolled,
    TurnDue,
)
from questlog.rules.warhammer_quest.movement import walk

WASTED, FAVOURS = "__wounds-lost", "underworld-rerolls"
WORST_BS, SOAKED_ON = 6, 3
BORROWED = (
    *("carnivorous-flies", "falling-block", "spore-fungus", "old-bones"),
    *("dead-body", "spiders-lair", "acid-slime"),
)


@pack.on(EventDrawn, "sewer.event.deck", order=-10)
def _from_the_real_card(table: Table, _: Figure, event: EventDrawn) -> None:
    if not in_sewers(table):
        return
    if event.name in BORROWED and table.option("existing-event-cards") == "gm-enters-result":
        event.draft.settled = True
        table.remind(None, f"Play {event.name} from its card, with `gm` commands.")


@card("razor-fish")
def razor_fish(table: Table, _: Figure) -> None:
    bleeding = [w for w in warriors(table) if missing(table, w) and not aboard(table, w)]
    for warrior in in_tunnels(table, bleeding):
        dice = min(missing(table, warrior), MOST_DICE)
        ones = table.count(warrior, "razor-fish", D6, dice, "1", ("one",))
        wound(table, warrior, min(ones, 1) if table.option("razor-fish-wounds") == "one" else ones)


@card("gas")
def gas(table: Table, bearer: Figure) -> None:
    hurt(table, bearer, "d6")
    with table.citing("sewer.event.gas-adjacent"):
        for near in table.space.who(TOUCHING, bearer, [*warriors(table), *table.figures(MONSTERS)]):
            wound(table, near, table.total(near, "blast") - table.stat(near, "toughness"))
    everyone = table.option("gas-reach") == "all-warriors"
    reached = warriors(table) if everyone else standing_in(table, section_of(table, bearer))
    with table.citing("sewer.event.gas-unconscious"):
        for warrior in warriors(table):
            if warrior in reached and not passes(table, warrior, "toughness"):
                table.gain(warrior, "unconscious")


@pack.on(Aiming, "sewer.event.gas-unconscious")
def _cannot_miss(table: Table, _: Figure, aiming: Aiming) -> None:
    aiming.blow.sure |= table.has(aiming.blow.target, "unconscious")


@pack.on(PowerRolled, "sewer.event.gas-recover", order=10)
def _come_round(table: Table, _: Figure, __: PowerRolled) -> None:
    for warrior in warriors(table):
        if table.has(warrior, "unconscious") and passes(table, warrior, "toughness"):
            table.lose(warrior, "unconscious")


def _worsen(table: Table, warrior: Figure, name: str) -> None:
    old = table.effect(warrior, name)
    table.gain(warrior, name, "adventure", old.value + 1 if old else 1)


@card("fever")
def fever(table: Table, _: Figure) -> None:
    warrior = random_warrior(table)
    values = {stat: table.stat(warrior, stat) for stat in CHARACTERISTICS[::-1]}
    stats = [stat for stat, n in values.items() if (n < WORST_BS if stat == "bs" else n > 1)]
    for _again in range(min(2, len(stats))):
        stats.remove(stat := table.choose(warrior, "fever", f"What does {warrior} lose?", stats))
        _worsen(table, warrior, f"fevered-{stat}")


@pack.modifier(" ".join(CHARACTERISTICS), "sewer.event.fever")
def _fevered(table: Table, figure: Figure, query: Query) -> Change | None:
    if not (sick := table.effect(figure, f"fevered-{query.stat}")):
        return None
    return Change("add", sick.value * (1 if query.stat == "bs" else -1), f"{figure.id}/{sick.name}")


@card("putrid-waters")
def putrid_waters(table: Table, _: Figure) -> None:
    for warrior in warriors(table):
        held = belongings(table, warrior, "perishable")
        spoilt = min(table.total(warrior, "spoilt"), len(held)) if held else 0
        for left in range(spoilt, 0, -1):
            names = [item.name for item in held]
            choices = list(dict.fromkeys(names)) if left < len(held) else names[:1]
            name = table.choose(warrior, "spoilt", f"What does {warrior} throw away?", choices)
            table.take(warrior, held.pop(names.index(name)))


@card("seepage")
def seepage(table: Table, _: Figure) -> None:
    for warrior in warriors(table):
        for item in belongings(table, warrior, "paper"):
            if table.total(warrior, "seepage") <= SOAKED_ON:
                table.take(warrior, item)


@card("dysentery")
def dysentery(table: Table, _: Figure) -> None:
    table.gain(warrior := random_warrior(table), "caught-short")
    with table.citing("sewer.event.dysentery-lasting"):
        _worsen(table, warrior, "dysentery")
        table.add(warrior, WASTED, int(table.stat(warrior, WOUNDS) > 1))
        left = min(table.counter(warrior, WOUNDS), table.stat(warrior, WOUNDS))
        table.set_counter(warrior, WOUNDS, left)


@pack.modifier(f"toughness {WOUNDS}", "sewer.event.dysentery-lasting")
def _weakened(table: Table, figure: Figure, query: Query) -> Change | None:
    sick = table.effect(figure, "dysentery")
    lost = table.counter(figure, WASTED) if query.stat == WOUNDS else sick.value if sick else 0
    return Change("add", -lost) if lost else None


@pack.on(TurnDue, "sewer.event.dysentery")
def _indisposed(table: Table, warrior: Figure, _: TurnDue) -> None:
    if table.lose(warrior, "caught-short"):
        table.gain(warrior, "recovering")
        if able(table, warrior) and not on_squares(table):
            table.remind(warrior, f"Move {warrior} as far from the others as the light allows.")
        elif able(table, warrior):
            walk(table, warrior, furthest(table, warrior, table.stat(warrior, "move"), warrior))
    elif not table.lose(warrior, "recovering"):
        return
    table.gain(warrior, "indisposed")
    table.gain(warrior, "_no-turn", "missed-turn")


@card("slashed-throat")
def slashed_throat(table: Table, _: Figure) -> None:
    table.add(QUEST, FAVOURS, 1)


DICE = params.whole_number("DICE", 1, 20)


@pack.verb("underworld", "sewer.event.slashed-throat", params.FIGURE, DICE, by=GM, step="shop")
def underworld(table: Table, warrior: Figure, dice: int) -> None:
    """In a settlement, roll for a dealing with criminals. The party may have a reroll."""
    score = table.total(warrior, "underworld", dice)
    text = f"Does {warrior} roll the {score} again?"
    if table.counter(QUEST, FAVOURS) and table.confirm(warrior, "reroll", text, usually=False):
        table.add(QUEST, FAVOURS, -1)
        table.total(warrior, "underworld", dice)


@pack.on(Departing, "sewer.event.slashed-throat")
def _old_news(table: Table, _: Figure, __: Departing) -> None:
    table.set_counter(QUEST, FAVOURS, 0)
