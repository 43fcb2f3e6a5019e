"""Making a new file so that it appears whole and on the disk, or not at all."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from questlog.events.errors import FileProblem

_SQLITE_SIDE_FILES = ("-journal", "-wal")


@contextmanager
def new_file(path: Path, *, private: bool, database: bool = False) -> Iterator[Path]:
    """An empty draft that becomes `path` when the block ends well. Never overwrites.

    Only its owner may read a `private` file.
    """
    taken = FileProblem(f"{path} already exists, and Questlog never overwrites a file.")
    if os.path.lexists(path):
        raise taken
    draft = path.parent / f".{os.urandom(8).hex()}.draft"
    try:
        with ExitStack() as on_failure:
            on_failure.callback(_remove, draft)
            draft.touch(0o600 if private else 0o666)
            yield draft
            _sync(draft, os.O_RDWR)
            path.touch(exist_ok=False)  # Claims the name, should two programs race for it.
            on_failure.callback(_remove, path)
            if database:
                _set_side_files_aside(path)
            draft.replace(path)
            _sync_folder(path.parent)
            on_failure.pop_all()
    except FileExistsError:
        raise taken from None
    except OSError as error:
        raise FileProblem(f"{path} cannot be written: {error.strerror}.") from None


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _set_side_files_aside(path: Path) -> None:
    """SQLite would roll an earlier file's journal into the new one.

    It is kept, because that file may have been renamed and still need it.
    """
    for ending in _SQLITE_SIDE_FILES:
        aside = path.with_name(f"{path.name[:40]}.orphaned-{os.urandom(4).hex()}{ending}")
        with suppress(FileNotFoundError):
            path.with_name(path.name + ending).rename(aside)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
            import fcntl

            with suppress(OSError):  # Network drives do not offer it.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _sync_folder(folder: Path) -> None:
    try:
        _sync(folder, os.O_RDONLY)
    except OSError as error:
        # Windows cannot open a folder, and some file systems cannot sync one.
        if error.errno not in (errno.EACCES, errno.EINVAL):
            raise
