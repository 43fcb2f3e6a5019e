"""The mixed deck, whose backs are seen before its faces, and tunnels that run on by themselves."""

from math import comb

from attrs import evolve

from questlog.engine.table import Table
from questlog.events.parts import QUEST, Feature, Figure
from questlog.projections.geometry.grid import square, xy
from questlog.rules.sewer.common import BOX, SEWER, TUNNEL, in_sewers, is_tunnel, pack
from questlog.rules.warhammer_quest import deck
from questlog.rules.warhammer_quest.campaign import SPECIAL
from questlog.rules.warhammer_quest.exploration import (
    add_exit,
    exits,
    open_door,
    spare_walls,
    tile_of,
)
from questlog.rules.warhammer_quest.geometry import on_squares, squares, visited
from questlog.rules.warhammer_quest.moments import (
    Dealing,
    Divided,
    Entering,
    Laid,
    Revealing,
    Stacked,
)
from questlog.rules.warhammer_quest.tiles import Footprint, step

# Slots whose backs nobody has seen yet. Once seen, each is a SEWER slot or a standard one.
UNSEEN = {"unseen-upper": deck.UPPER, "unseen-lower": deck.LOWER}
SEWER_CARDS, SHUFFLED_WITH_OBJECTIVE = 11, 8
BACKS_LEFT, CHAINING, EXTRA = "_sewer-backs", "_chaining", "extra-doorway"
FITTINGS = {"~": "water", "=": "bridge", "G": "gate", "L": "ladder"}


@pack.on(Dealing, "sewer.deck.mix")
def _mix(table: Table, _: Figure, dealing: Dealing) -> None:
    if not in_sewers(table):
        return
    dealing.draft.settled = True
    tunnels = deck.copies(BOX(table).sewer.sections, TUNNEL)
    rooms = deck.copies(BOX(table).sewer.sections, "room", "corridor")
    table.decks.fill(SEWER, tunnels)
    table.decks.fill(deck.CARDS, rooms)
    table.set_counter(QUEST, BACKS_LEFT, backs := min(SEWER_CARDS, len(tunnels)))
    cards = backs + len(rooms) + 1
    lower = SHUFFLED_WITH_OBJECTIVE + (table.option("objective-depth") == "eight-plus-objective")
    with table.citing("sewer.deck.objective"):
        upper = ["unseen-upper"] * (cards - lower)
        table.decks.arrange(deck.DECK, upper + ["unseen-lower"] * (cards - len(upper)))
    _show_back(table, deck.DECK)


def _orders(table: Table, upper: int = 0, lower: int = 0, standard: int = 0, sewer: int = 0) -> int:
    """How many orders of the deck fit what has been seen, with these changes to the counts.

    The counts are of unseen upper and lower slots, of lower slots known to have a standard back,
    and of sewer backs yet to be seen. Weighing each outcome so deals exactly as a shuffle would.
    """
    slots = deck.slots(table)
    lower += slots.count("unseen-lower")
    unseen = upper + slots.count("unseen-upper") + lower
    if (sewer := sewer + table.counter(QUEST, BACKS_LEFT)) < 0:
        return 0
    if table.counter(QUEST, deck.SEEN):
        return comb(unseen, sewer)
    standard += slots.count(deck.LOWER)
    return standard * comb(unseen, sewer) + lower * comb(max(unseen - 1, 0), sewer)


def _show_back(table: Table, pile: str) -> None:
    top, *rest = table.state.piles[pile]
    if top not in UNSEEN:
        return
    low = int(UNSEEN[top] == deck.LOWER)
    weights = {
        SEWER: _orders(table, low - 1, -low, sewer=-1),
        "standard": _orders(table, low - 1, -low, standard=low),
    }
    with table.citing("sewer.deck.tiles"):
        back = deck.weighted(table, "card-back", weights)
        table.add(QUEST, BACKS_LEFT, -(back == SEWER))
        table.decks.arrange(pile, [SEWER if back == SEWER else UNSEEN[top], *rest])


@pack.on(Stacked, "sewer.deck.tiles")
def _new_top_card(table: Table, _: Figure, stacked: Stacked) -> None:
    _show_back(table, stacked.pile)


