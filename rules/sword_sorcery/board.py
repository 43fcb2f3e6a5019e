"""Reading the map."""

from questlog.engine.api import Areas, Feature, Figure, Table

FAR = 999

board = Areas.of  # Only for a table that is `mapped`.


def pieces_at(table: Table, figure: Figure, *kinds: str) -> list[Feature]:
    return table.features.at([table.place_of(figure)], *kinds)


def distances(table: Table, figure: Figure) -> dict[str, int]:
    """How far each foe is, by its ID."""
    routes = board(table).routes(table.place_of(figure)) if table.mapped else {}
    places = {foe.id: table.place_of(foe) for foe in table.enemies(figure)}
    return {id: len(routes[at]) if at in routes else FAR for id, at in places.items()}
