"""Legendary Powers, the extra Talent of Soulrank VII, and the Werebeast."""

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Query, Refused, Table, inventory, life
from questlog.rules.northwind.components import BOX, OWN
from questlog.rules.northwind.pack import pack
from questlog.rules.sword_sorcery import api as ss
from questlog.rules.sword_sorcery.api import POWER

LEGENDARY, DORMANT, UPSIDE_DOWN = "legendary", ql.Own("dormant"), "upside-down"
EXTRA_TALENT = "_extra-talent"  # A marker, whose side is the Talent that Soulrank VII brought.
CURSE, BEAST = "curse-of-the-beast", "werebeast"


def _is_legendary(table: Table, name: str, kind: str) -> bool:
    card = ss.card_named(table, name)
    return card.kind == kind and LEGENDARY in card.tags


def legendary(table: Table, hero: Figure, kind: str) -> list[str]:
    return [item.name for item in table.items(hero) if _is_legendary(table, item.name, kind)]


def _all_talents(table: Table, _: Figure) -> list[str]:
    return [name for name, card in ss.stock(table).cards.items() if card.kind == ss.TALENT]


def _talents_open_to(table: Table, hero: Figure) -> list[str]:
    open_to = (n for n in _all_talents(table, hero) if not table.objection(ss.Receiving(hero, n)))
    return sorted(open_to, key=lambda name: not _is_legendary(table, name, ss.TALENT))


@pack.on(ql.Joined, "northwind.legendary.gain")
@pack.on(ss.RankChanged, "northwind.legendary.gain")
def become_legend(table: Table, hero: Figure, _: object) -> None:
    """The cards are chosen once. After that they only fall dormant and wake."""
    awake = table.counter(hero, ss.RANK) >= ss.TOP_RANK
    if awake and EXTRA_TALENT not in table.markers(hero):
        if not legendary(table, hero, POWER):
            powers = [name for name in ss.stock(table).cards if _is_legendary(table, name, POWER)]
            _choose(table, hero, "legendary-power", powers)
        with table.citing("northwind.talent.choice"):
            held = next(iter(legendary(table, hero, ss.TALENT)), "")
            talent = held or _choose(table, hero, ss.TALENT, _talents_open_to(table, hero))
            table.mark(hero, EXTRA_TALENT, talent)
    _wake_or_sleep(table, hero)


def _wake_or_sleep(table: Table, hero: Figure) -> None:
    state: ql.ItemState = ql.READY if table.counter(hero, ss.RANK) >= ss.TOP_RANK else DORMANT
    extra = table.markers(hero).get(EXTRA_TALENT, "")
    for name in legendary(table, hero, POWER) + legendary(table, hero, ss.TALENT) + [extra]:
        if item := table.item(hero, name):
            table.turn(hero, item, state)


@pack.modifier("gem-limit", "northwind.legendary.gain")
def room_for_a_legend(table: Table, hero: Figure, _: Query) -> Change | None:
    legend = table.counter(hero, ss.RANK) >= ss.TOP_RANK or EXTRA_TALENT in table.markers(hero)
    return Change("add", 1) if legend else None


def _choose(table: Table, hero: Figure, what: str, names: list[str]) -> str:
    text = f"Which {what.replace('-', ' ')} does {hero} gain? `{OWN}` leaves it to `gm deal`."
    if (name := table.choose(hero, what, text, [*names, OWN])) != OWN:
        _learn(table, hero, name)
    return name


def _learn(table: Table, hero: Figure, name: str) -> None:
    generic = _is_legendary(table, name, ss.TALENT) and not ss.card_named(table, name).styles
    with table.citing("northwind.talent.generic" if generic else table.rule):
        inventory.receive(table, hero, name)


@pack.on(ql.Received, "northwind.legendary.gain")
def dealt_by_the_gm(table: Table, hero: Figure, got: ql.Received) -> None:
    """A table's own cards take the places that were left for them."""
    is_awaited = table.markers(hero).get(EXTRA_TALENT) == OWN
    if is_awaited and ss.card_named(table, got.card).kind == ss.TALENT:
        table.mark(hero, EXTRA_TALENT, got.card)
    if ql.HERO in hero.tags:
        _wake_or_sleep(table, hero)


@pack.veto(ss.Using, "northwind.legendary.gain")
def dormant(table: Table, hero: Figure, using: ss.Using) -> str | None:
    asleep = table.item(hero, using.card, DORMANT)
    return f"{using.card} is dormant below Soulrank VII." if asleep else None


@pack.veto(ss.Using, "northwind.legendary.once")
def only_once(table: Table, hero: Figure, using: ss.Using) -> str | None:
    used = table.markers(hero).get(using.card) == UPSIDE_DOWN
    return f"{using.card} has been used in this quest." if used else None


