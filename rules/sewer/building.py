"""The mixed deck, whose backs are seen before its faces, and tunnels that run on by themselves."""

from collections.abc import Sequence
from math import comb

from attrs import evolve

from questlog.authoring import QUEST, Feature, Figure, Table, square, xy
from questlog.rules.sewer.components import BOX, SEWER, TUNNEL
from questlog.rules.sewer.pack import pack
from questlog.rules.sewer.whereabouts import in_sewers, is_tunnel
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

# Slots whose backs nobody has seen yet. Once seen, each is a SEWER slot or a standard one.
UNSEEN = {"unseen-upper": whq.deck.UPPER, "unseen-lower": whq.deck.LOWER}
SEWER_CARDS, SHUFFLED_WITH_OBJECTIVE = 11, 8
CHAINING, EXTRA = "_chaining", "extra-doorway"
FITTINGS = {"~": "water", "=": "bridge", "G": "gate", "L": "ladder"}


@pack.on(moments.Dealing, "sewer.deck.mix", where=in_sewers)
def _mix(table: Table, _: Figure, dealing: moments.Dealing) -> None:
    dealing.draft.settled = True
    tunnels = whq.deck.copies(BOX(table).sewer.sections, TUNNEL)
    rooms = whq.deck.copies(BOX(table).sewer.sections, "room", "corridor")
    table.decks.fill(SEWER, tunnels)
    table.decks.fill(whq.deck.CARDS, rooms)
    cards = min(SEWER_CARDS, len(tunnels)) + len(rooms) + 1
    lower = SHUFFLED_WITH_OBJECTIVE
    if table.option("objective-depth") == "eight-plus-objective":
        lower += 1
    with table.citing("sewer.deck.objective"):
        upper = ["unseen-upper"] * (cards - lower)
        table.decks.arrange(whq.deck.DECK, upper + ["unseen-lower"] * (cards - len(upper)))
    _show_back(table, whq.deck.DECK)


def _backs_to_come(table: Table, slots: Sequence[str]) -> int:
    """How many of the deck's sewer cards have not yet shown their backs."""
    tunnels = len(whq.deck.copies(BOX(table).sewer.sections, TUNNEL))
    turned_up = tunnels - len(table.state.pools.get(SEWER, ()))
    return max(0, min(SEWER_CARDS, tunnels) - turned_up - slots.count(SEWER))


def _orders(table: Table, upper: int = 0, lower: int = 0, standard: int = 0, sewer: int = 0) -> int:
    """How many orders of the deck fit what has been seen, with these changes to the counts.

    The counts are of unseen upper and lower slots, of lower slots known to have a standard back,
    and of sewer backs yet to be seen. Weighing each outcome so deals exactly as a shuffle would.
    """
    slots = whq.deck.slots(table)
    lower += slots.count("unseen-lower")
    unseen = upper + slots.count("unseen-upper") + lower
    if (sewer := sewer + _backs_to_come(table, slots)) < 0:
        return 0
    if table.counter(QUEST, whq.deck.SEEN):
        return comb(unseen, sewer)
    standard += slots.count(whq.deck.LOWER)
    return standard * comb(unseen, sewer) + lower * comb(max(unseen - 1, 0), sewer)


def _show_back(table: Table, pile: str) -> None:
    top, *rest = table.state.piles[pile]
    if top not in UNSEEN:
        return
    if UNSEEN[top] == whq.deck.LOWER:
        sewer, standard = _orders(table, lower=-1, sewer=-1), _orders(table, lower=-1, standard=1)
    else:
        sewer, standard = _orders(table, upper=-1, sewer=-1), _orders(table, upper=-1)
    with table.citing("sewer.deck.tiles"):
        back = whq.deck.weighted(table, "card-back", {SEWER: sewer, "standard": standard})
        table.decks.arrange(pile, [SEWER if back == SEWER else UNSEEN[top], *rest])


@pack.on(moments.Stacked, "sewer.deck.tiles")
def _new_top_card(table: Table, _: Figure, stacked: moments.Stacked) -> None:
    _show_back(table, stacked.pile)


