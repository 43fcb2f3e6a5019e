"""The expansion's cards in the old decks, and the Fate, Omen and Soul Weapon decks."""

from questlog import authoring as ql
from questlog.authoring import Figure, Refused, Table, inventory, life
from questlog.rules.northwind.components import BOX, FATE, OMEN, OWN, SOUL_WEAPON, Remedy
from questlog.rules.northwind.pack import act_two, pack, special
from questlog.rules.sword_sorcery import api as ss

OMEN_FRONT, _OMEN_MET = "omen-condition", "_omen-met"


@pack.on(ss.Shuffling, "northwind.setup.act-two")
def mix_in(table: Table, _: Figure, decks: ss.Shuffling) -> None:
    if act_two(table) or table.option("northwind-cards-in-act-one") == "yes":
        rule = table.rule if act_two(table) else "northwind.setup.act-one"
        table.say(None, "The Northwind cards are shuffled into the decks.", rule)
        decks.sets.append(BOX(table).expansion)


DECK = ql.one_of("deck", (FATE, OMEN, SOUL_WEAPON))


@pack.verb("draw", "northwind.setup.side-decks", DECK, listed=False)
def draw(table: Table, hero: Figure, deck: str) -> None:
    """Draw from a side deck. Only `gm allow` permits it, since the story must call for it."""
    name = "stamina-test" if deck == FATE else deck
    reason = f"The {deck} deck is drawn from only when the story says so."
    table.refuse(reason, allowed=[f"gm grant {hero.id} {name}"])
    ss.inflict(table, hero, name)


def gather_fate(table: Table) -> None:
    """Make the Fate deck whole. No order is stored, so that is also its shuffle."""
    cards = BOX(table).fate_cards
    with table.citing("northwind.fate.deck"):
        if missing := [card for card in cards if card not in table.state.pools.get(FATE, ())]:
            table.decks.shuffle_in(FATE, missing)


def _consult_fate(table: Table, figure: Figure) -> str:
    if not table.decks.size(FATE):
        gather_fate(table)
    card = table.draw(figure, FATE)
    with table.citing("northwind.fate.reshuffle"):
        table.decks.shuffle_in(FATE, [card])
    return card


@special("stamina-test")
def try_stamina(table: Table, figure: Figure, _: ss.Afflicted) -> None:
    stamina = BOX(table).fate_cards.get(_consult_fate(table, figure), 0)
    target = table.counter(ql.QUEST, ss.STAMINA_TARGET) or BOX(table).northwind.stamina_target
    result = "passes" if stamina >= target else "fails"
    table.say(figure, f"Stamina {stamina} against {target}: {figure} {result}.")
    if stamina < target:
        suffer(table, figure, "stamina-test")


@special("gust")
def gust(table: Table, figure: Figure, _: ss.Afflicted) -> None:
    direction, here = _consult_fate(table, figure), table.place_of(figure)
    if not here or direction not in ql.DIRECTIONS:  # The GM may add cards by name.
        table.remind(figure, f"{figure} is blown one area {direction}, if the way is open.")
    elif (there := ql.beyond(here, direction)) in ss.board(table).open_links[here]:
        ss.push(table, figure, there)


def suffer(table: Table, figure: Figure, cause: str) -> None:
    """Suffer 1 HP."""
    with table.citing("northwind.base.hp"):
        life.wound(table, figure, 1, cause=cause)


def relieve(
    table: Table, hero: Figure, remedy: Remedy, cause: str, by: Figure | None = None
) -> None:
    life.heal(table, hero, remedy.heals, by=by, cause=cause)
    if remedy.cures >= len(ss.body_conditions(table, hero)):
        ss.cure(table, hero)
    for _ in range(remedy.cures):
        ss.cure_one(table, hero)


