"""The event cards that sicken, soak or rob the warriors."""

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Query, Table, inventory, life
from questlog.rules.sewer import companions, event_cards
from questlog.rules.sewer.pack import pack
from questlog.rules.sewer.whereabouts import aboard, in_sewers, in_tunnels
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

WASTED, FAVOURS = "__wounds-lost", "underworld-rerolls"
WORST_BS, SOAKED_ON = 6, 3
BORROWED = (
    "carnivorous-flies",
    "falling-block",
    "spore-fungus",
    "old-bones",
    "dead-body",
    "spiders-lair",
    "acid-slime",
)


@pack.on(moments.EventDrawn, "sewer.event.deck", where=in_sewers, order=-10)
def _from_the_real_card(table: Table, _: Figure, event: moments.EventDrawn) -> None:
    if event.name in BORROWED and table.option("existing-event-cards") == "gm-enters-result":
        event.draft.settled = True
        table.remind(None, f"Play {event.name} from its card, with `gm` commands.")


@event_cards.card("razor-fish")
def razor_fish(table: Table, _: Figure) -> None:
    bleeding = [w for w in whq.warriors(table) if life.missing(table, w) and not aboard(table, w)]
    for warrior in in_tunnels(table, bleeding):
        dice = min(life.missing(table, warrior), ql.MOST_DICE)
        ones = table.count(warrior, "razor-fish", ql.D6, dice, "1", ("one",))
        bites = min(ones, 1) if table.option("razor-fish-wounds") == "one" else ones
        life.wound(table, warrior, bites, cause="razor-fish")


@event_cards.card("gas")
def gas(table: Table, bearer: Figure) -> None:
    event_cards.hurt(table, bearer, "d6", "gas")
    fighters = [*whq.warriors(table), *table.figures(ql.MONSTERS)]
    with table.citing("sewer.event.gas-adjacent"):
        for near in table.space.who(ql.TOUCHING, bearer, fighters):
            blast = table.total(near, "blast")
            blast -= table.stat(whq.knowing(table, near, "toughness"), "toughness")
            life.wound(table, near, blast, cause="gas")
    everyone = table.option("gas-reach") == "all-warriors"
    reached = whq.warriors(table)
    if not everyone:
        reached = whq.standing_in(table, whq.section_of(table, bearer))
    with table.citing("sewer.event.gas-unconscious"):
        for warrior in whq.warriors(table):
            if warrior in reached and not whq.passes(table, warrior, "toughness"):
                table.gain(warrior, "unconscious")


@pack.on(moments.Aiming, "sewer.event.gas-unconscious")
def _cannot_miss(table: Table, _: Figure, aiming: moments.Aiming) -> None:
    if table.has(aiming.blow.target, "unconscious"):
        aiming.blow.sure = True


@pack.on(moments.PowerRolled, "sewer.event.gas-recover", order=10)
def _come_round(table: Table, _: Figure, __: moments.PowerRolled) -> None:
    for warrior in whq.warriors(table):
        if table.has(warrior, "unconscious") and whq.passes(table, warrior, "toughness"):
            table.lose(warrior, "unconscious")


def _worsen(table: Table, warrior: Figure, name: str) -> None:
    table.gain(warrior, name, ql.Until.QUEST_END, table.effect_value(warrior, name) + 1)


@event_cards.card("fever")
def fever(table: Table, _: Figure) -> None:
    warrior = event_cards.random_warrior(table)
    values = {stat: table.stat(warrior, stat) for stat in whq.CHARACTERISTICS[::-1]}
    stats = [stat for stat, n in values.items() if (n < WORST_BS if stat == "bs" else n > 1)]
    for _again in range(min(2, len(stats))):
        stats.remove(stat := table.choose(warrior, "fever", f"What does {warrior} lose?", stats))
        _worsen(table, warrior, f"fevered-{stat}")


