"""Setting a drawing's pieces out as hidden features, and noting what had to be assumed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import CORRIDOR, GM, Feature, Figure, bestiary, placing
from questlog.rules.heroquest import geometry, large, pieces, rock, traps
from questlog.rules.heroquest.components import ROCK
from questlog.rules.heroquest.heroscribe import boards, catalogue
from questlog.rules.heroquest.heroscribe.cast import Cast
from questlog.rules.heroquest.heroscribe.drawing import HIGH, WIDE, Drawing, Piece

# The wall of its square that a secret door is in.
WALLS = {"downward": (0, -1), "upward": (0, 1), "rightward": (-1, 0), "leftward": (1, 0)}
OUTER_DOOR, STAIRWAY = "outer-door", "stairway"
INNER_WAY_IN = 5  # As `Entry.start`, for a DoorIn that is not in the outer wall.
COUNTED = ("monster", "door", "secret-door", "trap")
MOVE_START = "`gm start SQUARE` moves it."


class Setting:
    def __init__(self, source: ql.Source, drawing: Drawing, cast: Cast) -> None:
        self.drawing, self.cast, self.rows = drawing, cast, boards.lay(drawing)
        self.features: dict[str, Feature] = {}
        self.marks: list[tuple[str, str]] = []
        self._assumed: dict[str, list[str]] = {}  # By sentence, the squares that it is about.
        self._entrances: list[tuple[int, Feature]] = []  # The lowest number is the likeliest.
        self._drawn = [(piece, cast.look_up(piece.id)) for piece in drawing.pieces]
        self._lay_rooms()
        self.grid = ql.grid(self.rows)
        for piece, entry in self._drawn:
            self._set_out(piece, entry)
        self._note_crowding()
        self._note_blocked_doors()
        self._note_ways()
        self._start = self._choose_start(source)

    def summary(self) -> str:
        roles = Counter(e.role if e.role in COUNTED else "other-piece" for _, e in self._drawn)
        roles["trap"] += sum(1 for _, entry in self._drawn if entry.trap)
        counts = [ql.counted(roles[role], ql.words(role)) for role in (*COUNTED, "other-piece")]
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
            ids = (f"{feature.id}-{n}" for n in count(2))
            feature = evolve(feature, id=next(id for id in ids if id not in self.features))
        self.features[feature.id] = feature
        return feature

    def _square(self, piece: Piece, dx: int = 0, dy: int = 0) -> str:
        """The nearest square of the piece's own board."""
        left, top = boards.origin(self.drawing, piece.board)
        x, y = min(max(piece.left + dx, 1), WIDE), min(max(piece.top + dy, 1), HIGH)
        return ql.square(left + x - 1, top + y - 1)

    def _footprint(self, piece: Piece, size: catalogue.Entry) -> tuple[str, ...]:
        wide, high = (size.height, size.width) if piece.sideways else (size.width, size.height)
        cells = ((dx, dy) for dy in range(high) for dx in range(wide))
        return tuple(dict.fromkeys(self._square(piece, *cell) for cell in cells))

    def _lay_rooms(self) -> None:
        for number, (piece, entry) in enumerate(self._drawn):
            places = self._footprint(piece, entry) if entry.role == "room" else ()
            if places and len({ql.grid(self.rows).area[place] for place in places} - {ROCK}) > 1:
                self.rows = boards.with_room(self.rows, places, chr(ord(rock.FIRST_TILE) + number))
                self._assume(places[0], f"assumed: {piece.id} replaces the walls under it.")

    def _set_out(self, piece: Piece, entry: catalogue.Entry) -> None:
        places = self._footprint(piece, entry)
        at, least = places[0], 0 if entry.role == "door" else 1
        if not (least <= piece.left <= WIDE and least <= piece.top <= HIGH):
            self._assume(at, f"{piece.id} is drawn off the board. Assumed: this square.")
        elif piece.askew and entry.role != "mark":
            self._assume(at, f"{piece.id} is drawn between squares. Assumed: this one.")
        if entry.told:
            self._assume(at, entry.told)
        match entry.role:
            case "mark":
                self.marks.append((entry.label, at))
            case "door" | "secret-door":
                self._door(piece, entry, at)
            case "trap":
                self._trap(piece, entry, places)
            case "furniture":
                self._add(pieces.furnishing(entry.label, places, GM))
                if entry.trap:
                    self._add(traps.trap(entry.trap, at))
            case "rubble":
                for place in places:
                    self._add(traps.rubble(place, GM))
            case "monster" | "ally":
                self._figure(piece, entry, places)
            case _:
                self._scenery(piece, entry, places)

    def _door(self, piece: Piece, entry: catalogue.Entry, at: str) -> None:
        across = (1, 0) if piece.sideways else (0, 1)
        step = WALLS[piece.rotation] if entry.role == "secret-door" else across
        sides = list(dict.fromkeys((at, self._square(piece, *step))))
        floor = [place for place in sides if self.grid.area[place] != ROCK]
        if len(floor) < 2:
            place = (floor or sides)[0]
            kind = "secret" if entry.role == "secret-door" else "scenery"
            marker = Feature(f"{OUTER_DOOR}-{place}", kind, OUTER_DOOR, (place,), audience=GM)
            self._offer_as_start(entry, self._add(marker))
            self._assume(place, f"{piece.id} leads off the board or into rock, so it stays shut.")
            return
        door = pieces.doorway(sides, entry.role, GM)
        door = self._add(evolve(door, label=entry.label, state=entry.state or door.state))
        if entry.trap:
            self._add(evolve(traps.trap(entry.trap, at), places=door.places))
        if len({self.grid.area[place] for place in sides}) == 1:
            self._assume(at, f"{piece.id} is in no wall, so it stops nobody.")
        if entry.inward:
            self._entrances.append((INNER_WAY_IN, evolve(door, id="", places=(at,))))

    def _trap(self, piece: Piece, entry: catalogue.Entry, places: tuple[str, ...]) -> None:
        trap = traps.trap(entry.label, places[0])
        self._add(evolve(trap, places=places, details={**trap.details, **entry.details}))
        if not entry.known:
            text = f"{piece.id} is unknown. Assumed: a trap on one square; you say what it costs."
            self._assume(places[0], text)
        elif not traps.has_a_rule(entry.label):
            self._assume(places[0], f"you say what {piece.id} costs when it is sprung.")

    def _figure(self, piece: Piece, entry: catalogue.Entry, places: tuple[str, ...]) -> None:
        kind = self.cast.enlist(entry)
        tags = [geometry.LARGE] if entry.width > 1 and not self.cast.is_large(kind) else []
        if entry.width > 1 and piece.sideways:
            tags.append(large.UPRIGHT)
        wanted = Figure("", "", kind, ql.MONSTERS, ql.MONSTERS, "", {}, tuple(tags))
        if entry.role == "ally":
            wanted = evolve(wanted, side=ql.HEROES, seat=GM)
            self._assume(places[0], f"assumed: {piece.id} is an ally, played by you.")
        elif not entry.known:
            self._assume(places[0], f"{piece.id} is unknown. Assumed from its name: a monster.")
        self._add(evolve(bestiary.lurker(None, wanted, places[0]), places=places))

    def _scenery(self, piece: Piece, entry: catalogue.Entry, places: tuple[str, ...]) -> None:
        at, state = places[0], placing.KEPT_BACK if entry.role == "secret" else ""
        marker = Feature(f"{entry.label}-{at}", "scenery", entry.label, places, state, audience=GM)
        self._offer_as_start(entry, self._add(evolve(marker, details=entry.details)))
        if state:
            what = "is for your eyes" if entry.known else "is unknown"
            self._assume(at, f"{piece.id} {what}. It stays hidden until `gm reveal SQUARE`.")
        elif pieces.WAY not in entry.details:
            self._assume(at, f"{piece.id} can be walked on, and any effect is yours to apply.")

    def _offer_as_start(self, entry: catalogue.Entry, feature: Feature) -> None:
        if entry.start is not None:
            self._entrances.append((entry.start, feature))

    def _note_ways(self) -> None:
        families: dict[str, list[Feature]] = {}
        for feature in self.features.values():
            if family := feature.details.get(pieces.WAY):
                families.setdefault(family, []).append(feature)
        for first, *others in families.values():
            if others:
                ends = ql.listed([str(end) for end in others], "or")
                self._assume(first.places[0], f"`travel` leads from here to the {ends}, and back.")
            elif first.label != STAIRWAY:
                self._assume(first.places[0], f"the {first.label} has no pair, and leads nowhere.")

    def _note_crowding(self) -> None:
        taken = {place: f.label for f in self.features.values() if f.blocks for place in f.places}
        for feature in self.features.values():
            place, name = feature.places[0], feature.label
            if feature.kind in ("monster", "trap", "furniture") and self.grid.area[place] == ROCK:
                self._assume(place, f"the {name} is in solid rock. It stays there, out of reach.")
            elif feature.kind == "monster" and place in taken:
                where = f"the {name} is on the {taken[place]}"
                text = f"{where}, and appears on the nearest free square."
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

    def _choose_start(self, source: ql.Source) -> str:
        solid = {place for f in self.features.values() if f.blocks for place in f.places}
        floor = {p: a for p, a in self.grid.area.items() if a != ROCK and p not in solid}
        if not floor:
            source.problem("", "every square is dark or blocked, so the heroes have nowhere to be.")
            source.check()
        ranked = [entrance for _, entrance in sorted(self._entrances, key=lambda pair: pair[0])]
        if not (usable := [f for f in ranked if any(place in floor for place in f.places)]):
            place = self._quiet_square(floor)
            self._add(Feature(STAIRWAY, STAIRWAY, "start", (place,)))
            assumed = f"Assumed: the start is {place}."
            return f"No stairway or entrance can be used. {assumed} {MOVE_START}"
        chosen, places = usable[0], tuple(place for place in usable[0].places if place in floor)
        if chosen.label != STAIRWAY:
            self._add(Feature(STAIRWAY, STAIRWAY, "start", places))
            return f"No stairway can be used. Assumed: the start is the {chosen}. {MOVE_START}"
        del self.features[chosen.id]
        self._add(evolve(chosen, id=STAIRWAY, kind=STAIRWAY, places=places, audience=ql.EVERYONE))
        others = [str(f) for f in ranked if f is not chosen]
        rather = f", not the {' or the '.join(others)}" if others else ""
        return f"Assumed: the start is the {chosen}{rather}. {MOVE_START}"

    def _quiet_square(self, floor: Mapping[str, str]) -> str:
        """A square of corridor if there is one, as near to a door as may be."""
        doors: Sequence[str] = [f.places[0] for f in self.features.values() if f.kind == "door"]
        used = {place for feature in self.features.values() for place in feature.places}

        def unfitness(place: str) -> tuple[bool, bool, int]:
            return place in used, floor[place] != CORRIDOR, ql.distance(place, [*doors, place][0])

        return min(floor, key=unfitness)
