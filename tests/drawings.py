"""Small HeroScribe files. They count squares from 1: left 2, top 3 is b3."""

from questlog.events.vocabulary import Told


def piece(id, left, top, rotation="downward"):
    return f'<object id="{id}" left="{left}" top="{top}" rotation="{rotation}"/>'


STAIRS = piece("Stairway", 2, 2)
EAST_DOOR = piece("Door", 5, 3, "rightward")


def drawing(*pieces, after="", head='width="1" height="1"'):
    return f'<quest name="Zoë\'s Test" {head}>\n<board>{"".join(pieces)}</board>{after}</quest>'


def told(scene, seat="gm"):
    events = (event for listed in scene.game.log(seat=seat) for event in listed.entry.events)
    return "\n".join(event.text for event in events if isinstance(event, Told))


def found(scene, kind):
    features = scene.game.now.state.features.values()
    return {(f.label, " ".join(f.places)) for f in features if f.kind == kind}
