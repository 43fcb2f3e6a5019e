"""Names that a pack's own code spells out, which no type checker can hold to the rules."""

import ast
from collections.abc import Collection, Iterator, Mapping

from questlog.engine.checks.names import merged
from questlog.engine.checks.unread import Unread, slip_for
from questlog.engine.rulebook.book import Rulebook
from questlog.events.parts import HERO, HEROES, MONSTERS

_FIRST, _SECOND, _THIRD = slice(0, 1), slice(1, 2), slice(2, 3)
# For each of the table's methods, which of its arguments are names, and of what sort.
_ARGUMENTS: dict[str, dict[str, "slice[int | None, int | None, None]"]] = {
    "stat": {"stat": _SECOND, "circumstance": slice(2, None)},
    "reckon": {"stat": _SECOND, "circumstance": slice(2, None)},
    "gain": {"item or effect": _SECOND, "duration": _THIRD},
    **{method: {"item or effect": _SECOND} for method in ("has", "effect", "lose", "item", "give")},
    **{method: {"counter": _SECOND} for method in ("counter", "set_counter", "add")},
    "expire": {"duration": slice(1, None)},
    "advance": {"trigger": _SECOND},
    "option": {"option": _FIRST},
}
_KEYWORDS = {"stat": "stat", "until": "duration"}
_COMPARED = {"phase": "phase", "tags": "tag", "verb": "command", "side": "side"}
_CLOSED = ("phase", "trigger", "option")  # Of the other sorts, a pack may make up its own.


def misspelt(book: Rulebook, file: str, code: str) -> Iterator[Unread]:
    """The code is parsed, and never run."""
    valid = _valid(book)
    for sort, name in _spelt_out(ast.parse(code)):
        if not isinstance(name.value, str) or not name.value or name.value in valid[sort]:
            continue
        meant = slip_for(name.value, valid[sort])
        if meant or sort in _CLOSED:
            hint = f" Did you mean {meant!r}?" if meant else ""
            message = f"there is no {sort} {name.value!r}.{hint}"
            yield Unread(f"{file}, line {name.lineno}", message, name.value)


def _valid(book: Rulebook) -> Mapping[str, Collection[str]]:
    names, machines = merged(book.packs), book.machines.values()
    tags = [*names.tags.values(), *(w.valid for sort, w in names.words.items() if "tag" in sort)]
    on_traits = [tag for trait in book.traits.values() for tag in trait.tags]
    return {
        "stat": names.stats,
        "circumstance": " ".join(names.stats.values()).split(),
        "counter": [*names.stats, *names.words["counter"].valid.split()],
        "item or effect": [*book.traits, *names.words["effect"].valid.split()],
        "command": [name for verbs in book.verbs.values() for name in verbs],
        "side": [HEROES, MONSTERS],
        "duration": " ".join(names.durations.values()).split(),
        "tag": [HERO, *" ".join(tags).split(), *on_traits],
        "phase": [str(phase) for machine in machines for phase in machine.phases],
        "trigger": book.gates,
        "option": book.options,
    }


def _spelt_out(tree: ast.AST) -> Iterator[tuple[str, ast.Constant]]:
    for node in ast.walk(tree):
        found: list[tuple[str, ast.AST]] = []
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            for sort, which in _ARGUMENTS.get(node.func.attr, {}).items():
                found += ((sort, argument) for argument in node.args[which])
            found += ((_KEYWORDS[k.arg], k.value) for k in node.keywords if k.arg in _KEYWORDS)
        elif isinstance(node, ast.Subscript) and getattr(node.value, "attr", "") == "profile":
            found.append(("stat", node.slice))
        elif isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            for sort in filter(None, map(_sort_read, sides)):
                found += ((sort, each) for side in sides for each in _members(side))
        yield from ((sort, name) for sort, name in found if isinstance(name, ast.Constant))


def _members(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple | ast.List | ast.Set) else [node]


def _sort_read(node: ast.expr) -> str:
    """The sort of name that `table.phase(...)`, `figure.tags` or the like gives."""
    called = node.func if isinstance(node, ast.Call) else node
    return _COMPARED.get(called.attr, "") if isinstance(called, ast.Attribute) else ""