@pack.on(ql.Used, "northwind.legendary.once")
def turn_upside_down(table: Table, hero: Figure, used: ql.Used) -> None:
    if _is_legendary(table, used.card, POWER):
        table.mark(hero, used.card, UPSIDE_DOWN)


@pack.on(ql.QuestBegun, "northwind.legendary.once")
def ready_again(table: Table, hero: Figure, _: ql.QuestBegun) -> None:
    for name in legendary(table, hero, POWER):
        table.mark(hero, name, ss.FACE_UP)


@pack.veto(ss.Cooling, "northwind.legendary.no-cooldown")
def never_flips(table: Table, hero: Figure, cooling: ss.Cooling) -> str | None:
    outside = _is_legendary(table, cooling.card, POWER)
    return f"{cooling.card} is Legendary, and has no cooldown." if outside else None


@pack.veto(ss.Receiving, "northwind.talent.choice")
def not_twice(table: Table, hero: Figure, offered: ss.Receiving) -> str | None:
    return f"{hero} has that Talent." if offered.card in _talents(table, hero) else None


def _talents(table: Table, hero: Figure) -> list[str]:
    return [item.name for item in table.items(hero, ss.TALENT)]


@pack.veto(ss.Receiving, "northwind.talent.style")
def shares_a_style(table: Table, hero: Figure, offered: ss.Receiving) -> str | None:
    card = ss.card_named(table, offered.card)
    own = ss.stock(table).heroes.get(hero.kind, ss.HeroLine({}))
    is_foreign = card.styles and own.styles and not set(card.styles) & set(own.styles)
    if card.kind == ss.TALENT and is_foreign:
        return f"{offered.card} is for {' or '.join(card.styles)}, which is not {hero}'s style."
    return None


@pack.veto(ss.Receiving, "northwind.talent.limit")
def one_at_most(table: Table, hero: Figure, offered: ss.Receiving) -> str | None:
    second = _is_legendary(table, offered.card, ss.TALENT) and legendary(table, hero, ss.TALENT)
    return f"{hero} has a Soulrank VII Talent already." if second else None


NEW_TALENT = ql.one_of("talent", _all_talents)


@pack.verb("retrain", "northwind.talent.choice", NEW_TALENT, step="trade", order=8)
def retrain(table: Table, hero: Figure, name: str) -> None:
    """On a Journey, swap the extra Talent of Soulrank VII for another."""
    if not (old := table.item(hero, table.markers(hero).get(EXTRA_TALENT, ""), ql.READY)):
        raise Refused("rule", f"{hero} has no extra Talent to swap.", table.rule)
    if name == old.name:
        raise Refused("rule", f"{hero} has that Talent.", table.rule)
    without = table.scratch()
    without.take(hero, old)
    if objection := without.objection(ss.Receiving(hero, name)):
        table.refuse(*objection)
    ss.part_with(table, hero, old)
    table.mark(hero, EXTRA_TALENT, name)
    _learn(table, hero, name)
    life.check_death(table, hero)


@pack.verb("transform", "northwind.werebeast.curse", step="act", having=CURSE, order=2)
def transform(table: Table, hero: Figure) -> None:
    """Spend an Action to become the Werebeast, once in a quest."""
    if "_transformed" in table.markers(hero):
        table.refuse(f"{hero} has changed once in this quest.", "northwind.werebeast.form")
    if any(table.has(other, BEAST) for other in ql.party(table)):
        table.refuse("There is one Werebeast at a time.", "northwind.werebeast.form")
    table.mark(hero, "_transformed", "yes")
    table.remind(hero, f"Swap {hero}'s figure for the gray Werebeast.")
    table.gain(hero, BEAST, value=table.book.traits[BEAST].numbers["lasts"])


@pack.on(ql.QuestBegun, "northwind.werebeast.curse")
def stirs_again(table: Table, hero: Figure, _: ql.QuestBegun) -> None:
    table.unmark(hero, "_transformed")


@pack.veto(ss.Using, "northwind.werebeast.form", having=BEAST)
def only_claws(table: Table, hero: Figure, _: ss.Using) -> str:
    return "The Werebeast uses no Items or Powers."


@pack.on(ss.Arming, "northwind.werebeast.form", having=BEAST, order=2)
def claws(table: Table, hero: Figure, arming: ss.Arming) -> None:
    arming.attacks.append((BOX(table).werebeast_attack, table.rule))


@pack.on(ss.TimePassed, "northwind.werebeast.form", having=BEAST)
def wane(table: Table, hero: Figure, _: ss.TimePassed) -> None:
    if (lasts := table.effect_value(hero, BEAST)) > 1:
        table.gain(hero, BEAST, value=lasts - 1)
    else:
        table.lose(hero, BEAST)