@pack.on(moments.Revealing, "sewer.deck.objective", where=in_sewers)
def _objective_odds(table: Table, _: Figure, revealing: moments.Revealing) -> None:
    elsewhere = _orders(table, standard=-1)
    revealing.odds[:] = _orders(table) - elsewhere, elsewhere


@pack.on(moments.Laid, "sewer.deck.tiles", where=in_sewers)
def _fit_out(table: Table, _: Figure, laid: moments.Laid) -> None:
    section = laid.section
    is_in_doubt = section.label not in whq.deck.tiles(table) and not whq.from_the_book(table)
    if is_in_doubt and table.confirm(QUEST, TUNNEL, "Is it a tunnel?"):
        table.features.put(evolve(section, details={**section.details, TUNNEL: "yes"}))
    marks = list(whq.Footprint.of(section).marked(whq.tile_of(table, section)))
    for symbol, kind in FITTINGS.items():
        places = tuple(place for place, mark in marks if mark == symbol)
        if places and whq.on_squares(table):
            state = "closed" if kind in ("gate", "ladder") else ""
            fitting = Feature(f"{kind}-{places[0]}", kind, kind, places, state)
            table.features.put(evolve(fitting, blocks="move") if kind == "gate" else fitting)


@pack.on(moments.Laid, "sewer.explore.extra-door", order=10)
def _extra_door(table: Table, _: Figure, laid: moments.Laid) -> None:
    section = table.state.features[laid.section.id]
    if not is_tunnel(table, section) or whq.from_the_book(table):
        return
    if "intersection" in whq.tile_of(table, section).tags:
        with table.citing("sewer.explore.intersection"):
            table.say(None, "An intersection has no wall for another doorway.")
    elif table.total(None, "extra-door") == 1 and (walls := whq.spare_walls(table, section)):
        whq.add_exit(table, section, table.pick(None, "wall", walls), EXTRA)


def _sewer_card_behind(table: Table, door: Feature) -> bool:
    top = table.state.piles[door.id][0]
    known = whq.deck.tiles(table).get(top.removeprefix(whq.deck.KNOWN))
    return top == SEWER or (known is not None and known.kind == TUNNEL)


@pack.on(moments.Divided, "sewer.explore.tunnel-exit", where=in_sewers)
def _run_on(table: Table, _: Figure, divided: moments.Divided) -> None:
    section = table.state.features[divided.section.id]
    onward, tunnel = whq.exits(table, section), is_tunnel(table, section)
    if tunnel and len(onward) > 1:
        with table.citing("sewer.explore.divide"):
            shares = " and ".join(str(table.decks.size(door.id)) for door in onward)
            table.say(None, f"The deck is divided clockwise, into piles of {shares}.")
    for door in onward:
        _show_back(table, door.id)
    if not tunnel:
        return
    chained = CHAINING in table.markers(QUEST)
    for door in onward:
        if not _sewer_card_behind(table, door):
            with table.citing("sewer.explore.room-exit"):
                table.say(None, f"A card with a standard back lies behind the {door}.")
        elif door.details["sort"] != EXTRA and not chained:
            if table.option("tunnel-chain") == "one-tile":
                table.mark(QUEST, CHAINING, "yes")
            if beyond := whq.open_door(table, door):
                _widen(table, table.state.features[door.id], section, beyond)
            table.unmark(QUEST, CHAINING)


def _widen(table: Table, door: Feature, near: Feature, far: Feature) -> None:
    """Two tunnels meet along their whole width, with no doorway."""
    places: list[str] = []
    floor = whq.squares(table, near) if whq.on_squares(table) else []
    for place in floor:
        beyond = square(*whq.step(xy(place), door.details["facing"]))
        if beyond in whq.squares(table, far):
            places += place, beyond
    table.features.put(evolve(door, label="open-tunnel-end", places=tuple(places)))


@pack.on(moments.Entering, "sewer.tunnel.no-event")
def _quiet_tunnels(table: Table, warrior: Figure, entering: moments.Entering) -> None:
    section = entering.section
    if not in_sewers(table) or whq.visited(table, section) or not is_tunnel(table, section):
        return
    entering.draft.number = 1 if whq.quest_says(table, "tunnel-events") else 0
    entering.draft.rule = table.rule
    if not entering.draft.number:
        table.say(warrior, "Nothing waits in the tunnel.")
