"""The dungeon deck. A pile is a row of face-down slots, and a card is drawn only when it is seen.

A slot is UPPER or LOWER for an ordinary card above or among those shuffled with the objective,
KNOWN and a name for a card that has been seen, or else the name of the pool that it comes from.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import gcd

from questlog.engine.api import GM, QUEST, Table, any_name
from questlog.rules.warhammer_quest.components import BOX, OBJECTIVE, Card, Tile
from questlog.rules.warhammer_quest.figures import leader
from questlog.rules.warhammer_quest.moments import Dealing, Draft, Revealing
from questlog.rules.warhammer_quest.settings import from_the_book, setting

UPPER, LOWER, KNOWN = "upper", "lower", "="
DECK, CARDS = "deck", "dungeon"  # The pile before the first section, and the ordinary cards.
SEEN = "_objective-seen"
ON_TOP = WITH_THE_OBJECTIVE = 6


def copies(cards: Mapping[str, Tile] | Mapping[str, Card], *kinds: str) -> list[str]:
    wanted = ((n, c) for n, c in cards.items() if not kinds or getattr(c, "kind", "") in kinds)
    return [name for name, card in wanted for _ in range(min(card.copies, 50))]


def tiles(table: Table) -> Mapping[str, Tile]:
    return {**BOX(table).sections, **setting(table).sections}


def tile_called(table: Table, name: str) -> str:
    """A room also goes by what a setting has made of it, which is a tag that no other tile has."""
    tagged = [id for id, tile in tiles(table).items() if name.removesuffix("-room") in tile.tags]
    return tagged[0] if len(tagged) == 1 and name not in tiles(table) else name


def make_up(table: Table, objective: str) -> None:
    rooms = [objective] if objective else copies(BOX(table).sections, OBJECTIVE)
    table.decks.fill(OBJECTIVE, rooms)
    table.announce(dealing := Dealing(leader(table), Draft()))
    if not dealing.draft.settled:
        table.decks.fill(CARDS, copies(setting(table).sections, "room", "corridor"))
        table.decks.arrange(DECK, [UPPER] * ON_TOP + [LOWER] * (WITH_THE_OBJECTIVE + 1))


def slots(table: Table) -> list[str]:
    """Every face-down dungeon card on the table."""
    piles = table.state.piles.items()
    return [slot for name, pile in piles if name == DECK or name[:5] == "door-" for slot in pile]


def weighted(table: Table, purpose: str, weights: Mapping[str, int]) -> str:
    """One of the names at random. A table with its own cards may give any of them."""
    shared = gcd(*weights.values())
    if real_cards(table) or not shared:
        return table.pick(None, purpose, list(weights))
    return table.pick(None, purpose, [n for n, w in weights.items() for _ in range(w // shared)])


def real_cards(table: Table) -> bool:
    return table.state.seats[GM].cards == "table"


def _is_objective(table: Table, slot: str) -> bool:
    if slot != LOWER or table.counter(QUEST, SEEN):
        return False
    table.announce(revealing := Revealing(leader(table), [1, slots(table).count(LOWER) - 1]))
    weights = dict(zip((OBJECTIVE, "another-card"), revealing.odds, strict=True))
    return weighted(table, "lower-deck", weights) == OBJECTIVE


def ask_name(table: Table, purpose: str, text: str, ours: Sequence[str]) -> str:
    """One of ours, or any name from the table's book."""
    with table.citing("whq.book"):
        name: str = any_name(purpose).read(table, None, table.ask_text(QUEST, purpose, text, ours))
    return name


def reveal(table: Table, pile: str) -> str:
    """Take the top card of a pile or, in a book, ask for the section's name."""
    if from_the_book(table):
        text = "Which section comes first?" if pile == DECK else "Which section lies beyond?"
        return tile_called(table, ask_name(table, "section", text, list(tiles(table))))
    slot, *rest = table.state.piles[pile]
    pool = CARDS if slot in (UPPER, LOWER) else slot
    if slot.startswith(KNOWN):
        card = slot.removeprefix(KNOWN)
    elif real_cards(table):
        card = _named_by_the_table(table, pool)
    else:
        last = _is_objective(table, slot) or not table.state.pools.get(pool)
        card = _draw(table, OBJECTIVE if last and table.state.pools[OBJECTIVE] else pool)
    table.decks.arrange(pile, rest)
    if tiles(table).get(card, Tile()).kind == OBJECTIVE:
        table.set_counter(QUEST, SEEN, 1)
    return card


def _draw(table: Table, pool: str) -> str:
    if not table.state.pools.get(pool):  # A table's own content has left too few cards.
        table.decks.fill(pool, ["passageway"])
    table.decks.arrange(CARDS, [pool])
    return table.draw(None, CARDS, any_card=True)


def _named_by_the_table(table: Table, pool: str) -> str:
    pools = table.state.pools
    table.decks.fill("named", [*pools.get(pool, ()), *pools[OBJECTIVE]])
    card = _draw(table, "named")
    table.decks.fill("named", ())
    table.decks.arrange(CARDS, ())
    for each in (pool, OBJECTIVE):
        if card in (cards := list(pools.get(each, ()))):
            cards.remove(card)
            table.decks.fill(each, cards)
    return card


def divide(cards: Sequence[str], piles: int) -> Iterable[Sequence[str]]:
    """Deal from the bottom, each card on top of the next pile in turn."""
    return (cards[::-1][n::piles][::-1] for n in range(piles))
