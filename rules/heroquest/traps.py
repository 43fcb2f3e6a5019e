"""Springing, jumping and removing traps."""

from collections.abc import Iterator, Sequence

from questlog.engine import api as ql
from questlog.engine.api import Feature, Figure, Refused, Table, events, turns
from questlog.engine.tabletop.life import kill, wound
from questlog.rules.heroquest import combat, geometry, moments, passages, pieces, sight, treasure
from questlog.rules.heroquest.components import BLACK, SKULL
from questlog.rules.heroquest.edition import edition
from questlog.rules.heroquest.pack import pack
from questlog.rules.heroquest.phases import TURN

TRAPS = ("pit", "spear", "block", "chest")
FITTED = ("chest", "door")  # These are in a piece, and no step springs them.
AMBUSH = "wandering-monster"  # It has no tile, so no search finds it.
BLOCK_DICE, MOST_HARM = 3, 20
UNAIDED = "unaided-disarming"  # In the tally of a turn.


def trap(
    kind: str, place: str, *, lands: str = "", wounds: int = 1, hidden: bool = True
) -> Feature:
    """A detail that starts with "_" stays the GM's secret when the trap is found."""
    if place and lands and ql.distance(place, lands) > 1:
        raise pieces.Misplaced("a block lands on the trap's square or next to it.")
    details = {"block": {"lands": lands or place}, "chest": {"_wounds": str(wounds)}}.get(kind, {})
    places = (place,) if place else ()
    audience = ql.GM if hidden else ql.EVERYONE
    return Feature(f"{kind}-trap-{place}", "trap", kind, places, details=details, audience=audience)


def rubble(place: str, audience: str = ql.EVERYONE) -> Feature:
    return Feature(f"rubble-{place}", "rubble", "rubble", (place,), "", "sight", audience=audience)


def trap_for(table: Table, figure: Figure, place: str) -> Feature | None:
    """The trap that a figure would meet on a square. Monsters meet only open pits."""
    for found in table.state.features.values():
        if found.kind == "trap" and place in found.places and found.label not in FITTED:
            open_pit = found.label == "pit" and found.audience == ql.EVERYONE
            return found if open_pit or figure.side == ql.HEROES else None
    return None


def in_door(table: Table, door: Feature) -> Feature | None:
    fitted = (f for f in table.state.features.values() if (f.kind, f.label) == ("trap", "door"))
    return next((found for found in fitted if found.places == door.places), None)


def skulls(table: Table, figure: Figure, purpose: str, dice: int | ql.Reckoning = 1) -> int:
    """Roll combat dice, and count the skulls."""
    return table.count(figure, purpose, combat.combat_die(table), dice, SKULL)


def jumps(table: Table, figure: Figure, found: Feature) -> bool:
    rules = edition(table)
    if found.audience != ql.EVERYONE or not (found.label == "pit" or rules.traps_stay_armed):
        return False
    if figure.side != ql.HEROES and rules.monsters_clear_pits:
        return True
    with table.citing("hq.trap.jump"):
        return not skulls(table, figure, "jump")


def set_out(table: Table, found: Feature) -> None:
    """Show a trap, but not the harm that it would do."""
    if harm := found.details.get("_wounds"):
        with table.secretly():
            table.gain(ql.QUEST, f"_{found.id}", ql.Until.QUEST_END, int(harm))
    table.features.reveal(found)


def spring(table: Table, figure: Figure, found: Feature, came_from: str = "") -> bool:
    """Set a trap off under a figure. Returns whether that ended its turn."""
    here = table.place_of(figure)
    if came_from in found.places and found.label == "pit" and came_from != here:
        table.gain(figure, "in-pit")  # It has come along a long pit, and falls no further.
        turns.cut_short(table, figure)
        return True
    with table.citing("hq.trap.trigger"):
        place = here if here in found.places else "".join(found.places[:1])
        table.record(events.TrapSprung, figure.id, found.label, place)
    with table.citing(f"hq.trap.{found.label if found.label in TRAPS else 'trigger'}"):
        if found.label == "block":
            _block(table, figure, found, came_from)
        elif found.label != "spear":
            _EFFECTS.get(found.label, _unknown)(table, figure, found)
        elif not _spear(table, figure, found) and edition(table).spears_can_be_dodged:
            table.say(figure, f"{figure} dodges the spear.")
            return False
    with table.citing("hq.trap.trigger"):
        turns.cut_short(table, figure)
    return True


def _use_up(table: Table, found: Feature) -> None:
    if found.id in table.state.features:
        table.features.remove(found)


def _pit(table: Table, figure: Figure, pit: Feature) -> None:
    if pit.places and pit.audience != ql.EVERYONE:
        table.features.reveal(pit)
    table.gain(figure, "in-pit")
    harm = _ask_harm(table, figure) if "depth" in pit.details else 1
    wound(table, figure, harm, cause="pit-trap")


def _spear(table: Table, figure: Figure, spear: Feature) -> bool:
    _use_up(table, spear)
    hit = skulls(table, figure, "spear-trap")
    wound(table, figure, hit, cause="spear-trap")
    return bool(hit)


def _chest(table: Table, figure: Figure, chest: Feature) -> None:
    _use_up(table, chest)
    known = table.effect(ql.QUEST, f"_{chest.id}")
    harm = known.value if known else int(chest.details.get("_wounds", 1))
    wound(table, figure, harm, cause="chest-trap")


def _unknown(table: Table, figure: Figure, found: Feature) -> None:
    """A trap from a drawing, for which we have no rule."""
    _use_up(table, found)
    wound(table, figure, _ask_harm(table, figure), cause=f"{found.label}-trap")


