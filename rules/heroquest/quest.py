"""The quest file: reading it, checking it, and turning it into hidden features."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from attrs import field, frozen

from questlog.engine.content import Source
from questlog.engine.notation import slug
from questlog.events.parts import GM, Feature
from questlog.projections.state import Document
from questlog.rules.heroquest import pieces, traps
from questlog.rules.heroquest.box import BOX
from questlog.rules.heroquest.monsters import GOAL, STATS, lurker


@frozen
class MonsterRow:
    kind: str
    at: str
    name: str = ""
    profile: Mapping[str, int] = field(factory=dict)
    tags: tuple[str, ...] = ()
    goal: bool = False


@frozen
class FurnitureRow:
    kind: str
    at: str


@frozen
class TrapRow:
    kind: str
    at: str
    lands: str = ""
    wounds: int = 1


@frozen
class TreasureRow:
    at: str
    gold: int = 0
    items: tuple[str, ...] = ()
    text: str = ""
    goal: bool = False


@frozen
class QuestFile:
    """With `book`, the GM answers searches from a printed quest and places what it shows."""

    title: str
    briefing: str = ""
    book: bool = False
    stairway: str = ""
    wandering: str = ""
    doors: tuple[str, ...] = ()
    secret_doors: tuple[str, ...] = ()
    rubble: tuple[str, ...] = ()
    monsters: tuple[MonsterRow, ...] = ()
    furniture: tuple[FurnitureRow, ...] = ()
    traps: tuple[TrapRow, ...] = ()
    treasure: tuple[TreasureRow, ...] = ()


@frozen
class Quest:
    file: QuestFile
    features: tuple[Feature, ...]


def _squares(text: str) -> list[str]:
    return text.lower().replace(",", " ").replace("-", " ").split()


def _monster(source: Source, place: str, row: MonsterRow) -> Feature:
    kind = source.known(place, "monster", row.kind, BOX.monsters)
    changes = {source.known(place, "stat", stat, STATS): n for stat, n in row.profile.items()}
    if any(not 0 <= n <= 50 for n in changes.values()) or changes.get("body") == 0:
        source.problem(place, "a stat is from 0 to 50, and body at least 1.")
    tags = [*map(slug, row.tags), *[GOAL] * row.goal]
    return lurker(kind, pieces.one_square(_squares(row.at)), row.name, changes, tags)


def _trap(source: Source, place: str, row: TrapRow) -> Feature:
    at = pieces.one_square(_squares(row.at))
    lands = pieces.one_square(_squares(row.lands)) if row.lands else at
    if row.wounds < 0:
        source.problem(place, "wounds cannot be below 0.")
    kind = source.known(place, "trap", row.kind, traps.TRAPS)
    return traps.trap(kind, at, lands=lands, wounds=row.wounds)


def _treasure(source: Source, place: str, row: TreasureRow) -> Feature:
    if row.gold < 0:
        source.problem(place, "gold cannot be below 0.")
    at, items = pieces.one_square(_squares(row.at)), " ".join(map(slug, row.items))
    details = {"gold": str(row.gold), "items": items, "text": row.text, "tags": GOAL * row.goal}
    return Feature(f"treasure-{at}", "treasure", "treasure", (at,), details=details, audience=GM)


_BUILDERS: Mapping[str, Callable[..., Feature]] = {
    "doors": lambda _, __, row: pieces.door(_squares(row), "door", GM),
    "secret_doors": lambda _, __, row: pieces.door(_squares(row), "secret-door", GM),
    "rubble": lambda _, __, row: traps.rubble(pieces.one_square(_squares(row)), GM),
    "furniture": lambda _, __, row: pieces.furniture(slug(row.kind), _squares(row.at), GM),
    "monsters": _monster,
    "traps": _trap,
    "treasure": _treasure,
}


def _features(source: Source, file: QuestFile) -> Iterator[tuple[str, Feature]]:
    rows = [("stairway", lambda *_: pieces.stairway(file.stairway.lower()), "")] * bool(
        file.stairway
    )
    for key, build in _BUILDERS.items():
        rows += [(f"{key} #{n}", build, row) for n, row in enumerate(getattr(file, key), 1)]
    for place, build, row in rows:
        try:
            yield place, build(source, place, row)
        except pieces.Misplaced as problem:
            source.problem(place, str(problem), getattr(row, "at", row) or file.stairway)


@lru_cache(maxsize=8)
def read_quest(document: Document) -> Quest:
    """Raises Refused, with every problem in the file."""
    source = Source(document.name, document.text)
    file = source.read(QuestFile)
    if not file.stairway and not file.book:
        source.problem("stairway", "a quest needs the top left square of its stairway.")
    if file.wandering:
        source.known("wandering", "monster", file.wandering, BOX.monsters)
    features: dict[str, Feature] = {}
    taken: dict[str, str] = {}
    for place, feature in _features(source, file):
        solid = feature.blocks or feature.kind in ("monster", "stairway")
        for spot in (feature.id, *(feature.places if solid else ())):
            if taken.setdefault(spot, place) != place:
                source.problem(place, f"{taken[spot]} is already on {feature.places[0]}.")
                break
        features[feature.id] = feature
    source.check()
    return Quest(file, tuple(features.values()))
