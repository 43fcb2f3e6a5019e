"""The raised rooms: their events, the Smuggler's Base, and Shanty Town with its market."""

from collections.abc import Iterator, Sequence

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Healing, Query, Refused, Table, inventory, shop
from questlog.rules.sewer import whereabouts
from questlog.rules.sewer.pack import pack
from questlog.rules.sewer.water import FATIGUE, POOL, refresh
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

BASE, SHANTY, KABOB = "smugglers-base", "shanty-town", "rat-kabob"
SEARCHED, SHOPPED, SOLD_OUT = "_searched", "_shopped", "_sold-out-"
EVENTFUL = (BASE, "reservoir", "crumbling")


@pack.on(moments.Entering, "sewer.deck.raised-rooms")
def _room_events(table: Table, warrior: Figure, entering: moments.Entering) -> None:
    section, draft = entering.section, entering.draft
    tags = whq.tile_of(table, section).tags if whereabouts.in_sewers(table) else ()
    if SHANTY in tags:
        draft.number = 0
    for tag in (tag for tag in EVENTFUL if tag in tags):
        others = whereabouts.sections_of_the_others(table, warrior)
        again = table.option("room-event") == "every-entry" and section.id not in others
        draft.rule = f"sewer.room.{tag}-event"
        if again:
            draft.number = 1
        if draft.number:
            with table.citing(draft.rule):
                text = "Something stirs: an event follows when the warriors have moved."
                table.say(warrior, text)


def _must_be_quiet(table: Table) -> None:
    if table.figures(ql.MONSTERS):
        table.refuse("Not while there are monsters about.")


def _searches(table: Table, warrior: Figure) -> Iterator[Sequence[str]]:
    if whereabouts.inside(table, warrior, BASE):
        yield from ((item,) for item in whq.wares(table))


WARE = ql.one_of("item", lambda table, _: whq.wares(table))


@pack.verb(
    "search",
    "sewer.room.smugglers-base",
    WARE,
    WARE.optional(),
    step="toil",
    offers=_searches,
    order=8,
)
def search(table: Table, warrior: Figure, first: str, second: str | None) -> None:
    """Spend the turn looking for two items in the Smuggler's Base."""
    if not whereabouts.inside(table, warrior, BASE):
        table.refuse(f"{warrior} is not in the Smuggler's Base.")
    if table.effect(warrior, SEARCHED):
        table.refuse(f"{warrior} has had his two searches.")
    _must_be_quiet(table)
    table.gain(warrior, SEARCHED, ql.Until.QUEST_END)
    _look_for(table, warrior, first)
    wares = whq.wares(table)
    second = second or table.choose(warrior, "search", "And for what else?", wares)
    _look_for(table, warrior, second)


def _look_for(table: Table, warrior: Figure, item: str) -> None:
    sure = 6 if table.option("smuggler-six-finds") == "yes" else 7
    table.record(ql.events.Searched, warrior.id, item)
    with table.citing("sewer.base.stock"):
        found = whq.roll_for_stock(table, warrior, item, 1, sure)
    if found:
        inventory.find(table, warrior, item)


@pack.veto(moments.Unexpected, "sewer.room.shanty-town")
def _safe(table: Table, _: Figure, __: moments.Unexpected) -> str | None:
    if not all(whereabouts.inside(table, warrior, SHANTY) for warrior in whq.warriors(table)):
        return None
    within = whereabouts.occupants(table, whereabouts.room(table, SHANTY))
    all_within = all(warrior in within for warrior in whq.warriors(table))
    return "Nothing troubles Shanty Town." if all_within else None


@pack.on(ql.RoundEnded, "sewer.room.shanty-rest", order=-10)
def _rest(table: Table, warrior: Figure, _: ql.RoundEnded) -> None:
    tired = [w for w in whq.warriors(table) if table.counter(w, FATIGUE) < table.counter(w, POOL)]
    if warrior in tired and warrior in whereabouts.found_in(table, SHANTY, tired):
        refresh(table, warrior, table.counter(warrior, POOL))


def _banned(table: Table, *figures: Figure) -> str | None:
    there = whereabouts.found_in(table, SHANTY, list(dict.fromkeys(figures)))
    return "Shanty Town allows no magic and no healing." if there else None


