"""The rule packs. Each sub-package is one, and is imported only when a game uses it."""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from questlog.engine.content.reader import Source
from questlog.engine.decide.driver import core
from questlog.engine.notation import slug
from questlog.engine.pack import Pack
from questlog.engine.rulebook.chapter import PackData
from questlog.events.errors import Refused, unknown

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

T = TypeVar("T")
ENTRY_POINTS = "questlog.packs"


def _shipped() -> list[str]:
    found = Path(__file__).parent.glob("*/rules.toml")
    return sorted(path.parent.name.replace("_", "-") for path in found)


def _installed() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {slug(point.name): point for point in entry_points(group=ENTRY_POINTS)}


def pack_names() -> list[str]:
    return list(dict.fromkeys([*_shipped(), *sorted(_installed())]))


@cache
def find_pack(name: str) -> Pack:
    """One of ours, or else one that another distribution has installed."""
    if (wanted := slug(name)) == core.name:
        return core
    if wanted in _shipped():
        pack: Pack = import_module(f"{__name__}.{wanted.replace('-', '_')}").pack
        return pack
    if (point := _installed().get(wanted)) is None:
        raise unknown("rule pack", name, pack_names(), "core.house-rules")
    try:
        pack = point.load()
        if not isinstance(pack, Pack) or pack.name != wanted:
            raise TypeError(f"{point.value} is not a Pack named {wanted!r}")
    except Exception as error:
        reason = f"The rule pack {wanted} cannot be loaded: {error}"
        raise Refused("bad-pack", reason, "core.house-rules") from error
    return pack


def import_rules(package: str) -> None:
    """Import each module of a package, since that hooks its rules into their pack."""
    for path in sorted(Path(import_module(package).__path__[0]).glob("[!_]*.py")):
        if path.stem != "api":  # It has no rules, and may load what only house rules need.
            import_module(f"{package}.{path.stem}")


def source(beside: str, name: str) -> Source:
    """One of a pack's TOML files, given the `__file__` of a module beside it."""
    return Source(name, Path(beside).with_name(name).read_text(encoding="utf-8"), shipped=True)


def read_data(beside: str, name: str, kind: type[T]) -> T:
    return source(beside, name).read(kind)


def samples(beside: str, folder: str, *names: str) -> dict[str, Callable[[], str]]:
    """A pack's sample quests or parties by name, the default first."""
    paths = {name: Path(beside).with_name(folder) / f"{name}.toml" for name in names}
    return {name: partial(path.read_text, encoding="utf-8") for name, path in paths.items()}


def load_pack(beside: str, **code: Any) -> Pack:
    """The pack of the rules.toml beside a module, with its samples. `code` is as for `Pack`."""
    data = read_data(beside, "rules.toml", PackData)
    shipped = {
        "quest": samples(beside, "quests", *data.quests),
        "party": samples(beside, "parties", *data.parties),
    }
    return Pack(data, samples={kind: named for kind, named in shipped.items() if named}, **code)
