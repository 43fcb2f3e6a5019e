"""Reading and writing users' files, and the jobs that work on a game without opening it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TextIO

from questlog.engine.content.reader import LARGEST_FILE
from questlog.engine.rulebook.book import Library
from questlog.events.errors import Damaged, FileProblem
from questlog.events.store.drafts import new_file
from questlog.events.store.file import FileLog
from questlog.rules import find_pack

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from questlog.replays.audit.verify import Verdict
    from questlog.replays.export.copies import Export
    from questlog.replays.history import Progress

AnyPath = str | PathLike[str]
LARGEST_XML = 4 * LARGEST_FILE  # In bytes.


@contextmanager
def _reading(path: AnyPath) -> Iterator[TextIO]:
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            yield file
    except OSError as error:
        raise FileProblem(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise FileProblem(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def read_text(path: AnyPath) -> str:
    with _reading(path) as file:
        if Path(path).suffix.lower() == ".xml":
            text = _decode_xml(path, file.buffer.read(LARGEST_XML + 1))
        else:
            text = file.read(LARGEST_FILE + 1)
    if len(text) > LARGEST_FILE:
        _too_large(path)
    return text


def _too_large(path: AnyPath) -> NoReturn:
    raise FileProblem(f"{path} is too large: the limit is {LARGEST_FILE:,} characters.")


def _decode_xml(path: AnyPath, data: bytes) -> str:
    """The parser reads the encoding that the file declares, and hands its markup on unchanged."""
    from xml.parsers import expat

    def refuse(*_: object) -> NoReturn:
        raise FileProblem(f"{path} declares XML entities or attributes, which are not accepted.")

    if len(data) > LARGEST_XML:
        _too_large(path)
    parts: list[str] = []
    parser = expat.ParserCreate()
    parser.DefaultHandler = parts.append
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse
    try:
        parser.Parse(data.lstrip(), True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        advice = 'If it is not UTF-8, its first line must say so, as in encoding="windows-1252".'
        raise FileProblem(f"{path} is not well-formed XML: {error}. {advice}") from None
    return "".join(parts)


def write_new(path: AnyPath, chunks: Iterable[bytes], *, private: bool = False) -> None:
    """Write a whole new file, or none. Only its owner may read a `private` one."""
    with new_file(Path(path), private=private) as draft, draft.open("wb") as file:
        file.writelines(chunks)


@contextmanager
def open_export(path: AnyPath) -> Iterator["Export"]:
    from questlog.replays.export.copies import LONGEST_LINE, Export

    with _reading(path) as file:
        yield Export(str(path), iter(lambda: file.readline(LONGEST_LINE + 1), ""))


def import_game(source: AnyPath, path: AnyPath, progress: "Progress | None" = None) -> int:
    """Make a game file from a JSON Lines export. Returns the number of entries."""
    from questlog.replays.export.copies import load

    with open_export(source) as export, FileLog.create(Path(path)) as log:
        return load(export, log, progress)


def verify(
    path: AnyPath,
    receipts: Sequence[str] = (),
    progress: "Progress | None" = None,
    library: Library = find_pack,
    *,
    executor: "Executor | None" = None,
) -> "Verdict":
    """Check a game file, even one that is too damaged to open.

    The workers of an `executor`, such as a pool of processes, share the deciding of a long game.
    """
    from questlog.replays.audit import verify

    with FileLog.open(Path(path), salvage=True) as log:
        return verify.verify(log, library, receipts, progress, executor)


def recover(
    path: AnyPath, out: AnyPath, progress: "Progress | None" = None
) -> tuple[int, Damaged | None]:
    """Save the intact history to a new file. Returns its length, and the damage that ended it."""
    from questlog.replays.export.copies import salvage

    with FileLog.open(Path(path), salvage=True) as source:
        claims = []
        with suppress(Damaged):
            claims.append(source.head()[0])
        with suppress(Damaged):
            claims.append(source.last_stored())
        with FileLog.create(Path(out)) as log:
            return salvage(source, max(claims, default=1 << 40) or 1, log, progress)
