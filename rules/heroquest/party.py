"""What a HeroQuest hero has in a party file."""

from attrs import evolve, frozen

from questlog.engine.notation import slug
from questlog.engine.table import Table
from questlog.engine.tabletop.moments import Joined
from questlog.engine.tabletop.roster import Enrolment, Form
from questlog.events.errors import Refused
from questlog.events.parts import HEROES, MOVEMENT, READY, SPENT, STOWED, Figure
from questlog.rules.heroquest import gear, spells
from questlog.rules.heroquest.box import BOX, figure_rule, pack
from questlog.rules.heroquest.edition import edition
from questlog.rules.heroquest.moments import Dying
from questlog.rules.heroquest.quest import follow_waiting_quest


@frozen
class Sheet:
    """`spells` names sets or single spells. `keepsakes` are things known by name alone.

    With no `gear`, a hero has the weapon that the edition gives, if any.
    """

    gold: int = 0
    wounds: int = 0
    mind_lost: int = 0
    gear: tuple[str, ...] | None = None
    stowed: tuple[str, ...] = ()
    keepsakes: tuple[str, ...] = ()
    spells: tuple[str, ...] | None = None
    spent: tuple[str, ...] = ()


def join(table: Table, form: Enrolment, sheet: Sheet) -> None:
    kind = form.known("class", "class", form.figure.kind, BOX(table).heroes)
    if kind not in BOX(table).heroes:
        return
    line, rule = BOX(table).heroes[kind], figure_rule(table, "hero", kind)
    tags = (*form.figure.tags, *line.tags)
    with table.citing(rule):
        hero = table.place(
            evolve(form.figure, kind=kind, side=HEROES, rule=rule, profile=line.profile, tags=tags)
        )
        for key, counter, lost in (
            ("wounds", "body", sheet.wounds),
            ("mind_lost", "mind", sheet.mind_lost),
        ):
            # Too many wounds are judged by `must_be_alive`, once the whole hero is known.
            if lost < 0 or (lost >= line.profile[counter] and counter == "mind"):
                form.problem(key, f"a {kind} has {line.profile[counter]} {counter}.")
            # In two steps, so that a hero with none left still has the counter.
            table.set_counter(hero, counter, line.profile[counter])
            table.add(hero, counter, -lost)
        if sheet.gold < 0:
            form.problem("gold", "gold cannot be below 0.")
        table.set_counter(hero, "gold", sheet.gold)
    _pack_bags(table, form, hero, sheet)
    _learn(table, form, hero, sheet)


@pack.on(Joined, "hq.death")
def must_be_alive(table: Table, hero: Figure, _: Joined) -> None:
    body, left = hero.profile["body"], table.counter(hero, "body")
    if left <= 0 and not table.objection(Dying(hero)):
        reason = f"{hero} has {body} Body, so wounds = {body - left} is a dead hero."
        raise Refused("rule", f"{reason} Give at most {body - 1}.", table.rule)


def _usual_gear(table: Table, hero: Figure) -> list[str]:
    return [weapon] if (weapon := edition(table).weapons.get(hero.kind)) else []


def _pack_bags(table: Table, form: Enrolment, hero: Figure, sheet: Sheet) -> None:
    things = [name for name, t in table.book.traits.items() if t.kind not in ("effect", "spell")]
    follow_waiting_quest(table)
    for word in _usual_gear(table, hero) if sheet.gear is None else sheet.gear:
        gear.receive(table, hero, form.known("gear", "item", word, things))
    for word in sheet.stowed:
        table.give(hero, form.known("stowed", "item", word, things), STOWED)
    for word in sheet.keepsakes:
        table.give(hero, slug(word))


def _learn(table: Table, form: Enrolment, hero: Figure, sheet: Sheet) -> None:
    sets = spells.sets(table)
    valid = [*sets, *spells.spells(table)]
    named = [form.known("spells", "spell", word, valid) for word in sheet.spells or ()]
    names = [s for name in named for s in (spells.spells(table, name) if name in sets else [name])]
    spells.learn(table, hero, spells.usual_spells(table, hero) if sheet.spells is None else names)
    held = [card.name for card in table.items(hero, "spell")]
    for word in sheet.spent:
        if card := table.item(hero, form.known("spent", "spell held called", word, held)):
            table.turn(hero, card, SPENT)


def write(table: Table, hero: Figure) -> Sheet:
    things = [item for item in table.items(hero) if item.kind != "spell"]
    known = [item for item in things if item.name in table.book.traits]
    names = [card.name for card in table.items(hero, "spell")]
    whole = [s for s in spells.sets(table) if set(spells.spells(table, s)) <= set(names)]
    singles = [name for name in names if not set(table.tags(name)[:1]) & set(whole)]
    ready = tuple(item.name for item in known if item.state == READY)
    return Sheet(
        gold=table.counter(hero, "gold"),
        wounds=hero.profile["body"] - table.counter(hero, "body"),
        mind_lost=hero.profile["mind"] - table.counter(hero, "mind"),
        gear=ready if ready or _usual_gear(table, hero) else None,
        stowed=tuple(item.name for item in known if item.state != READY),
        keepsakes=tuple(item.name for item in things if item not in known),
        spells=(*whole, *singles) if names or BOX(table).heroes[hero.kind].spell_sets else None,
        spent=tuple(card.name for card in table.items(hero, "spell", SPENT)),
    )


pack.use(
    Form(Sheet, join, write, lambda table, hero, name: name in ("body", "mind", "gold", MOVEMENT))
)
