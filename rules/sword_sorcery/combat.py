"""Range, sight, control of an area, attack and defence."""

from collections.abc import Sequence

from questlog.engine import api as ql
from questlog.engine.api import QUEST, Change, Figure, Query, Refused, Table, bestiary, events, life
from questlog.engine.chance.symbol_dice import Handful, ask_for_count, roll_symbols, uses_real_dice
from questlog.projections.narration import change_text
from questlog.rules.sword_sorcery import cards, components, conditions
from questlog.rules.sword_sorcery.board import board
from questlog.rules.sword_sorcery.components import BLUE, BOX, RED, Attack, Bolt, handful, restated
from questlog.rules.sword_sorcery.moments import Aiming, Arming, Attacking, Looking, Using
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.terms import NAMED

DOMINATING, CANCELLED, REACTION = "dominating", "cancelled", "reaction"
ENTERED = "entered"  # Tags an attack that was given as its result.


def explained(table: Table, figure: Figure, reckoning: ql.Reckoning) -> int:
    """The value of a number that no roll records, with each of its modifiers put on record."""
    for modifier in (m for m in reckoning.modifiers if m.op != "base"):
        with table.citing(modifier.rule), table.secretly(modifier.audience):
            table.say(figure, f"{figure}'s {ql.words(modifier.stat)}: {change_text(modifier)}.")
    return reckoning.value


def out_of_reach(table: Table, figure: Figure, there: str, reach: int) -> ql.Objection | None:
    """With no positions, whatever is declared is in range and in sight."""
    here = table.place_of(figure)
    if not table.mapped or here == there:
        return None
    route = board(table).routes(here).get(there)
    if route is None or len(route) > reach:
        return ql.Objection(f"{there} is not within range {reach} of {figure}.", "ss.area")
    exits = board(table).sight_exits(here, there)
    cut = [table.objection(Looking(figure, here, to)) for to in exits]
    if all(cut):
        return cut[0] if cut else ql.Objection(f"{figure} cannot see into {there}.", "ss.los")
    return None


def must_reach(table: Table, figure: Figure, there: str, reach: int) -> None:
    if objection := out_of_reach(table, figure, there, reach):
        table.refuse(*objection)


def presence(table: Table, area: str, side: str) -> int:
    figures = (figure for figure in board(table).figures_in(area) if figure.side == side)
    return sum(table.stat(figure, "presence", base=1) for figure in figures)


@pack.modifier("hits", "ss.area.control")
def domination(table: Table, figure: Figure, query: Query) -> Change | None:
    if not table.mapped or not query.other:
        return Change("add", 1) if DOMINATING in query.tags else None
    area = table.place_of(query.other)
    ours, theirs = (
        presence(table, area, side) for side in (figure.side, ql.other_side(figure.side))
    )
    return Change("add", 1) if ours >= max(2 * theirs, 1) else None


@pack.modifier("hits", "ss.night")
def darkness(table: Table, figure: Figure, _: Query) -> Change | None:
    return Change("add", -1) if figure.side == ql.HEROES and table.effect(QUEST, "night") else None


def arm(table: Table, figure: Figure, weapon: str | None = None) -> Arming:
    """What a figure attacks with: the weapon named, its main hand, or what it was born with."""
    if weapon:
        table.check(Using(figure, weapon))
    usable = (w for w in cards.hands(table, figure) if not table.objection(Using(figure, w)))
    first: tuple[Attack, str]
    if weapon := weapon or next(usable, ""):
        data = cards.card_named(table, weapon)
        attack = restated(data, figure.profile) if data.has_unknown_dice else data
        first = attack, components.rule_or_own(table, data.rule)
    elif ql.HERO not in figure.tags:
        line = components.stock(table).enemies.get(bestiary.model_of(table, figure.kind))
        natural = line.attack if line and NAMED not in figure.tags else components.BY_NAME
        first = restated(natural, figure.profile), figure.rule
    else:
        first = BOX(table).numbers.unarmed, "ss.stats"
    arming = Arming(figure, weapon or "", [first])
    table.consult(arming)
    return arming


@pack.modifier(" ".join(components.ATTACK_STATS), "ss.attack", when=ql.SHEET)
def as_armed(table: Table, figure: Figure, query: Query) -> Change:
    """These numbers come from a card, and the GM's changes are reckoned from there."""
    return Change("set", getattr(arm(table, figure).attack, query.stat))