@pack.on(Revealing, "sewer.deck.objective")
def _objective_odds(table: Table, _: Figure, revealing: Revealing) -> None:
    if in_sewers(table):
        elsewhere = _orders(table, standard=-1)
        revealing.odds[:] = _orders(table) - elsewhere, elsewhere


@pack.on(Laid, "sewer.deck.tiles")
def _fit_out(table: Table, _: Figure, laid: Laid) -> None:
    section = laid.section
    if not in_sewers(table):
        return
    if section.label not in deck.tiles(table) and table.confirm(QUEST, TUNNEL, "Is it a tunnel?"):
        table.features.put(evolve(section, details={**section.details, TUNNEL: "yes"}))
    marks = list(Footprint.of(section).marked(tile_of(table, section)))
    for symbol, kind in FITTINGS.items():
        places = tuple(place for place, mark in marks if mark == symbol)
        if places and on_squares(table):
            state = "closed" if kind in ("gate", "ladder") else ""
            table.features.put(
                Feature(
                    f"{kind}-{places[0]}",
                    kind,
                    kind,
                    places,
                    state,
                    "move" if kind == "gate" else "",
                )
            )


@pack.on(Laid, "sewer.explore.extra-door", order=10)
def _extra_door(table: Table, _: Figure, laid: Laid) -> None:
    section = table.state.features[laid.section.id]
    if not is_tunnel(table, section):
        return
    if "intersection" in tile_of(table, section).tags:
        with table.citing("sewer.explore.intersection"):
            table.say(None, "An intersection has no wall for another doorway.")
    elif table.total(None, "extra-door") == 1 and (walls := spare_walls(table, section)):
        add_exit(table, section, table.pick(None, "wall", walls), EXTRA)


def _sewer_card_behind(table: Table, door: Feature) -> bool:
    top = table.state.piles[door.id][0]
    known = deck.tiles(table).get(top.removeprefix(deck.KNOWN))
    return top == SEWER or (known is not None and known.kind == TUNNEL)


@pack.on(Divided, "sewer.explore.tunnel-exit")
def _run_on(table: Table, _: Figure, divided: Divided) -> None:
    if not in_sewers(table):
        return
    section = table.state.features[divided.section.id]
    ways, tunnel = exits(table, section), is_tunnel(table, section)
    if tunnel and len(ways) > 1:
        with table.citing("sewer.explore.divide"):
            shares = " and ".join(str(table.decks.size(door.id)) for door in ways)
            table.say(None, f"The deck is divided clockwise, into piles of {shares}.")
    for door in ways:
        _show_back(table, door.id)
    chained = CHAINING in table.markers(QUEST)
    for door in ways if tunnel else ():
        if not _sewer_card_behind(table, door):
            with table.citing("sewer.explore.room-exit"):
                table.say(None, f"A card with a standard back lies behind the {door}.")
        elif door.details["sort"] != EXTRA and not chained:
            if table.option("tunnel-chain") == "one-tile":
                table.mark(QUEST, CHAINING, "yes")
            if beyond := open_door(table, door):
                _widen(table, table.state.features[door.id], section, beyond)
            table.unmark(QUEST, CHAINING)


def _widen(table: Table, door: Feature, near: Feature, far: Feature) -> None:
    """Two tunnels meet along their whole width, with no doorway."""
    places: list[str] = []
    for place in squares(table, near) if on_squares(table) else ():
        if (beyond := square(*step(xy(place), door.details["facing"]))) in squares(table, far):
            places += place, beyond
    table.features.put(evolve(door, label="open-tunnel-end", places=tuple(places)))


@pack.on(Entering, "sewer.tunnel.no-event")
def _quiet_tunnels(table: Table, warrior: Figure, entering: Entering) -> None:
    section = entering.section
    if not in_sewers(table) or visited(table, section) or not is_tunnel(table, section):
        return
    entering.draft.number = SPECIAL + "tunnel-events" in table.markers(QUEST)
    entering.draft.rule = table.rule
    if not entering.draft.number:
        table.say(warrior, "Nothing waits in the tunnel.")