@pack.modifier(" ".join(whq.CHARACTERISTICS), "sewer.event.fever")
def _fevered(table: Table, figure: Figure, query: Query) -> Change | None:
    if not (sick := table.effect(figure, f"fevered-{query.stat}")):
        return None
    worse = sick.value if query.stat == "bs" else -sick.value
    return Change("add", worse, f"{figure.id}/{sick.name}")


@event_cards.card("putrid-waters")
def putrid_waters(table: Table, _: Figure) -> None:
    for warrior in whq.warriors(table):
        held = inventory.belongings(table, warrior, "perishable")
        spoilt = min(table.total(warrior, "spoilt"), len(held)) if held else 0
        for left in range(spoilt, 0, -1):
            names = [item.name for item in held]
            choices = list(dict.fromkeys(names)) if left < len(held) else names[:1]
            name = table.choose(warrior, "spoilt", f"What does {warrior} throw away?", choices)
            table.take(warrior, held.pop(names.index(name)))


@event_cards.card("seepage")
def seepage(table: Table, _: Figure) -> None:
    for warrior in whq.warriors(table):
        for item in inventory.belongings(table, warrior, "paper"):
            if table.total(warrior, "seepage") <= SOAKED_ON:
                table.take(warrior, item)


@event_cards.card("dysentery")
def dysentery(table: Table, _: Figure) -> None:
    table.gain(warrior := event_cards.random_warrior(table), "caught-short")
    with table.citing("sewer.event.dysentery-lasting"):
        _worsen(table, warrior, "dysentery")
        if life.most(table, warrior) > 1:
            table.add(warrior, WASTED, 1)
        excess = life.left(table, warrior) - life.most(table, warrior)
        life.lose_life(table, warrior, excess, cause="dysentery")


@pack.modifier(f"toughness {whq.WOUNDS}", "sewer.event.dysentery-lasting")
def _weakened(table: Table, figure: Figure, query: Query) -> Change | None:
    if query.stat == whq.WOUNDS:
        lost = table.counter(figure, WASTED)
    else:
        lost = table.effect_value(figure, "dysentery")
    return Change("add", -lost) if lost else None


@pack.on(ql.TurnDue, "sewer.event.dysentery")
def _indisposed(table: Table, warrior: Figure, _: ql.TurnDue) -> None:
    if table.lose(warrior, "caught-short"):
        table.gain(warrior, "recovering")
        if whq.able(table, warrior) and not whq.on_squares(table):
            table.remind(warrior, f"Move {warrior} as far from the others as the light allows.")
        elif whq.able(table, warrior):
            route = companions.furthest(table, warrior, table.stat(warrior, "move"), warrior)
            with ql.until_refused(table, warrior):
                whq.walk(table, warrior, route)
    elif not table.lose(warrior, "recovering"):
        return
    table.gain(warrior, "indisposed")


@pack.veto(ql.TurnDue, "sewer.event.dysentery", having="indisposed")
def _misses_the_turn(table: Table, warrior: Figure, _: ql.TurnDue) -> str:
    return f"{warrior} is indisposed."


@event_cards.card("slashed-throat")
def slashed_throat(table: Table, _: Figure) -> None:
    table.add(ql.QUEST, FAVOURS, 1)


DICE = ql.whole_number("DICE", 1, 20)


@pack.verb("underworld", "sewer.event.slashed-throat", ql.FIGURE, DICE, by=ql.GM, step="shop")
def underworld(table: Table, warrior: Figure, dice: int) -> None:
    """In a settlement, roll for a dealing with criminals. The party may have a reroll."""
    score = table.total(warrior, "underworld", dice)
    text = f"Does {warrior} roll the {score} again?"
    if table.counter(ql.QUEST, FAVOURS) and table.confirm(warrior, "reroll", text, usually=False):
        table.add(ql.QUEST, FAVOURS, -1)
        table.total(warrior, "underworld", dice)


@pack.leaving(whq.ROUND, whq.Round.SETTLEMENT, rule="sewer.event.slashed-throat")
def _old_news(table: Table) -> None:
    table.set_counter(ql.QUEST, FAVOURS, 0)
