"""Springing, jumping and removing traps."""

from collections.abc import Iterator, Sequence

from questlog.engine.layout import distance
from questlog.engine.overrides import Overruled
from questlog.engine.params import PLACE
from questlog.engine.space import BESIDE
from questlog.engine.table import Table
from questlog.events.errors import Refused
from questlog.events.parts import EVERYONE, GM, Feature, Figure
from questlog.rules.heroquest import sight
from questlog.rules.heroquest.body import kill, wound
from questlog.rules.heroquest.box import ACTIVE, COMBAT_DIE, HEROES, SKULL, TURN, board, pack
from questlog.rules.heroquest.pieces import Misplaced
from questlog.rules.heroquest.turns import end_move

TRAPS = ("pit", "spear", "block", "chest")
BLOCK_DICE = 3


def trap(
    kind: str, place: str, *, lands: str = "", wounds: int = 1, hidden: bool = True
) -> Feature:
    """A detail that starts with "_" stays the GM's secret when the trap is found."""
    if place and lands and distance(place, lands) > 1:
        raise Misplaced("a block lands on the trap's square or next to it.")
    details = {"block": {"lands": lands or place}, "chest": {"_wounds": str(wounds)}}.get(kind, {})
    places, audience = (place,) * bool(place), GM if hidden else EVERYONE
    return Feature(f"{kind}-trap-{place}", "trap", kind, places, details=details, audience=audience)


def rubble(place: str, audience: str = EVERYONE) -> Feature:
    return Feature(f"rubble-{place}", "rubble", "rubble", (place,), "", "sight", audience=audience)


def trap_for(table: Table, figure: Figure, place: str) -> Feature | None:
    """The trap that a figure would meet on a square. Monsters meet only open pits."""
    for found in table.state.features.values():
        if found.kind == "trap" and found.places == (place,) and found.label != "chest":
            open_pit = found.label == "pit" and found.audience == EVERYONE
            return found if open_pit or figure.side == HEROES else None
    return None


def skulls(table: Table, figure: Figure, purpose: str, dice: int = 1) -> int:
    return table.count(figure, purpose, COMBAT_DIE, dice, SKULL)


def jumps(table: Table, figure: Figure, found: Feature) -> bool:
    if found.label != "pit" or found.audience != EVERYONE:
        return False
    with table.citing("hq.trap.jump"):
        return not skulls(table, figure, "jump")


def spring(table: Table, figure: Figure, found: Feature) -> None:
    """Set a trap off under a figure, which ends its turn."""
    with table.citing("hq.trap.trigger"):
        table.say(figure, f"{figure} is caught by a {found.label} trap.")
    with table.citing(f"hq.trap.{found.label}"):
        _EFFECTS[found.label](table, figure, found)
    if table.phase(TURN, figure) in ACTIVE:
        with table.citing("hq.trap.trigger"):
            end_move(table, figure)
            if table.in_play(figure):
                table.advance(TURN, "finish", figure)


def _use_up(table: Table, found: Feature) -> None:
    if found.id in table.state.features:
        table.clear(found)


def _pit(table: Table, figure: Figure, pit: Feature) -> None:
    if pit.places and pit.audience != EVERYONE:
        table.reveal(pit)
    table.gain(figure, "in-pit")
    wound(table, figure, 1)


def _spear(table: Table, figure: Figure, spear: Feature) -> None:
    _use_up(table, spear)
    wound(table, figure, skulls(table, figure, "spear-trap"))


def _chest(table: Table, figure: Figure, chest: Feature) -> None:
    _use_up(table, chest)
    wound(table, figure, int(chest.details.get("_wounds", 1)))


def _block(table: Table, figure: Figure, block: Feature) -> None:
    _use_up(table, block)
    if not table.mapped:
        wound(table, figure, skulls(table, figure, "falling-block", BLOCK_DICE))
        return table.remind(figure, f"{figure} steps aside, or dies if there is no room.")
    space, place = board(table), block.details["lands"]
    table.put(rubble(place))
    if victim := space.occupants().get(place):
        wound(table, victim, skulls(table, victim, "falling-block", BLOCK_DICE))
    if victim and table.in_play(victim):
        _step_aside(table, victim, [p for p in space.layout.steps(place) if space.free(p)])
    return None


def _step_aside(table: Table, figure: Figure, free: Sequence[str]) -> None:
    if not free:
        return kill(table, figure)
    place = table.choose(figure, "aside", f"Where does {figure} step?", free)
    table.expire(figure, "step")
    table.move(figure, place)
    if figure.side == HEROES:
        sight.look(table, figure)
    if found := trap_for(table, figure, place):
        spring(table, figure, found)
    return None


@pack.on(Overruled, "hq.trap.pit", having="in-pit")
def lifted_out(table: Table, figure: Figure, _: Overruled) -> None:
    if table.mapped and not table.features_at([table.place_of(figure)], "trap"):
        table.lose(figure, "in-pit")


_EFFECTS = {"pit": _pit, "spear": _spear, "block": _block, "chest": _chest}


def _at_hand(table: Table, hero: Figure) -> list[Feature]:
    space, traps = board(table), table.features("trap")
    return [
        t for t in traps if space.reaches(BESIDE, hero, t.places[0]) and space.free(t.places[0])
    ]


def _offers(table: Table, hero: Figure) -> Iterator[Sequence[str]]:
    return (found.places for found in (_at_hand(table, hero) if table.mapped else ()))


@pack.verb("disarm", "hq.trap.disarm", PLACE.optional(), step="free", offers=_offers, order=1)
def disarm(table: Table, hero: Figure, place: str | None) -> None:
    """Remove a known trap on a neighbouring square."""
    unaided = "trap-wise" in hero.tags and not table.effect(hero, "_disarmed")
    if not unaided and not table.has(hero, "trap-kit"):
        again = "trap-wise" in hero.tags
        table.refuse(f"{hero} {'has removed a trap this turn' if again else 'has no trap kit'}.")
    if table.mapped:
        near = [found for found in _at_hand(table, hero) if place in (None, *found.places)]
        if len(near) != 1:
            allowed = [f"{hero.id} disarm {at}" for (at,) in _offers(table, hero)]
            raise Refused("rule", f"Name one known, empty trap beside {hero}.", table.rule, allowed)
        table.clear(near[0])
    else:
        table.say(hero, f"{hero} removes a trap.")
    if unaided:
        table.gain(hero, "_disarmed", "turn-end")
    else:
        with table.citing("hq.item.trap-kit"):
            wound(table, hero, skulls(table, hero, "disarm"))
