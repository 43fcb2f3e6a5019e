"""Using powers and items, and cooldowns."""

from collections.abc import Iterator

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Figure, Refused, Table, inventory, life
from questlog.rules.sword_sorcery import activities, cards, combat, conditions, gear
from questlog.rules.sword_sorcery.components import ITEM, POWER, WEAPON, Card, rule_or_own, stock
from questlog.rules.sword_sorcery.moments import Aiming, Arming, Cooling, Using
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.terms import NAMED, WOUNDS

COOLING = "cooldown-"  # With a number, the side of a power that is face down.
ATTACKS = ("weapon-attack", "attack", "blast")


def cooldown(table: Table, hero: Figure, name: str) -> int:
    number = table.markers(hero).get(name, "").removeprefix(COOLING)
    return int(number) if number.isdecimal() else 0


def set_cooldown(table: Table, hero: Figure, name: str, rounds: int) -> None:
    with table.citing("ss.cooldown"):
        if not table.prevented(Cooling(hero, name)):
            table.mark(hero, name, f"{COOLING}{rounds}" if rounds else cards.FACE_UP)


def cool_down(table: Table, hero: Figure, by: int = 1) -> None:
    for name in table.markers(hero):
        if rounds := cooldown(table, hero, name):
            set_cooldown(table, hero, name, max(rounds - by, 0))


def refresh(table: Table, hero: Figure) -> None:
    for item in table.items(hero, ITEM, ql.SPENT):
        table.turn(hero, item, ql.READY)


def _usable(table: Table, hero: Figure) -> list[str]:
    held = ((item.name, cards.card_named(table, item.name)) for item in table.items(hero))
    playable = cards.playable_cards(table)
    usable = (name for name, c in held if c.use or (NAMED in c.tags and c.kind != WEAPON))
    return [name for name in usable if name in playable]


def _offers(table: Table, hero: Figure) -> Iterator[list[str]]:
    for name in dict.fromkeys(_usable(table, hero)):
        use = cards.card_named(table, name).use
        if use in ATTACKS:
            yield from ([name, foe.id] for foe in table.enemies(hero))
        elif use == "heal":
            yield from ([name, friend.id] for friend in table.figures(ql.HEROES))
        else:
            yield [name]


def _armed(table: Table, hero: Figure, name: str, card: Card) -> Arming:
    if card.use != "weapon-attack":
        return Arming(hero, name, [(card, table.rule)])
    arming = combat.arm(table, hero)
    plain = arming.attack
    better = evolve(plain, hits=plain.hits + card.hits, inflicts=plain.inflicts + card.inflicts)
    return Arming(hero, arming.weapon, [*arming.attacks, (better, table.rule)])


CARD = ql.one_of("card", _usable)
TARGET = ql.FIGURE.optional()


@pack.verb(
    "use", "ss.cooldown", CARD, TARGET, combat.DECLARED, step="use", offers=_offers, order=-3
)
def use(table: Table, hero: Figure, name: str, target: Figure | None, declared: bool) -> None:
    """Use a power or an item. One of your own from `gm deal` is an attack if aimed at a foe."""
    card = cards.card_named(table, name)
    table.check(Using(hero, name))
    if rounds := cooldown(table, hero, name):
        wait = ql.counted(rounds, "more Time Phase")
        table.refuse(f"{ql.words(name).capitalize()} is face down for {wait}.")
    item = inventory.held(table, hero, name, ql.READY)
    hostile = card.use in ATTACKS or (not card.use and target and target.side != hero.side)
    with table.citing(rule_or_own(table, card.rule)):
        arming, target = _armed(table, hero, name, card), target or hero
        if hostile and target == hero:
            raise Refused("malformed", f"Say whom {ql.words(name)} is aimed at.", table.rule)
        if hostile:
            combat.must_aim(table, hero, target, arming.attack)
        elif card.use == "heal":
            _must_need_healing(table, hero, target, card)
        activities.perform(table, hero, card.activity)
        with inventory.using(table, hero, name, target):
            if card.cooldown:
                set_cooldown(table, hero, name, card.cooldown)
            elif "consumed" in card.tags:
                gear.part_with(table, hero, item)
            elif card.kind == ITEM:
                table.turn(hero, item, ql.SPENT)
        if hostile:
            _assail(table, arming, target, card, declared)
        else:
            _aid(table, hero, target, name, card)


def _must_need_healing(table: Table, hero: Figure, target: Figure, card: Card) -> None:
    if target.side != hero.side:
        raise Refused("rule", f"{target} is not on {hero}'s side.", table.rule)
    combat.must_be_in_range(table, hero, target, card)
    if not _remedies(table, target, card):
        table.refuse(f"{target} has nothing that this would mend.")


def _remedies(table: Table, target: Figure, card: Card) -> list[str]:
    remedies = [WOUNDS] if life.missing(table, target) else []
    if "cures" in card.tags:
        remedies += conditions.body_conditions(table, target)
    return remedies


def _assail(table: Table, arming: Arming, target: Figure, card: Card, declared: bool) -> None:
    hero, targets = arming.figure, [target]
    if card.use == "blast":
        others = [foe for foe in table.enemies(hero) if foe != target]
        targets += table.space.who(ql.SAME_AREA, target, others)
    rolled = False
    for each in ql.each_target(table, hero, targets):
        if table.in_play(each) and not table.prevented(Aiming(hero, each, arming.attack)):
            rolled |= combat.strike(table, arming, each, combat.DOMINATING if declared else "")
    if not rolled:
        combat.waste_the_dice(table)


def _aid(table: Table, hero: Figure, target: Figure, name: str, card: Card) -> None:
    if card.use == "heal" and (remedies := _remedies(table, target, card)):
        mended = table.choose(hero, "mend", f"What is mended for {target}?", remedies)
        if mended == WOUNDS:
            life.heal(table, target, card.heals, by=hero, cause=name)
        else:
            conditions.cure(table, target, mended)
    if card.grants:
        conditions.inflict(table, target if card.use == "heal" else hero, card.grants, hero)


def _powers_held(table: Table, _: object) -> list[str]:
    return [item.name for figure in table.figures() for item in table.items(figure, POWER)]


HELD = ql.any_name("POWER", _powers_held)


@pack.verb("cooldown", "ss.cooldown", ql.FIGURE, HELD, ql.whole_number("N", 0, 9), by=ql.GM)
def gm_cooldown(table: Table, hero: Figure, name: str, rounds: int) -> None:
    """Delay a power, or with 0 refresh it, as a card's effect would."""
    if inventory.held(table, hero, name).kind == POWER:
        set_cooldown(table, hero, name, rounds)
    else:
        table.say(hero, f"{name} is not a power, so nothing happens.")


def _sides(table: Table) -> list[str]:
    longest = max(card.cooldown for card in stock(table).cards.values())
    return [cards.FACE_UP, *(f"{COOLING}{rounds}" for rounds in range(1, longest + 1))]


pack.use(ql.Marker("", "ss.cooldown", _sides))