def reach(table: Table, figure: Figure, attack: Attack) -> int:
    return table.stat(figure, "range", base=attack.range)


def must_be_in_range(table: Table, figure: Figure, target: Figure, card: Attack) -> None:
    """The range of the table's own card is taken on trust, unless it has been stated."""
    if card.range or NAMED not in card.tags:
        must_reach(table, figure, table.place_of(target), reach(table, figure, card))


def must_aim(table: Table, figure: Figure, target: Figure, attack: Attack) -> None:
    if target.side == figure.side:
        raise Refused("rule", f"{target} is on {figure}'s side.", "ss.attack")
    must_be_in_range(table, figure, target, attack)
    table.check(Aiming(figure, target, attack))


def strike(table: Table, arming: Arming, target: Figure, *declared: str) -> bool:
    """Roll an attack. Returns whether it came to the dice."""
    figure, attack = arming.figure, arming.attack
    with table.citing(arming.attacks[0][1]):
        table.record(events.Attacked, figure.id, target.id, arming.weapon)
    for _, rule in arming.attacks[1:]:
        with table.citing(rule):
            dice = "" if attack.has_unknown_dice else f": {', '.join(attack.parts())}"
            table.say(figure, f"With {ql.words(rule.rpartition('.')[2])}{dice}.")
    table.announce(moment := Attacking(figure, target, arming.weapon, [*attack.tags, *declared]))
    if CANCELLED in moment.tags:
        return False
    reacting = REACTION in moment.tags
    rolled, bought = (0, []) if reacting else _roll(table, figure, attack)
    hits = attack.hits + rolled + sum(bolt.hits for bolt in bought)
    reckoning = table.reckon(figure, "hits", *moment.tags, base=hits, other=target)
    if reacting:
        penalties = (change for change in reckoning.modifiers if change.amount < 0)
        reckoning = ql.apply_modifiers(hits, penalties)
    hits = max(explained(table, figure, reckoning), 0)
    if not reacting:
        table.lose(figure, "focused")
    wounds = _defend(table, target, hits, sum(bolt.pierce for bolt in bought))
    table.say(figure, f"Hits: {hits}. Wounds: {wounds}.", "ss.attack")
    _hurt(table, arming, target, wounds, bought)
    return True


def _hurt(table: Table, arming: Arming, target: Figure, wounds: int, bought: list[Bolt]) -> None:
    figure = arming.figure
    with table.citing("ss.attack"):
        life.wound(table, target, wounds, figure, cause=arming.weapon)
    for effect in [Bolt(inflicts=word) for word in arming.attack.inflicts] + bought:
        lands = effect.inflicts and wounds and table.in_play(target)
        if lands and not (effect.save and conditions.saves(table, target)):
            conditions.inflict(table, target, effect.inflicts, figure)
        if effect.gains:
            conditions.inflict(table, figure, effect.gains)


def waste_the_dice(table: Table) -> None:
    """Players roll before they learn that an attack is cancelled, so their counts are no error."""
    for symbol in RED.nouns:
        table.action.pass_over([symbol])


def _dice(table: Table, figure: Figure, die: ql.Die, usual: int) -> Handful:
    return handful(table, die, *table.reckon(figure, die.name, base=usual))


def _count_unknown_dice(table: Table, figure: Figure, attack: Attack) -> int:
    for die in (RED, BLUE):
        explained(table, figure, table.reckon(figure, die.name, base=0))
    explained(table, figure, ql.changed_pool(table, figure, "attack", ql.Reckoning(0)))
    besides = f", besides {attack.hits} automatic" if attack.hits else ""
    text = f"How many hits does {figure} score{besides}, with the card's own effects?"
    return ask_for_count(table, figure, "hit", text)


def _roll_stated_dice(table: Table, figure: Figure, pool: Sequence[Handful]) -> int:
    """Only the table knows what the bolts buy on its own card."""
    if uses_real_dice(table, figure):
        return roll_symbols(table, figure, "attack", pool, ["hit"], "any that bolts buy")["hit"]
    shown = roll_symbols(table, figure, "attack", pool, ["hit", "bolt"])
    if not shown["bolt"] or table.inputs.oracle:
        return shown["hit"]
    text = f"How many more hits does {figure} buy with {ql.counted(shown['bolt'], 'bolt')}?"
    return shown["hit"] + table.ask_number(figure, "bolts", text, 0, 99)


