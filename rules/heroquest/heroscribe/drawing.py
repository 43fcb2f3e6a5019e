"""A HeroScribe file as plain values, whichever editor saved it."""

import re
from collections.abc import Iterator
from math import ceil, floor
from unicodedata import normalize
from xml.etree.ElementTree import Element, ParseError

from attrs import define, field, frozen
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from questlog.engine.api import Source, slug
from questlog.rules.heroquest.components import HIGHEST_STAT, STATS

WIDE, HIGH = 26, 19  # One board, in squares.
MOST_BOARDS, MOST_OBJECTS, MOST_TAGS, DEEPEST = 16, 2_000, 20_000, 30
ROTATIONS = ("downward", "rightward", "upward", "leftward")
_NUMBER = re.compile(r"[-+]?[0-9]{1,4}(\.[0-9]{0,20})?")
_KEPT = "\n\u200c\u200d"  # Emoji and some scripts are written with these joiners.
_LINES = ("br", "p", "div", "li", "tr", "note", "mark")


@frozen
class Piece:
    """`left` and `top` count from 1 on its own board. It was drawn `askew` if between squares."""

    id: str
    board: int
    left: int
    top: int
    rotation: str
    askew: bool

    @property
    def sideways(self) -> bool:
        return self.rotation in ("rightward", "leftward")


@frozen
class Bridge:
    column: int
    row: int
    position: int
    horizontal: bool


@frozen
class Stats:
    """A monster that the file describes, and the ID of the icon that stands for it."""

    name: str
    icon: str
    numbers: dict[str, int]


@define
class Drawing:
    """`width` and `height` count boards. `dark` holds a set of (left, top) for each board."""

    title: str = ""
    region: str = ""
    width: int = 1
    height: int = 1
    speech: str = ""
    dark: list[set[tuple[int, int]]] = field(factory=list)
    pieces: list[Piece] = field(factory=list)
    bridges: list[Bridge] = field(factory=list)
    stats: list[Stats] = field(factory=list)
    notes: list[str] = field(factory=list)
    remarks: list[str] = field(factory=list)


def parse(source: Source) -> Drawing:
    """Raises Refused."""
    reader = _Reader(source)
    if (root := _root(source)) is not None:
        reader.quest(root)
    source.check()
    return reader.drawing


def _root(source: Source) -> Element | None:
    """The DTD that a file names is never loaded, and it may declare nothing of its own."""
    declares = "the file declares XML entities or attributes, which are not accepted."
    if source.text.count("<") > MOST_TAGS:
        problem = f"a HeroScribe file may have at most {MOST_TAGS:,} tags."
    elif "<!ATTLIST" in source.text:
        problem = declares
    else:
        try:
            root: Element = fromstring(source.text.lstrip())
        except DefusedXmlException:
            problem = declares
        except (ParseError, ValueError, LookupError) as error:
            problem = f"this is not well-formed XML: {error}."
        else:
            if not (problem := _normalise(root)):
                return root
    source.problem("", problem)
    return None


def _normalise(root: Element) -> str:
    """Put names in lower case. Returns what makes this no quest, if anything."""
    level = [root]
    for _ in range(DEEPEST):
        for element in level:
            element.tag = element.tag.rpartition("}")[2].lower()
            element.attrib = {k.lower(): _clean(v) for k, v in element.attrib.items()}
        level = [child for element in level for child in element]
    if level:
        return f"elements may be nested at most {DEEPEST} deep."
    return "" if root.tag == "quest" else f"expected a HeroScribe <quest>, not <{root.tag:.40}>."


def _clean(text: str) -> str:
    kept = "".join(c if c.isprintable() or c in _KEPT else " " for c in text)
    lines = kept.split("\n")
    return normalize("NFC", "\n".join(filter(None, map(str.strip, lines))))


