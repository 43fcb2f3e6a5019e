"""The rule packs. Each sub-package is one, and is imported only when a game uses it."""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from questlog.engine.content import Source
from questlog.engine.driver import core
from questlog.engine.notation import slug
from questlog.engine.pack import Pack
from questlog.events.errors import unknown

T = TypeVar("T")


def pack_names() -> list[str]:
    found = Path(__file__).parent.glob("*/rules.toml")
    return sorted(path.parent.name.replace("_", "-") for path in found)


@cache
def find_pack(name: str) -> Pack:
    if slug(name) == core.name:
        return core
    if slug(name) not in pack_names():
        raise unknown("rule pack", name, pack_names(), "core.house-rules")
    pack: Pack = import_module(f"{__name__}.{slug(name).replace('-', '_')}").pack
    return pack


def source(beside: str, name: str) -> Source:
    """One of a pack's TOML files, given the `__file__` of a module beside it."""
    return Source(name, Path(beside).with_name(name).read_text(encoding="utf-8"))


def read_data(beside: str, name: str, kind: type[T]) -> T:
    return source(beside, name).read(kind)


def samples(beside: str, folder: str, *names: str) -> dict[str, Callable[[], str]]:
    """A pack's sample quests or parties by name, the default first."""
    paths = {name: Path(beside).with_name(folder) / f"{name}.toml" for name in names}
    return {name: partial(path.read_text, encoding="utf-8") for name, path in paths.items()}