def _roll(table: Table, figure: Figure, attack: Attack) -> tuple[int, list[Bolt]]:
    pool = _dice(table, figure, RED, attack.red), _dice(table, figure, BLUE, attack.blue)
    with table.citing("ss.dice"):
        if attack.has_unknown_dice:
            return _count_unknown_dice(table, figure, attack), []
        if NAMED in attack.tags:
            return _roll_stated_dice(table, figure, pool), []
    with table.citing("ss.dice.faces"):
        wanted = ("hit", "bolt") if attack.bolts else ("hit",)
        shown = roll_symbols(table, figure, "attack", pool, wanted)
    if not attack.bolts:
        table.action.pass_over(["bolt"])
    with table.citing("ss.dice"):
        return shown["hit"], _buy(table, figure, list(attack.bolts), shown.get("bolt", 0))


def _buy(table: Table, figure: Figure, offered: list[Bolt], bolts: int) -> list[Bolt]:
    """Each effect is bought at most once. A hero chooses only if the bolts do not cover all."""
    bought = []
    while offered := [bolt for bolt in offered if bolt.cost <= bolts]:
        choice = offered[0]
        if figure.side == ql.HEROES and sum(bolt.cost for bolt in offered) > bolts:
            names = {str(bolt): bolt for bolt in offered}
            choice = names[table.choose(figure, "bolts", "What do the bolts buy?", list(names))]
        table.say(figure, f"{figure} spends bolts on {choice}.")
        bought.append(choice)
        offered.remove(choice)
        bolts -= choice.cost
    return bought


def _defend(table: Table, target: Figure, hits: int, pierce: int) -> int:
    if not hits:
        table.action.pass_over(["shield"])
        return 0
    armour = max(explained(table, target, table.reckon(target, "armour")) - pierce, 0)
    hits = max(hits - table.stat(target, "magic-shields") - armour, 0)
    dice = handful(table, BLUE, min(hits, table.stat(target, "defence")))
    with table.citing("ss.defence"):
        return max(hits - roll_symbols(table, target, "defence", [dice], ["shield"])["shield"], 0)


def react(table: Table, foe: Figure, leaver: Figure) -> None:
    attack = Attack(hits=1)
    if not table.objection(Aiming(foe, leaver, attack)):
        strike(table, Arming(foe, "", [(attack, "ss.area.reaction")]), leaver, REACTION)


IN_HAND = ql.one_of("weapon", cards.hands).optional("with")
DECLARED = ql.flag(DOMINATING)


@pack.verb("attack", "ss.attack", ql.ENEMY, IN_HAND, DECLARED, step="fight", order=-4)
def attack(
    table: Table, figure: Figure, target: Figure, weapon: str | None, declared: bool
) -> None:
    """Spend a Combat on an attack. With no positions, say if the side is dominating."""
    arming = arm(table, figure, weapon)
    must_aim(table, figure, target, arming.attack)
    if not strike(table, arming, target, DOMINATING if declared else ""):
        waste_the_dice(table)


def _arming_against(table: Table, figure: Figure, target: Figure, named: str) -> Arming:
    """If a result names no weapon, any in hand that could have done it will do."""
    if named:
        return arm(table, figure, named)
    for weapon in cards.hands(table, figure):
        if not table.objection(Using(figure, weapon)):
            arming = arm(table, figure, weapon)
            there, attack = table.place_of(target), arming.attack
            too_far = out_of_reach(table, figure, there, reach(table, figure, attack))
            if not too_far and not table.objection(Aiming(figure, target, attack)):
                return arming
    return arm(table, figure)


def _declare(table: Table, figure: Figure, targets: Sequence[Figure], weapon: str) -> None:
    for target in targets:
        must_aim(table, figure, target, _arming_against(table, figure, target, weapon).attack)
    table.commit()
    table.lose(figure, "focused")


def _land(table: Table, figure: Figure, target: Figure, wounds: int, weapon: str) -> None:
    arming = _arming_against(table, figure, target, weapon)
    table.announce(moment := Attacking(figure, target, arming.weapon, [ENTERED]))
    if CANCELLED not in moment.tags:
        _hurt(table, arming, target, wounds, [])


pack.use(ql.Results("fight", _declare, _land, cards.hands))
