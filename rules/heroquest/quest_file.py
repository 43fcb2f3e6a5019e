"""Reading a quest: our own file is checked and turned into hidden features, and so is a drawing."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, get_args

import attrs
from attrs import evolve, field

from questlog.engine import api as ql
from questlog.engine.api import GM, Feature, Figure, Refused, Table
from questlog.engine.tabletop.bestiary import kinds, lurker
from questlog.events.errors import nearest
from questlog.rules.heroquest import components, pieces, traps
from questlog.rules.heroquest.components import BOX, Components, FigureCard
from questlog.rules.heroquest.edition import UK, US
from questlog.rules.heroquest.goal import GOAL
from questlog.rules.heroquest.plan import Quest, out_of_reach

# With a fault in these, reach cannot be judged.
ENTRANCES = ("stairway", "doors", "secret_doors")


def read_quest(table: Table, document: ql.Document) -> Quest:
    """Raises Refused, with every problem in the file."""
    source = ql.Source(document.name, document.text)
    monsters = {kind: FigureCard(line.profile, line.tags) for kind, line in kinds(table).items()}
    box = evolve(BOX(table), monsters=monsters)  # With those that the GM has stated.
    if document.text.lstrip().startswith("<") or document.name.lower().endswith(".xml"):
        from questlog.rules.heroquest import heroscribe  # Most games need no XML parser.

        return heroscribe.read(source, box, BOX(table).monsters)
    return _read(source, box)


@ql.frozen
class MonsterRow:
    kind: str
    at: str
    name: str = ""
    profile: Mapping[ql.Name, int] = field(factory=dict)
    tags: tuple[ql.Name, ...] = ()
    goal: bool = False


@ql.frozen
class FurnitureRow:
    kind: str
    at: str


@ql.frozen
class TrapRow:
    kind: str
    at: str
    lands: str = ""
    wounds: int = 1


@ql.frozen
class TreasureRow:
    at: str
    gold: int = 0
    items: tuple[str, ...] = ()
    text: str = ""
    goal: bool = False


@ql.frozen
class QuestFile:
    """With `book`, the GM answers searches from a printed quest and places what it shows."""

    title: str
    briefing: str = ""
    book: bool = False
    edition: str = UK
    board: tuple[str, ...] = ()
    stairway: str = ""
    wandering: str = ""
    doors: tuple[str, ...] = ()
    secret_doors: tuple[str, ...] = ()
    rubble: tuple[str, ...] = ()
    monsters: tuple[MonsterRow, ...] = ()
    furniture: tuple[FurnitureRow, ...] = ()
    traps: tuple[TrapRow, ...] = ()
    treasure: tuple[TreasureRow, ...] = ()


def _squares(text: str) -> list[str]:
    return text.lower().replace(",", " ").replace("-", " ").split()


class _Builder:
    def __init__(self, source: ql.Source, box: Components, rows: tuple[str, ...]) -> None:
        self.source, self.box, self.grid = source, box, ql.grid(rows)

    def features(self, file: QuestFile) -> Iterator[tuple[str, Feature]]:
        builders: Mapping[str, Callable[[str, Any], Feature]] = {
            "stairway": lambda _, row: pieces.stairway(self.grid, row.lower()),
            "doors": lambda _, row: pieces.door(self.grid, _squares(row), "door", GM),
            "secret_doors": lambda _, row: pieces.door(self.grid, _squares(row), "secret-door", GM),
            "rubble": lambda _, row: traps.rubble(self._square(row), GM),
            "furniture": self._furniture,
            "monsters": self._monster,
            "traps": self._trap,
            "treasure": self._treasure,
        }
        for key, build in builders.items():
            single = isinstance(rows := getattr(file, key), str)
            for n, row in enumerate([rows or None] if single else rows, 1):
                place = key if single else f"{key} #{n}"
                try:
                    if row is not None:
                        yield place, build(place, row)
                except pieces.Misplaced as problem:
                    self.source.problem(place, str(problem), str(getattr(row, "at", row)))

    def _square(self, text: str) -> str:
        return pieces.one_square(self.grid, _squares(text))

    def _furniture(self, place: str, row: FurnitureRow) -> Feature:
        kind = self.source.known(place, "furniture", row.kind, self.box.furniture)
        return pieces.furnishing(kind, pieces.footprint(self.grid, _squares(row.at)), GM)

    def _monster(self, place: str, row: MonsterRow) -> Feature:
        kind = self.source.known(place, "monster", row.kind, self.box.monsters)
        changes = components.check_stats(self.source, place, row.profile)
        tags = [ql.slug(tag) for tag in row.tags]
        if row.goal:
            tags.append(GOAL)
        wanted = Figure("", row.name, kind, ql.MONSTERS, ql.MONSTERS, "", changes, tuple(tags))
        return lurker(None, wanted, self._square(row.at))

    def _trap(self, place: str, row: TrapRow) -> Feature:
        if row.wounds < 0:
            self.source.problem(place, "wounds cannot be below 0.")
        kind = self.source.known(place, "trap", row.kind, traps.TRAPS)
        at, lands = self._square(row.at), self._square(row.lands or row.at)
        return traps.trap(kind, at, lands=lands, wounds=row.wounds)

    def _treasure(self, place: str, row: TreasureRow) -> Feature:
        if row.gold < 0:
            self.source.problem(place, "gold cannot be below 0.")
        at, items = self._square(row.at), " ".join(map(ql.slug, row.items))
        tags = GOAL if row.goal else ""
        details = {"gold": str(row.gold), "items": items, "text": row.text, "tags": tags}
        id = f"treasure-{at}"
        return Feature(id, "treasure", "treasure", (at,), details=details, audience=GM)


def _sound(kind: Any, value: Any) -> Any:
    """A value without its unknown keys, or None if it is still not of this kind."""
    if attrs.has(kind) and isinstance(value, dict):
        value = {key: item for key, item in value.items() if key in attrs.fields_dict(kind)}
    with suppress(Refused):
        return ql.Source("", "").read(kind, value)
    return None


def _salvage(data: Mapping[str, Any]) -> QuestFile:
    """What can be read of a faulty file, to find its other faults too. A bad row becomes None."""
    parts: dict[str, Any] = {}
    for key, spec in attrs.fields_dict(QuestFile).items():
        row_kind, value = get_args(spec.type)[:1], data.get(key)
        if row_kind and isinstance(value, list) and key != "board":
            parts[key] = tuple(_sound(row_kind[0], row) for row in value[:1000])
        elif value is not None and (value := _sound(spec.type, value)) is not None:
            parts[key] = value
    return evolve(QuestFile(""), **parts)


def _read(source: ql.Source, box: Components) -> Quest:
    """Raises Refused, with every problem in the file."""
    data = source.parse()
    try:
        file = source.read(QuestFile, data)
    except Refused:
        file = _salvage(data)
    if ("stairway" not in data or data["stairway"] == "") and not file.book:
        source.problem("stairway", "a quest needs the top left square of its stairway.")
    edition = source.known("edition", "edition", file.edition, (UK, US))
    if wandering := file.wandering:
        wandering = source.known("wandering", "monster", wandering, box.monsters)
    if "board" in data:
        before = len(source.problems)
        components.check_board(source, file.board)
        if len(source.problems) > before:
            source.check()
    rows = file.board or box.board
    placed = dict(_Builder(source, box, rows).features(file))
    _check_overlaps(source, placed)
    is_judged = not file.book and _entrances_are_sound(data, placed)
    notes = tuple(_reach(source, rows, placed)) if is_judged else ()
    source.check()
    features, wanderers = tuple(placed.values()), (wandering,) if wandering else ()
    return Quest(file.title, file.briefing, rows, features, wanderers, edition, notes, file.book)


def _entrances_are_sound(data: Mapping[str, Any], placed: Mapping[str, Feature]) -> bool:
    lists = [data.get(key, []) for key in ENTRANCES[1:]]
    stated = sum(len(rows) if isinstance(rows, list) else 1 for rows in lists)
    strays = (key for key in data if key not in attrs.fields_dict(QuestFile))
    misspelt = any(nearest(key, ENTRANCES) for key in strays)
    sound = [place for place in placed if place.split()[0] in ENTRANCES]
    return not misspelt and len(sound) == stated + 1


def _check_overlaps(source: ql.Source, placed: Mapping[str, Feature]) -> None:
    taken: dict[str, str] = {}
    for place, feature in placed.items():
        solid = feature.blocks or feature.kind in ("monster", "stairway")
        spots = [feature.id, *feature.places] if solid else [feature.id]
        for spot in spots:
            if taken.setdefault(spot, place) != place:
                source.problem(place, f"{taken[spot]} is already on {feature.places[0]}.")
                break


def _reach(source: ql.Source, rows: tuple[str, ...], placed: Mapping[str, Feature]) -> list[str]:
    """A sealed room may be meant for magic, so only a goal in one stops the quest."""
    places = {feature.id: place for place, feature in placed.items()}
    found = []
    for text, cut_off in out_of_reach(rows, list(placed.values())):
        has_the_goal = any(GOAL in f.details.get("tags", "").split() for f in cut_off)
        found.append((places[cut_off[0].id], text, has_the_goal))
    if source.problems or any(goal for _, _, goal in found):
        for place, text, goal in found:
            source.problem(place, f"the goal cannot be reached. {text}" if goal else text)
    return [f"{source.name}, {place}: {text}" for place, text, _ in found]