pack.veto(moments.Casting, "sewer.room.shanty-ban")(
    lambda table, f, cast: _banned(table, f, cast.target)
)
pack.veto(Healing, "sewer.room.shanty-ban")(lambda table, f, cure: _banned(table, f, cure.patient))
pack.veto(moments.Using, "sewer.room.shanty-ban")(
    lambda table, f, use: _banned(table, f, use.patient) if use.item == "lime-powder" else None
)


@pack.verb("market", "sewer.market.order", by=ql.TABLE, step="enter", order=8)
def market(table: Table) -> None:
    """Each warrior in Shanty Town who has not yet done so may try to buy one thing."""
    keen = [w for w in whq.warriors(table) if whq.able(table, w) and not table.effect(w, SHOPPED)]
    if not table.permits(lambda: _must_be_in_town(table, keen)):
        return
    keen = whereabouts.found_in(table, SHANTY, keen)
    speed = {w.id: table.stat(w, "initiative") for w in keen if w.side == whq.WARRIORS}
    rolls = {w.id: table.total(w, "market") + speed[w.id] for w in keen}
    for warrior in sorted(keen, key=lambda w: (-rolls[w.id], -speed[w.id])):
        table.gain(warrior, SHOPPED, ql.Until.QUEST_END)
        _shop(table, warrior)


def _must_be_in_town(table: Table, keen: Sequence[Figure]) -> None:
    party_there = any(whereabouts.inside(table, warrior, SHANTY) for warrior in keen)
    if not party_there or not whereabouts.found_in(table, SHANTY, keen):
        raise Refused("rule", "Nobody in Shanty Town has a purchase left to try.", table.rule)


def _shop(table: Table, warrior: Figure) -> None:
    purse = table.counter(warrior, ql.GOLD)
    stocked = shop.priced(table, SHANTY)
    left = (item for item in stocked if SOLD_OUT + item not in table.markers(ql.QUEST))
    wares = [item for item in left if shop.price(table, warrior, item) <= purse]
    prices = ", ".join(f"{item} {shop.price(table, warrior, item)}" for item in wares)
    text = f"What does {warrior} ask for? ({prices})"
    item = table.choose(warrior, "purchase", text, [*wares, "nothing"])
    if item == "nothing":
        return
    with table.citing("sewer.base.stock"):
        found = whq.roll_for_stock(table, warrior, item, 1)
    if not found:
        with table.citing("sewer.market.out-of-stock"):
            table.mark(ql.QUEST, SOLD_OUT + item, "yes")
        return
    with table.citing(table.book.traits[item].rule):
        price, count = shop.price(table, warrior, item), 1
        if item == KABOB:
            most = min(table.total(warrior, "kabobs"), purse // max(price, 1))
            counts = [str(n) for n in range(max(most, 1), 0, -1)]
            count = int(table.choose(warrior, "kabobs", "How many does he buy?", counts))
        for _ in range(count):
            shop.purchase(table, warrior, item, price)


@pack.veto(moments.Using, "sewer.item.rat-kabob-eat")
def _cannot_face_it(table: Table, _: Figure, using: moments.Using) -> str | None:
    queasy = using.item == KABOB and table.effect(using.patient, "queasy")
    return f"{using.patient} cannot face a kabob this turn." if queasy else None


@pack.on(moments.Using, "sewer.item.rat-kabob-eat")
def _try_a_bite(table: Table, _: Figure, using: moments.Using) -> None:
    if using.item == KABOB and not whq.passes(table, using.patient, "willpower"):
        using.draft.settled = True
        table.gain(using.patient, "queasy")


@pack.veto(moments.Using, "sewer.item.lime-powder")
def _nothing_to_cure(table: Table, _: Figure, using: moments.Using) -> str | None:
    wasted = using.item == "lime-powder" and not table.effect(using.patient, "glop-foot")
    return f"{using.patient} has no Glop-foot." if wasted else None


@pack.on(moments.Using, "sewer.item.lime-powder")
def _cure(table: Table, _: Figure, using: moments.Using) -> None:
    if using.item == "lime-powder":
        table.lose(using.patient, "glop-foot")


@pack.modifier("ambush-roll", "sewer.item.rag-garments")
def _blends_in(table: Table, _: Figure, query: Query) -> Change | None:
    ragged = query.other and table.has(query.other, "rag-garments")
    return Change("add", -1) if ragged else None


@pack.modifier("strength", "sewer.item.sewer-pipe", when="sewer-pipe")
def _length_of_pipe(table: Table, _: Figure, __: Query) -> Change:
    return Change("set" if table.option("pipe-weapon-strength") == "replaces" else "add", 1)