def _words(element: Element) -> Iterator[str]:
    """Notes may hold HTML."""
    if element.tag in _LINES:
        yield "\n"
    elif element.tag in ("td", "th"):
        yield " "
    if element.tag == "mark" and element.get("id"):
        yield f"{element.get('id')}: "
    if element.tag == "img":
        yield f"[picture: {element.get('alt') or element.get('src', '')}]"
    yield element.text or ""
    for child in element:
        yield from _words(child)
        yield child.tail or ""


def _text(element: Element) -> str:
    return _clean("".join(_words(element)))


def _named(element: Element) -> str:
    """A monster, with its count if it has one."""
    name = _text(element) or element.get("id") or element.get("name") or _everything(element)
    return f"{element.get('count', '')} {name}".strip()


def _everything(element: Element) -> str:
    """For elements whose shape we do not know."""
    values = (f"{key}={value}" for part in element.iter() for key, value in part.attrib.items())
    return " ".join([*values, *_text(element).split()])


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source, self.drawing = source, Drawing()

    def quest(self, root: Element) -> None:
        drawing, boards = self.drawing, root.findall("board")
        drawing.title, drawing.region = root.get("name", ""), root.get("region", "")
        drawing.width = self._whole(root, "quest", "width", "1")
        drawing.height = self._whole(root, "quest", "height", "1")
        self._check_size(len(boards), sum(len(board.findall("object")) for board in boards))
        if name := root.get("boardname"):
            drawing.remarks.append(f"The file names the board {name!r}. Assumed: the standard one.")
        for number, board in enumerate(boards):
            self._board(number, board)
        offsets = (o.get(key, "") for o in root.iter("object") for key in ("xoffset", "yoffset"))
        if any(re.search("[1-9]", offset) for offset in offsets):
            remark = "Some icons have offsets. Assumed: each is on its stated square."
            drawing.remarks.append(remark)
        for element in root:
            self._part(element)
        if kinds := [kind.get("id", "") for kind in root.findall("kind")]:
            drawing.remarks.append(f"Not used in play: the editor's menus ({', '.join(kinds)}).")
        drawing.title = drawing.title or "A HeroScribe quest"

    def _check_size(self, boards: int, objects: int) -> None:
        width, height, problem = self.drawing.width, self.drawing.height, self.source.problem
        if min(width, height) < 1 or max(width * height, boards) > MOST_BOARDS:
            reason = f"a quest has from 1 to {MOST_BOARDS} boards, not {width} by {height}."
            problem("quest", reason)
        elif not 1 <= boards <= width * height:
            problem("quest", f"it is {width} by {height} boards, but the file has {boards}.")
        elif objects > MOST_OBJECTS:
            problem("quest", f"a quest has at most {MOST_OBJECTS:,} objects, not {objects:,}.")
        self.source.check()
        if boards < width * height:
            self.drawing.width, self.drawing.height = min(width, boards), ceil(boards / width)
            self.drawing.remarks.append(
                f"The file counts {width} by {height} boards and holds {boards}. "
                "Assumed: the rest are unused."
            )
        if not objects:
            self.drawing.remarks.append("The map is empty. `gm place` puts pieces on it.")

    def _part(self, element: Element) -> None:
        drawing, text = self.drawing, _text(element) if element.tag != "board" else ""
        match element.tag:
            case "board" | "kind":
                pass
            case "bridge":
                self._bridge(element)
            case "title" if text:
                drawing.title = " ".join(text.split())
            case "subtitle" | "speech" | "questtext":
                drawing.speech = " ".join(f"{drawing.speech} {text}".split())
            case "note" | "notes":
                notes = element.findall("note") if _only_notes(element) else [element]
                drawing.notes += map(_text, notes)
            case "wanderingmonster":
                nested = [_named(monster) for monster in element.findall("monster")]
                name = " and ".join(nested) or _named(element)
                drawing.notes.append(name if ":" in name else f"Wandering monster: {name}")
            case "monsterstat":
                self._stats(element)
            case _:
                self._unused(element)

    def _stats(self, element: Element) -> None:
        """A stat that is no plain number is left for the GM to give."""
        name, icon = element.get("name", ""), element.get("heroscribe_symbol_id", "")[:60]
        given = {stat: text for stat in STATS if (text := element.get(stat))}
        numbers = {stat: int(text) for stat, text in given.items() if _is_a_stat(stat, text)}
        if numbers and any(slug(word)[:1].isalpha() for word in (name, icon)):
            self.drawing.stats.append(Stats(name, icon, numbers))
            for stat in (stat for stat in given if stat not in numbers):
                self.drawing.remarks.append(f"Not used in play: {name}'s {stat}, {given[stat]!r}.")
        else:
            self._unused(element)

    def _unused(self, element: Element) -> None:
        remark = f"Not used in play: <{element.tag}> {_everything(element)}"
        self.drawing.remarks.append(remark.strip())

    def _board(self, number: int, board: Element) -> None:
        self.drawing.dark.append(set())
        counts = {"dark": 0, "object": 0}
        for element in board:
            if element.tag not in counts:
                self._unused(element)
                continue
            counts[element.tag] += 1
            place = f"board {number + 1}, {element.tag} #{counts[element.tag]}"
            (self._dark if element.tag == "dark" else self._object)(number, element, place)

    def _dark(self, board: int, element: Element, place: str) -> None:
        left, top = (self._whole(element, place, key) for key in ("left", "top"))
        width, height = (self._whole(element, place, key, "1") for key in ("width", "height"))
        xs = range(max(left, 1), min(left + width, WIDE + 1))
        ys = range(max(top, 1), min(top + height, HIGH + 1))
        self.drawing.dark[board].update((x, y) for x in xs for y in ys)
        if not xs or not ys:
            self.drawing.remarks.append(f"Not used in play: {place}, which is off the board.")

    def _object(self, board: int, element: Element, place: str) -> None:
        if not slug(id := element.get("id", "")[:60]):
            self.source.problem(place, "it has no id.")
        rotation = element.get("rotation") or ROTATIONS[0]
        rotation = self.source.known(place, "rotation", rotation, ROTATIONS)
        left, top = (self._number(element, place, key) for key in ("left", "top"))
        askew = not (left.is_integer() and top.is_integer())
        piece = Piece(id, board, floor(left + 0.5), floor(top + 0.5), rotation, askew)
        self.drawing.pieces.append(piece)

    def _bridge(self, element: Element) -> None:
        drawing, place = self.drawing, f"bridge #{len(self.drawing.bridges) + 1}"
        column, row = (self._whole(element, place, key) for key in ("column", "row"))
        position = self._whole(element, place, "position")
        way = element.get("orientation", "")
        way = self.source.known(place, "orientation", way, ("horizontal", "vertical"))
        drawing.bridges.append(Bridge(column, row, position, way == "horizontal"))

    def _number(self, element: Element, place: str, key: str, default: str = "") -> float:
        if _NUMBER.fullmatch(text := element.get(key, default)):
            return float(text)
        said = f"is {text[:20]!r}, not a number below 10,000" if text else "is missing"
        self.source.problem(place, f"{key} {said}.", text[:20])
        return 1.0

    def _whole(self, element: Element, place: str, key: str, default: str = "") -> int:
        if not (number := self._number(element, place, key, default)).is_integer():
            self.source.problem(place, f"{key} is {number}, not a whole number.")
        return int(number)


def _is_a_stat(stat: str, text: str) -> bool:
    least = 1 if stat == "body" else 0
    return bool(re.fullmatch("[0-9]{1,2}", text)) and least <= int(text) <= HIGHEST_STAT


def _only_notes(element: Element) -> bool:
    loose = "".join([element.text or "", *(child.tail or "" for child in element)]).strip()
    return not loose and all(child.tag == "note" for child in element)
