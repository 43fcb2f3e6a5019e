"""Setting a drawing's pieces out as hidden features, and noting what had to be assumed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from questlog.engine.content.reader import Source
from questlog.engine.geometry.layout import CORRIDOR, distance, grid
from questlog.events.parts import GM, Feature
from questlog.projections.geometry.grid import square
from questlog.rules.heroquest import pieces, traps
from questlog.rules.heroquest.components import ROCK, Components, Size
from questlog.rules.heroquest.heroscribe import boards, names
from questlog.rules.heroquest.heroscribe.drawing import HIGH, WIDE, Drawing, Piece
from questlog.rules.heroquest.monsters import lurker

# The wall of its square that a secret door is in.
WALLS = {"downward": (0, -1), "upward": (0, 1), "rightward": (-1, 0), "leftward": (1, 0)}
OUTER_DOOR, STAIRWAY = "outer-door", "stairway"
MOVE_START = "`gm start SQUARE` moves it."


class Setting:
    def __init__(self, source: Source, drawing: Drawing, box: Components) -> None:
        self.drawing, self.box, self.rows = drawing, box, boards.lay(drawing)
        self.grid = grid(self.rows)
        self.features: dict[str, Feature] = {}
        self.marks: list[tuple[str, str]] = []
        self._assumed: dict[str, list[str]] = {}  # By sentence, the squares that it is about.
        self._counts: Counter[str] = Counter()
        self._entrances: list[tuple[int, Feature]] = []  # The lowest number is the likeliest.
        for piece in drawing.pieces:
            self._set_out(piece)
        self._note_crowding()
        self._note_blocked_doors()
        self._start = self._choose_start(source)

    def summary(self) -> str:
        kinds = ("monster", "door", "secret door", "trap", "other piece")
        counts = (f"{(n := self._counts[kind])} {kind}{'s' * (n != 1)}" for kind in kinds)
        return f"Read from HeroScribe: {', '.join(counts)}."

    def remarks(self) -> Iterator[str]:
        yield from boards.remarks(self.drawing)
        yield self._start
        for text, places in self._assumed.items():
            yield f"At {', '.join(dict.fromkeys(places))}: {text}"

    def pin(self, notes: Mapping[str, str]) -> None:
        """Put each note at its marks."""
        for label, place in self.marks:
            text = notes.get(label, "")
            self._add(Feature(f"note-{place}", "note", label, (place,), "", "", {"text": text}, GM))
            if not text:
                self._assume(f"{place} ({label})", "the file has no note for the mark.")
            elif self.grid.area[place] == ROCK:
                self._assume(place, f"note {label} is in rock, so here it is: {text}")

    def _assume(self, place: str, text: str) -> None:
        self._assumed.setdefault(text, []).append(place)

    def _add(self, feature: Feature) -> Feature:
        if feature.id in self.features:
            feature = evolve(feature, id=f"{feature.id}-{len(self.features)}")
        self.features[feature.id] = feature
        return feature

    def _square(self, piece: Piece, dx: int = 0, dy: int = 0) -> str:
        """The nearest square of the piece's own board."""
        left, top = boards.origin(self.drawing, piece.board)
        x, y = min(max(piece.left + dx, 1), WIDE), min(max(piece.top + dy, 1), HIGH)
        return square(left + x - 1, top + y - 1)

    def _footprint(self, piece: Piece, size: Size) -> tuple[str, ...]:
        wide, high = (size.height, size.width) if piece.sideways else (size.width, size.height)
        cells = ((dx, dy) for dy in range(high) for dx in range(wide))
        return tuple(dict.fromkeys(self._square(piece, *cell) for cell in cells))

    def _set_out(self, piece: Piece) -> None:
        name = names.our_name(piece.id, (*self.box.monsters, *self.box.furniture))
        at, mark = self._square(piece), names.MARK.fullmatch(name)
        margin = name in names.DOORS
        if not (1 - margin <= piece.left <= WIDE and 1 - margin <= piece.top <= HIGH):
            self._assume(at, f"{piece.id} is drawn off the board. Assumed: this square.")
        elif piece.askew and not mark:
            self._assume(at, f"{piece.id} is drawn between squares. Assumed: this one.")
        if mark:
            self.marks.append(((mark[1] or mark[2]).upper(), at))
        kinds = (self._door, self._trap, self._furniture, self._monster, self._scenery)
        counted = "" if mark else next(filter(None, (kind(piece, name, at) for kind in kinds)))
        self._counts[counted or "other piece"] += 1

    # Each of these sets a piece out if it is of its kind, and returns what it counts as.

    def _door(self, piece: Piece, name: str, at: str) -> str:
        if not (secret := name in names.SECRET_DOORS) and name not in names.DOORS:
            return ""
        label = "secret-door" if secret else "door"
        across = (1, 0) if piece.sideways else (0, 1)
        step = WALLS[piece.rotation] if secret else across
        sides = list(dict.fromkeys((at, self._square(piece, *step))))
        floor = [place for place in sides if self.grid.area[place] != ROCK]
        if len(floor) < 2:
            place = (floor or sides)[0]
            marker = self._marker(OUTER_DOOR, (place,), "secret" if secret else "scenery")
            self._assume(place, f"{piece.id} leads off the board or into rock, so it stays shut.")
            if not secret:
                self._entrances.append(({"door-in": 2, "door-out": 7}.get(name, 3), marker))
        else:
            door = pieces.doorway(sides, label, GM)
            door = self._add(evolve(door, state="open") if name == "open-door" else door)
            if len({self.grid.area[place] for place in sides}) == 1:
                self._assume(at, f"{piece.id} is in no wall, so it stops nobody.")
            if name == "door-in":
                self._entrances.append((5, evolve(door, id="", places=(at,))))
        return label.replace("-", " ")

    def _trap(self, piece: Piece, name: str, at: str) -> str:
        if name == "treasure-chest-trap":
            self._furniture(piece, "chest", at)
            self._assume(at, "assumed: the trap in the chest costs 1 Body.")
            kind = "chest"
        elif name in names.TRAPS:
            kind = names.TRAPS[name]
        elif name.endswith("-trap"):
            kind = name.removesuffix("-trap")
            self._assume(at, f"{piece.id} is unknown. Assumed: one square; you say what it costs.")
        else:
            return ""
        if kind == "block":
            self._assume(at, "assumed: the falling block lands on its own square.")
        self._add(traps.trap(kind, at))
        return "trap"

    def _furniture(self, piece: Piece, name: str, at: str) -> str:
        name = "chest" if name in names.CHESTS else name
        if name in names.RUBBLE:
            for place in self._footprint(piece, Size(names.RUBBLE[name])):
                self._add(traps.rubble(place, GM))
        elif name in self.box.furniture:
            self._add(pieces.furnishing(name, self._footprint(piece, self.box.furniture[name]), GM))
        elif name == STAIRWAY:
            self._entrances.append((0, self._marker(name, self._footprint(piece, Size(2, 2)))))
        else:
            return ""
        return "other piece"

    def _monster(self, piece: Piece, name: str, at: str) -> str:
        if name in self.box.monsters:
            self._add(lurker(name, at))
        elif name.rpartition("-")[2] in names.MONSTER_WORDS:
            self._add(lurker(names.STAND_IN, at, name.replace("-", " ").title()))
            advice = f"A content file with [monsters.{name}] gives it its own."
            self._assume(
                at, f"{piece.id} is unknown. Assumed: a {names.STAND_IN}'s stats. {advice}"
            )
        else:
            return ""
        return "monster"

    def _scenery(self, piece: Piece, name: str, at: str) -> str:
        marker = self._marker(name, (at,))
        if "stair" in name:
            self._entrances.append((1, marker))
        elif name == "arrow":
            self._entrances.append((6, marker))
        elif name in self.box.heroes:
            self._entrances.append((4, marker))
        what = "is drawn on the map" if name in (*self.box.heroes, "arrow") else "is unknown"
        self._assume(at, f"{piece.id} {what}. Assumed: a marker on one square, with no effect.")
        return "other piece"

    def _marker(self, label: str, places: tuple[str, ...], kind: str = "scenery") -> Feature:
        return self._add(Feature(f"{label}-{places[0]}", kind, label, places, audience=GM))

    def _note_crowding(self) -> None:
        taken = {place: f.label for f in self.features.values() if f.blocks for place in f.places}
        for feature in self.features.values():
            place, name = feature.places[0], feature.label
            if feature.kind in ("monster", "trap", "furniture") and self.grid.area[place] == ROCK:
                self._assume(place, f"the {name} is in solid rock. It stays there, out of reach.")
            elif feature.kind == "monster" and place in taken:
                text = (
                    f"the {name} is on the {taken[place]}, and appears on the nearest free square."
                )
                self._assume(place, text)
            elif feature.kind == "monster":
                taken[place] = name

    def _note_blocked_doors(self) -> None:
        """Quests like to hide a door behind a bookcase, and say in prose how it moves."""
        solid = {place: f for f in self.features.values() if f.blocks for place in f.places}
        for door in (f for f in self.features.values() if f.kind in ("door", "secret-door")):
            for place in (place for place in door.places if place in solid):
                advice = f"`gm remove {solid[place].id}` clears the way."
                self._assume(place, f"the {solid[place].label} blocks the {door}. {advice}")

    def _choose_start(self, source: Source) -> str:
        solid = {place for f in self.features.values() if f.blocks for place in f.places}
        floor = {p: a for p, a in self.grid.area.items() if a != ROCK and p not in solid}
        if not floor:
            source.problem("", "every square is dark or blocked, so the heroes have nowhere to be.")
            source.check()
        ranked = [entrance for _, entrance in sorted(self._entrances, key=lambda pair: pair[0])]
        if not (usable := [f for f in ranked if any(place in floor for place in f.places)]):
            place = self._quiet_square(floor)
            self._add(Feature(STAIRWAY, STAIRWAY, "start", (place,)))
            return (
                f"No stairway or entrance can be used. Assumed: the start is {place}. {MOVE_START}"
            )
        chosen, places = usable[0], tuple(place for place in usable[0].places if place in floor)
        if chosen.label != STAIRWAY:
            self._add(Feature(STAIRWAY, STAIRWAY, "start", places))
            return f"No stairway can be used. Assumed: the start is the {chosen}. {MOVE_START}"
        del self.features[chosen.id]
        self._add(Feature(STAIRWAY, STAIRWAY, STAIRWAY, places))
        others = [str(f) for f in ranked if f is not chosen]
        rather = f", not the {' or the '.join(others)}" if others else ""
        return f"Assumed: the start is the {chosen}{rather}. {MOVE_START}"

    def _quiet_square(self, floor: Mapping[str, str]) -> str:
        """A square of corridor if there is one, as near to a door as may be."""
        doors: Sequence[str] = [f.places[0] for f in self.features.values() if f.kind == "door"]
        used = {place for feature in self.features.values() for place in feature.places}

        def unfitness(place: str) -> tuple[bool, bool, int]:
            return place in used, floor[place] != CORRIDOR, distance(place, [*doors, place][0])

        return min(floor, key=unfitness)