@special(OMEN, "own-omen")
def assign_omen(table: Table, hero: Figure, given: ss.Afflicted) -> None:
    """Only the front is drawn now. Nobody can learn the back: there is none until it flips."""
    if ql.HERO not in hero.tags or OMEN in table.markers(hero):
        table.say(hero, f"{hero} draws no Omen.")
        return
    fronts = [omen.when for omen in BOX(table).omen_cards.values()] if given.name == OMEN else [OWN]
    show_omen(table, hero, table.pick(hero, OMEN, fronts))


def show_omen(table: Table, hero: Figure, front: str) -> None:
    table.mark(hero, OMEN, "question")
    table.mark(hero, OMEN_FRONT, front)


def _meet(table: Table, hero: Figure, condition: str) -> None:
    if table.markers(hero).get(OMEN_FRONT) == condition:
        table.set_counter(hero, _OMEN_MET, 1)


@pack.on(ql.Died, "northwind.omen.resolve")
def omen_of_the_kill(table: Table, figure: Figure, death: ql.Died) -> None:
    if death.by and figure.side == ql.MONSTERS:
        _meet(table, death.by, "kill")


@pack.on(ql.Wounded, "northwind.omen.resolve")
def omen_of_the_wound(table: Table, figure: Figure, _: ql.Wounded) -> None:
    _meet(table, figure, "wound")


def _fated(table: Table) -> Figure | None:
    return next((hero for hero in ql.party(table) if table.counter(hero, _OMEN_MET)), None)


@pack.step("omen", "northwind.omen.resolve", _fated)
@pack.verb("omen", "northwind.omen.resolve", ql.FIGURE, by=ql.GM)
def resolve_omen(table: Table, hero: Figure) -> None:
    """Flip a hero's Omen, whose condition has been met."""
    if not (front := table.markers(hero).get(OMEN_FRONT)) and not table.counter(hero, _OMEN_MET):
        raise Refused("rule", f"{hero} has no Omen.", table.rule)
    table.set_counter(hero, _OMEN_MET, 0)
    table.mark(hero, OMEN, "skull")
    cards = BOX(table).omen_cards
    if backs := [name for name, omen in cards.items() if omen.when == front]:
        name = table.pick(hero, "omen-back", backs)
        table.tell(hero, f"The Omen is {name.replace('-', ' ')}.")
        relieve(table, hero, cards[name], name)
        for word in cards[name].inflicts:
            ss.inflict(table, hero, word)
    else:
        table.remind(hero, "Turn the Omen over, and enter what it does.")
    table.unmark(hero, OMEN)
    table.unmark(hero, OMEN_FRONT)


def unclaimed(table: Table, names: list[str]) -> list[str]:
    """The cards that nobody holds and that lie nowhere."""
    owners = table.state.items
    return [name for name in names if not any(table.item(owner, name) for owner in owners)]


@special(SOUL_WEAPON)
def draw_soul_weapon(table: Table, hero: Figure, _: ss.Afflicted) -> None:
    deck = unclaimed(table, list(BOX(table).soul_weapon_cards))
    if ql.HERO not in hero.tags or not deck:
        table.say(hero, f"There is no Soul Weapon for {hero}.")
        return
    table.tell(hero, f"{hero} draws a Soul Weapon.")
    inventory.find(table, hero, table.pick(hero, SOUL_WEAPON, deck))


@pack.on(ql.QuestBegun, "northwind.soul-weapon.standalone", order=1)
def starting_soul_weapon(table: Table, hero: Figure, _: ql.QuestBegun) -> None:
    armed = any(table.item(hero, name) for name in BOX(table).soul_weapon_cards)
    if ss.STANDALONE in table.markers(ql.QUEST) and not armed:
        draw_soul_weapon(table, hero, ss.Afflicted(hero, SOUL_WEAPON, 1, None))


pack.use(
    ql.Marker(OMEN, "northwind.omen.assign", lambda table: ("question", "skull")),
    ql.Marker(OMEN_FRONT, "northwind.omen.resolve"),
)
