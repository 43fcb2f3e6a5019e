"""The GM changes what is on the table: figures, features, markers and decks."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from questlog.engine.commands import params
from questlog.engine.commands.naming import figure_unless_feature
from questlog.engine.commands.params import PLACE, WORD, any_name, one_of
from questlog.engine.core import core
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.tabletop.bestiary import lurker_called
from questlog.engine.tabletop.campaign import Campaign, come_to_rest, is_home
from questlog.engine.tabletop.life import Life, heal, kill, left, most, recover
from questlog.engine.tabletop.markers import sides_of
from questlog.engine.tabletop.overrides.targets import OWNER, among, conceal_all, overruled
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import (
    DEAD,
    FIXED,
    GM,
    HERO,
    OVERRIDE,
    Feature,
    Figure,
    Owner,
    id_of,
)

FEATURE = Param("FEATURE", WORD.read, lambda table, _: table.state.features, kind="choice")


def _read_piece(table: Table, _: object, word: str) -> Figure | str:
    if (
        word not in table.state.figures
        and not table.mapped
        and (hidden := lurker_called(table, word))
    ):
        return hidden.id
    is_feature = any(word in (f.id, *f.places) for f in table.state.features.values())
    if word in table.state.figures or not is_feature:
        return params.find_figure(table, word) or word
    return word


def _pieces(table: Table, _: object) -> list[str]:
    return [*(figure.id for figure in table.figures()), *table.state.features]


PIECE = Param(
    "PIECE", _read_piece, _pieces, kind="figure", label="Piece", match=figure_unless_feature
)


@core.verb("move", OVERRIDE, params.ANY_FIGURE, PLACE.optional(), by=GM, sides=False)
def move(table: Table, figure: Figure, place: str | None) -> None:
    """Put a figure anywhere, or bring one back into play, with 1 life if it had none.

    Between quests, a dead hero comes back rested.
    """
    if table.state.places and not table.state.outcome and not place:
        raise Refused("malformed", f"Say where {figure} goes.", OVERRIDE)
    if place:
        table.space.must_be_free(place, figure)
    if not table.in_play(figure):
        was_dead = figure.status == DEAD
        figure = table.place(figure, place or "")
        if table.book.parts(Life) and left(table, figure) <= 0:
            if most(table, figure) <= 0:
                reason = f"{figure} has no life to come back with. First raise its maximum."
                raise Refused("rule", reason, OVERRIDE)
            heal(table, figure, 1 - left(table, figure))
        if was_dead and HERO in figure.tags and table.book.parts(Campaign) and is_home(table):
            come_to_rest(table, figure)
            recover(table, figure)
    elif place:
        table.move(figure, place)
    table.space.forget(figure)
    overruled(table, figure)


@core.verb("remove", OVERRIDE, PIECE, by=GM)
def remove(table: Table, piece: Figure | str) -> None:
    """Take a figure out of play as dead, or a feature off the board."""
    if isinstance(piece, Figure):
        if table.book.parts(Life):
            kill(table, params.must_be_in_play(piece))
        else:
            table.remove(params.must_be_in_play(piece), DEAD)
        overruled(table, piece)
    else:
        feature = _feature(table, piece, table.state.figures)
        if FIXED in feature.details:
            reason = f"The {feature} is part of the board. Only `undo` takes it up."
            raise Refused("rule", reason, OVERRIDE)
        table.features.remove(feature)


def _feature(table: Table, name: str, also: Iterable[str] = ()) -> Feature:
    features = table.state.features
    here = [feature for feature in features.values() if name in feature.places]
    found = here[0] if len(here) == 1 else None
    valid = [feature.id for feature in here] or [*also, *features]
    feature = found or features[among("piece", name, valid)]
    conceal_all(table, feature.audience)
    return feature


def _states(table: Table, id: str) -> Sequence[str]:
    """Any word will do for other than a door, so those in use for its kind are suggested."""
    features = table.state.features
    if (kind := features[id].kind) == "door":
        return _DOOR_STATES
    return sorted({each.state for each in features.values() if each.kind == kind and each.state})


def _markers(table: Table, owner: str) -> Sequence[str]:
    return [name for name in table.markers(owner) if not name.startswith("_")]


def _sides(table: Table, marker: str) -> Sequence[str]:
    return [*sides_of(table, marker), "off"]


_DOOR_STATES = ("open", "closed")
_STATE = evolve(any_name("STATE"), samples_after=_states)
_MARKER = evolve(any_name("MARKER"), samples_after=_markers)
_SIDE = evolve(any_name("SIDE"), samples_after=_sides)


@core.verb("change", OVERRIDE, FEATURE, _STATE, by=GM)
def change(table: Table, name: str, state: str) -> None:
    """Change the state of a door, trap or other feature, named by its ID or its square."""
    feature = _feature(table, name)
    table.features.change(
        feature, among("state", state, _DOOR_STATES) if feature.kind == "door" else state
    )
    for figure in table.figures():
        overruled(table, figure)


@core.verb("flip", OVERRIDE, OWNER, _MARKER, _SIDE, by=GM)
def flip(table: Table, owner: Owner, marker: str, side: str) -> None:
    """Put a marker down or flip it, with no further effect. The side "off" removes it."""
    if side == "off":
        table.unmark(owner, among("marker", marker, table.markers(id_of(owner))))
    else:
        table.mark(owner, marker, side)


PILE = one_of("pile", lambda table, _: table.state.piles)


@core.verb("card", OVERRIDE, PILE, one_of("way", ("in", "out")), any_name("CARD"), by=GM)
def card(table: Table, pile: str, way: str, name: str) -> None:
    """Shuffle a card into a pile, or take one out."""
    slots = table.state.piles[pile]
    pool = slots[0] if slots else pile
    if slots and pool not in table.state.pools:
        raise Refused("rule", f"The cards of {pile} belong to no one deck.", OVERRIDE)
    if way == "in":
        table.decks.shuffle_in(pile, [name], pool)
    else:
        name = among("card", name, table.state.pools[pool] if slots else ())
        table.record(ev.CardDrawn, "", pile, pile, name, "")
