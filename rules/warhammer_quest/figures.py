"""Who is on which side, who leads, and who is fit to act."""

from enum import StrEnum

from questlog.engine.api import HERO, IN_PLAY, MONSTERS, Figure, Own, Table, Tag, holdings, party

warriors = party  # In this game's word.

WARRIORS = Own("warriors")
BYSTANDERS = Own("bystanders")  # They neither fight nor stand in anyone's way.
WOUNDS, LANTERN = "wounds", "lantern"
DOWN = "down"  # The effect of a warrior at 0 Wounds. Its source is whoever felled him.


class Lasts(StrEnum):
    """The durations that this game adds to `Until`."""

    COMBAT = "combat"
    SETTLEMENT = "settlement"
    HEALED = "healed"
    ESCAPE = "escape"


def fallen(table: Table) -> list[Figure]:
    return [warrior for warrior in warriors(table) if table.effect(warrior, DOWN)]


def foes(table: Table, figure: Figure) -> list[Figure]:
    """Monsters leave fallen warriors alone."""
    if figure.side != MONSTERS:
        return table.figures(MONSTERS)
    return [foe for foe in table.figures(WARRIORS) if table.counter(foe, WOUNDS) > 0]


def tagged(table: Table, figure: Figure, tag: Tag) -> str:
    """The first effect or ready item of a figure that has a tag."""
    traits = table.book.traits
    for name in holdings(table, figure):
        if name in traits and tag in traits[name].tags:
            return name
    return ""


def able(table: Table, figure: Figure) -> bool:
    return table.in_play(figure) and not tagged(table, figure, "helpless")


def lantern_bearer(table: Table) -> Figure | None:
    state = table.state
    for figure in state.figures.values():
        if HERO in figure.tags and figure.status == IN_PLAY:
            for item in state.items.get(figure.id, ()):
                if item.name == LANTERN:
                    return figure
    return None


def leader(table: Table) -> Figure:
    """The lantern bearer or, failing him, any warrior at all."""
    if bearer := lantern_bearer(table):
        return bearer
    party = warriors(table) or [f for f in table.state.figures.values() if HERO in f.tags]
    return next((warrior for warrior in party if table.item(warrior, LANTERN)), party[0])


def by_hand(table: Table) -> bool:
    """Whether a person says what each monster does."""
    return not table.mapped or table.option("monsters") == "by-hand"


def at_the_table(table: Table) -> bool:
    """Whether the monsters are played with real dice or cards, and nothing is asked for them."""
    seat = table.state.seats[MONSTERS]
    return not table.mapped and "table" in (seat.dice, seat.cards)
