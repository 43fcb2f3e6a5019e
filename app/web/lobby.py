"""The server's folder: saved games, uploaded files, and starting a new game."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w
from attrs import field, frozen

from questlog.engine.commands.catalogue import Choice
from questlog.engine.notation import quote, slug
from questlog.engine.table import Table
from questlog.engine.tabletop.roster import Roster
from questlog.events.errors import FileProblem, QuestlogError, Refused, unknown
from questlog.events.parts import CORE, GM
from questlog.files import write_new
from questlog.game import Game
from questlog.pages.cards import Lore, cards, figure_icon, label_of
from questlog.pages.frames import Json
from questlog.rules import pack_names
from questlog.web import offers, views
from questlog.web.host import Host

SAVED, DOCUMENTS = (".questlog",), (".toml", ".xml")
LATEST = 3  # Sentences from a saved game's last evening.
_MEMORABLE = ("attack", "death", "treasure", "spell", "trap", "quest", "outcome", "note", "trade")


@frozen
class Recruit:
    kind: str
    name: str = ""
    player: str = ""


@frozen
class Beginning:
    """A game to `resume`, or a new one. Its party is a sample or file, or else the `heroes`."""

    resume: str = ""
    name: str = ""
    rules: str = "heroquest"
    quest: str = ""
    party: str = ""
    heroes: tuple[Recruit, ...] = ()
    content: tuple[str, ...] = ()
    dice: str = "engine"
    positions: str = "engine"
    options: Mapping[str, str] = field(factory=dict)


@frozen
class Upload:
    name: str
    text: str


def files_in(folder: Path, endings: tuple[str, ...]) -> list[str]:
    try:
        return sorted(path.name for path in folder.iterdir() if path.suffix.lower() in endings)
    except OSError as error:
        raise FileProblem(f"{folder} cannot be read: {error.strerror}.") from None


def _in_folder(folder: Path, name: str, endings: tuple[str, ...]) -> Path:
    if name not in (names := files_in(folder, endings)):
        raise unknown("file", name, names, "core.content")
    return folder / name


def _free_path(folder: Path, name: str, ending: str) -> Path:
    stem = slug(name)[:60] or "game"
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{ending}" for n in count(1))
    return next(path for path in paths if not path.exists())


def keep(folder: Path, upload: Upload) -> str:
    """Save a quest, party or content file beside the games, over no other. Returns its name."""
    stem, dot, ending = upload.name.rpartition(".")
    if (ending := dot + ending.lower()) not in DOCUMENTS:
        raise Refused("bad-file", "Choose a .toml or .xml file.", "core.content")
    path = _free_path(folder, stem, ending)
    write_new(path, [upload.text.encode()])
    return path.name


def _samples(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, label_of(name), group="Samples") for name in names]


@cache
def _pack(name: str) -> Json:
    table = Game.create(None, name, seed="lobby").table()
    book = table.book
    classes = book.part(Roster).classes(table) if book.parts(Roster) else {}
    bases = [pack.data for pack in book.packs[:-1] if pack.data.name != CORE]
    return {
        "name": name,
        "title": book.packs[-1].data.title,
        "base": bases[-1].title if bases else "",
        "geometry": table.state.geometry,
        "quests": _samples(book.samples("quest")),
        "parties": _samples(book.samples("party")),
        "classes": [
            {"value": kind, "label": label_of(kind), "icon": figure_icon(kind, foe=False)}
            for kind in classes
        ],
        "options": [each for each in offers.options(table) if each["name"] != "positions"],
    }


def _packs() -> list[Json]:
    found = []
    for name in pack_names():
        try:
            found.append(_pack(name))
        except QuestlogError as error:  # One broken pack must not close the lobby.
            found.append({"name": name, "title": name, "problem": str(error)})
    return sorted(found, key=lambda pack: bool(pack.get("base")))


def suggestions(table: Table, folder: Path) -> dict[tuple[str, str], list[Choice]]:
    """For the GM's forms, by verb and parameter: what is installed, or is in the folder."""
    book, in_use = table.book, table.state.packs
    titles = [pack.data.title for pack in book.packs]
    extras = (p for p in _packs() if p.get("base") in titles and p["name"] not in in_use)
    files = [Choice(quote(name), name) for name in files_in(folder, DOCUMENTS)]
    classes = book.part(Roster).classes(table) if book.parts(Roster) else {}
    return {
        ("pack", "PACK"): [Choice(pack["name"], pack["title"]) for pack in extras],
        ("content", "FILE"): files,
        ("join", "CLASS"): [Choice(kind, label_of(kind)) for kind in classes],
    }


def _saved(host: Host, path: Path) -> Json:
    held = host.game if path.resolve() == host.path else None
    try:
        with nullcontext(held) if held else Game.open(path) as game:
            state = game.now.state
            lines = [line for line in views.story(game, GM) if not line["abandoned"]]
            beats = (beat for line in lines for beat in line["beats"])
            return {
                "file": path.name,
                "name": label_of(path.stem),
                "open": bool(held),
                "quest": state.quest,
                "played": game.entry(game.last).time,
                "heroes": [card for card in cards(state, Lore()) if card.side == "hero"],
                "latest": [beat.text for beat in beats if beat.topic in _MEMORABLE][-LATEST:],
            }
    except QuestlogError as error:
        return {"file": path.name, "name": path.name, "played": 0, "problem": str(error)}


def lobby(host: Host) -> Json:
    games = [_saved(host, host.folder / name) for name in files_in(host.folder, SAVED)]
    return {
        "games": sorted(games, key=lambda game: -game["played"]),
        "files": files_in(host.folder, DOCUMENTS),
        "packs": _packs(),
    }


def begin(host: Host, wanted: Beginning) -> str:
    """Resume a game or start one. Returns the GM's token."""
    if wanted.resume:
        host.open(_in_folder(host.folder, wanted.resume, SAVED))
        return host.tokens()[GM]

    def document(name: str) -> str:
        return str(_in_folder(host.folder, name, DOCUMENTS)) if "." in name else name

    path = _free_path(host.folder, wanted.name, SAVED[0])
    with TemporaryDirectory() as scratch:
        Game.create(
            path,
            wanted.rules,
            quest=document(wanted.quest),
            party=_party_file(Path(scratch), wanted) if wanted.heroes else document(wanted.party),
            content=[document(name) for name in wanted.content],
            dice=wanted.dice,
            positions=wanted.positions,
            options=wanted.options,
        ).close()
    host.open(path)
    return host.tokens()[GM]


def _party_file(folder: Path, wanted: Beginning) -> Path:
    rows = ({"class": h.kind, "name": h.name, "player": h.player} for h in wanted.heroes)
    heroes = [{key: value.strip() for key, value in row.items() if value.strip()} for row in rows]
    (path := folder / "party.toml").write_text(tomli_w.dumps({"hero": heroes}), "utf-8")
    return path
