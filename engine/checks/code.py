"""Names that a pack's own code spells out, which no type checker can hold to the rules."""

import ast
from collections.abc import Collection, Iterator, Mapping
from inspect import Parameter, isfunction, ismodule, signature, unwrap
from typing import Any, Literal, get_args, get_origin

from questlog.engine import sorts
from questlog.engine.checks.names import merged
from questlog.engine.checks.unread import Unread, slip_for
from questlog.engine.rulebook.book import Rulebook
from questlog.engine.sorts import Sort
from questlog.engine.table import Table
from questlog.events.parts import HERO, HEROES, MONSTERS, READY, SPENT, STOWED

Namespace = Mapping[str, Any]
_STATE = Sort("state")
_COMPARED = {"phase": sorts.PHASE, "tags": sorts.TAG, "verb": sorts.COMMAND, "side": sorts.SIDE}
# The sorts that are Literal types.
_BY_MEMBERS: Mapping[tuple[str, ...], Sort] = {
    (HEROES, MONSTERS): sorts.SIDE,
    (READY, STOWED, SPENT): _STATE,
}


def misspelt(book: Rulebook, file: str, code: str, namespace: Namespace) -> Iterator[Unread]:
    """The code is parsed, and never run. `namespace` holds the names that its module defines."""
    valid = _valid(book)
    for sort, literal in _spelt_out(ast.parse(code), namespace):
        name = literal.value
        if not isinstance(name, str) or not name or _is_among(name, valid[sort]):
            continue
        meant = slip_for(name, valid[sort])
        if meant or sort.closed:
            hint = f" Did you mean {meant!r}?" if meant else ""
            message = f"there is no {sort.label} {name!r}.{hint}"
            yield Unread(f"{file}, line {literal.lineno}", message, name)


def _is_among(name: str, valid: Collection[str]) -> bool:
    """A name may have a number, as in "fire-2"."""
    stem, _, number = name.rpartition("-")
    return name in valid or (number.isdecimal() and stem in valid)


def _valid(book: Rulebook) -> Mapping[Sort, Collection[str]]:
    names, machines = merged(book.packs), book.machines.values()
    tags = [*names.tags.values(), *(w.valid for sort, w in names.words.items() if "tag" in sort)]
    on_traits = [tag for trait in book.traits.values() for tag in trait.tags]
    return {
        sorts.STAT: names.stats,
        sorts.CIRCUMSTANCE: " ".join(names.stats.values()).split(),
        sorts.COUNTER: [*names.stats, *names.words["counter"].valid.split()],
        sorts.TRAIT: [*book.traits, *names.words["effect"].valid.split()],
        sorts.DURATION: " ".join(names.durations.values()).split(),
        sorts.TAG: [HERO, *" ".join(tags).split(), *on_traits],
        sorts.SYMBOL: sorted(book.faces | book.nouns),
        sorts.RULE: book.rules,
        sorts.COMMAND: [name for verbs in book.verbs.values() for name in verbs],
        sorts.SIDE: [HEROES, MONSTERS],
        sorts.PHASE: [str(phase) for machine in machines for phase in machine.phases],
        sorts.TRIGGER: book.gates,
        sorts.OPTION: book.options,
        _STATE: [READY, STOWED, SPENT],
    }


def _spelt_out(tree: ast.AST, namespace: Namespace) -> Iterator[tuple[Sort, ast.Constant]]:
    for node in ast.walk(tree):
        found: list[tuple[Sort | None, ast.expr]] = []
        if isinstance(node, ast.Call):
            found += ((_sort_of(p.annotation), given) for p, given in _arguments(node, namespace))
        elif isinstance(node, ast.Subscript) and getattr(node.value, "attr", "") == "profile":
            found.append((sorts.STAT, node.slice))
        elif isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            found += ((_sort_read(one), other) for one in sides for other in sides)
        yield from ((sort, name) for sort, given in found if sort for name in _literals(given))


def _arguments(call: ast.Call, namespace: Namespace) -> Iterator[tuple[Parameter, ast.expr]]:
    """Each argument of a call with the parameter that takes it, if the function is known."""
    waiting = _parameters(call.func, namespace)
    by_name = {parameter.name: parameter for parameter in waiting}
    for argument in call.args:
        if not waiting or isinstance(argument, ast.Starred):
            break
        yield waiting[0], argument
        if waiting[0].kind != Parameter.VAR_POSITIONAL:
            del waiting[0]
    yield from ((by_name[k.arg], k.value) for k in call.keywords if k.arg in by_name)


def _parameters(called: ast.expr, namespace: Namespace) -> list[Parameter]:
    """A method of something unknown is taken for the table's, if the table has one of its name."""
    if isfunction(function := _look_up(called, namespace)):
        return [_resolved(p, function) for p in signature(function).parameters.values()]
    if isinstance(called, ast.Attribute) and isfunction(method := getattr(Table, called.attr, 0)):
        return list(signature(method).parameters.values())[1:]
    return []


def _resolved(parameter: Parameter, function: Any) -> Parameter:
    """A type that is given as text counts if it is one name, such as "ql.StatName"."""
    if not isinstance(text := parameter.annotation, str):
        return parameter
    first, *rest = text.split(".")
    kind = unwrap(function).__globals__.get(first)
    for name in rest:
        kind = vars(kind).get(name) if ismodule(kind) else None
    return parameter.replace(annotation=kind)


def _look_up(node: ast.expr, namespace: Namespace) -> Any:
    """What a name such as `passes` or `whq.deck.reveal` stands for."""
    if isinstance(node, ast.Attribute):
        module = _look_up(node.value, namespace)
        return vars(module).get(node.attr) if ismodule(module) else None
    return namespace.get(node.id) if isinstance(node, ast.Name) else None


def _sort_of(kind: Any) -> Sort | None:
    """The sort that a type has, or that its members or its alternatives have."""
    if isinstance(kind, Sort):
        return kind
    if get_origin(kind) is Literal:
        return _BY_MEMBERS.get(get_args(kind))
    return next(filter(None, map(_sort_of, get_args(kind))), None)


def _literals(node: ast.expr) -> Iterator[ast.Constant]:
    match node:
        case ast.Constant():
            yield node
        case ast.Tuple(members) | ast.List(members) | ast.Set(members):
            yield from (literal for member in members for literal in _literals(member))
        case ast.IfExp(_, one, other):
            yield from (*_literals(one), *_literals(other))


def _sort_read(node: ast.expr) -> Sort | None:
    """The sort of name that `table.phase(...)`, `figure.tags` or the like gives."""
    called = node.func if isinstance(node, ast.Call) else node
    return _COMPARED.get(called.attr) if isinstance(called, ast.Attribute) else None