def _ask_harm(table: Table, figure: Figure) -> int:
    text = f"How much Body does it cost {figure}?"
    return table.ask_number(figure, "harm", text, 0, MOST_HARM, ql.GM)


def _ambush(table: Table, figure: Figure, found: Feature) -> None:
    _use_up(table, found)
    treasure.wander(table, figure)


def _crush(table: Table, figure: Figure) -> None:
    wound(table, figure, skulls(table, figure, "falling-block", BLOCK_DICE), cause="falling-block")


def _block(table: Table, figure: Figure, block: Feature, came_from: str) -> None:
    _use_up(table, block)
    if not table.mapped:
        _crush(table, figure)
        return table.remind(figure, f"{figure} steps aside, or dies if there is no room.")
    space, on_the_trap = geometry.board(table), edition(table).blocks_fall_on_the_trap
    place = block.places[0] if on_the_trap else block.details["lands"]
    table.features.put(rubble(place))
    if victim := space.occupants().get(place):
        _crush(table, victim)
    if victim and table.in_play(victim):
        free = [p for p in space.layout.steps(place) if space.free(p)]
        in_line = _forward_and_back(came_from, place) if on_the_trap and came_from else ()
        _step_aside(table, victim, [p for p in in_line if p in free] or free)
    return None


def _forward_and_back(came_from: str, place: str) -> tuple[str, str]:
    (x0, y0), (x, y) = ql.xy(came_from), ql.xy(place)
    return ql.square(2 * x - x0, 2 * y - y0) if 2 * x >= x0 else "", came_from


def _step_aside(table: Table, figure: Figure, free: Sequence[str]) -> None:
    if not free:
        return kill(table, figure, cause="falling-block")
    place = table.choose(figure, "aside", f"Where does {figure} step?", free)
    table.expire(figure, moments.Lasts.STEP)
    table.move(figure, place)
    if figure.side == ql.HEROES:
        sight.look(table, figure)
    if found := trap_for(table, figure, place):
        spring(table, figure, found)
    return None


@pack.on(ql.Overruled, "hq.trap.pit", having="in-pit")
def lifted_out(table: Table, figure: Figure, _: ql.Overruled) -> None:
    if table.mapped and not table.features.at([table.place_of(figure)], "trap"):
        table.lose(figure, "in-pit")


_EFFECTS = {"pit": _pit, "chest": _chest, AMBUSH: _ambush, "teleport": passages.stumble_on}


def has_a_rule(kind: str) -> bool:
    return kind in TRAPS or kind in _EFFECTS


def _at_hand(table: Table, hero: Figure) -> dict[str, Feature]:
    """The known traps that a hero can work on, by the square to work on."""
    space = geometry.board(table)
    found = {}
    for known in table.features.of("trap"):
        for place in known.places:
            if known.label == "door":
                near = place == table.place_of(hero)
            else:
                near = space.reaches(ql.BESIDE, hero, place)
            if near and (known.label in FITTED or space.free(place)):
                found[place] = known
    return found


def _offers(table: Table, hero: Figure) -> Iterator[Sequence[str]]:
    return ([place] for place in (_at_hand(table, hero) if table.mapped else ()))


@pack.verb("disarm", "hq.trap.disarm", ql.PLACE.optional(), step="free", offers=_offers, order=1)
def disarm(table: Table, hero: Figure, place: str | None) -> None:
    """Try to remove a known trap on a neighbouring square."""
    unaided = "trap-wise" in hero.tags and not turns.spent(table, hero, UNAIDED)
    if not unaided and not table.has(hero, "trap-kit"):
        again = "trap-wise" in hero.tags
        table.refuse(f"{hero} {'has removed a trap this turn' if again else 'has no trap kit'}.")
    at_hand = _at_hand(table, hero) if table.mapped else {}
    near = [found for found in at_hand.values() if place in (None, *found.places)]
    if table.mapped and len(near) != 1:
        allowed = [f"{hero.id} disarm {at}" for (at,) in _offers(table, hero)]
        raise Refused("rule", f"Name one known, empty trap beside {hero}.", table.rule, allowed)
    work = _disarm_on_the_spot if edition(table).disarming_is_an_action else _disarm_from_beside
    work(table, hero, near[0] if near else None, unaided)


def _remove(table: Table, hero: Figure, found: Feature | None) -> None:
    if found:
        table.features.remove(found)
    else:
        table.say(hero, f"{hero} removes a trap.")


def _disarm_from_beside(table: Table, hero: Figure, found: Feature | None, unaided: bool) -> None:
    _remove(table, hero, found)
    if unaided:
        turns.spend(table, hero, UNAIDED)
    else:
        with table.citing("hq.item.trap-kit"):
            wound(table, hero, skulls(table, hero, "disarm"), cause="trap")


def _disarm_on_the_spot(table: Table, hero: Figure, found: Feature | None, unaided: bool) -> None:
    table.advance(TURN, "act", hero)  # Only in this edition is it an action.
    if not table.in_play(hero):
        return
    came_from = table.place_of(hero)
    if found and found.label not in FITTED:
        table.expire(hero, moments.Lasts.STEP)
        table.move(hero, min(found.places, key=lambda place: ql.distance(came_from, place)))
        sight.look(table, hero)
    if not table.count(hero, "disarm", combat.combat_die(table), 1, BLACK if unaided else SKULL):
        _remove(table, hero, found)
    else:
        kind = "" if found else table.choose(hero, "trap", "Which trap is it?", TRAPS, ql.GM)
        spring(table, hero, found or trap(kind, ""), came_from)
