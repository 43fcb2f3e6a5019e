"""Checking a user's file or pack, by setting it up in a game that is then thrown away."""

import inspect
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from os import fspath
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from questlog.engine.checks.code import misspelt
from questlog.engine.checks.unread import Unread, Vocabulary
from questlog.engine.content.reader import Source, without_defaults
from questlog.engine.pack import Pack
from questlog.engine.rulebook.book import Rulebook, with_bases
from questlog.engine.tabletop.party import LARGEST_COUNTER
from questlog.events.errors import QuestlogError, Refused
from questlog.events.parts import EVERYONE, PLAN
from questlog.events.vocabulary import Reminded, Told
from questlog.files import AnyPath, read_text
from questlog.game import Game
from questlog.projections.geometry.grid import square
from questlog.projections.state import State
from questlog.results import Position
from questlog.rules import find_pack, pack_names


@frozen
class Checked:
    """`notes` say what had to be assumed. `table` shows a quest with nothing hidden."""

    kind: str
    problems: list[str]
    notes: list[str] = field(factory=list)
    table: Position | None = field(default=None, repr=False)


def check(
    path: AnyPath, rules: str | Sequence[str] = "heroquest", content: Sequence[AnyPath] = ()
) -> Checked:
    """Report every problem in a quest, party or content file, or in the pack of this name."""
    name, kind = fspath(path), "file"
    try:
        if name in pack_names() and not Path(name).is_file():
            kind = "pack"
            pack = find_pack(name)
            return Checked(kind, list(_pack_problems(pack)) or list(_sample_problems(pack)))
        kind = _kind_of(name)
        name = fspath(Path(name)) if Path(name).suffix else f"./{name}"
        files = {"quest": "", "party": "", kind: name}
        own = [*content, *filter(None, [files.get("content")])]
        game = Game.create(None, rules, quest=files["quest"], party=files["party"], content=own)
    except QuestlogError as refusal:
        return Checked(kind, _lines_of(refusal))
    events = (event for listed in game.log() for event in listed.entry.events)
    notes = [event.text for event in events if isinstance(event, Told | Reminded)]
    if kind == "party":
        data = Source(name, read_text(name)).parse(LARGEST_COUNTER)
        own_names = Vocabulary(game.rulebook, game.rulebook.traits).own_names(data)
        notes += [f"{name}, {found.place}: {found.message}" for found in own_names]
    return Checked(kind, [], notes, Position(_laid_bare(game.now.state)))


def _lines_of(refusal: QuestlogError) -> list[str]:
    return str(refusal).removesuffix(" [core.content]").split("\n")


def _kind_of(name: str) -> str:
    text = read_text(name)
    if text.lstrip().startswith("<") or name.lower().endswith(".xml"):
        return "quest"
    if not (keys := Source(name, text).parse(LARGEST_COUNTER).keys()):
        raise QuestlogError(f"{name} is empty.")
    if "hero" in keys:
        return "party"
    return "quest" if keys & {"title", "briefing", "stairway"} else "content"


def _laid_bare(state: State) -> State:
    bare = state.copy()
    if plan := state.features.get(PLAN):
        bare.board = tuple(plan.details["rows"].split("\n"))
    rows = enumerate(bare.board if state.geometry == "squares" else ())
    bare.seen = frozenset(
        square(x, y) for y, row in rows for x, area in enumerate(row) if area not in " #"
    )
    bare.features = {id: evolve(f, audience=EVERYONE) for id, f in state.features.items()}
    return bare


def _pack_problems(pack: Pack) -> Iterator[str]:
    book = Rulebook([find_pack("core"), *with_bases(find_pack, [pack.name])])
    cited = [(hook.rule, getattr(hook.run, "__name__", "a hook")) for hook in pack.hooks]
    cited += [(verb.rule, verb.name) for verb in pack.verbs]
    cited += [(step.rule, step.name) for step in pack.steps]
    cited += [(trait.rule, name) for name, trait in pack.data.traits.items()]
    cited += [(option.rule, name) for name, option in pack.data.options.items()]
    for rule, user in cited:
        if rule not in book.rules:
            yield f"{pack.name}, {user}: it cites {rule!r}, which has no text in any rules.toml."
    for verb in pack.verbs:
        if verb.step and verb.step not in book.gates:
            yield f"{pack.name}, {verb.name}: no phase machine has the trigger {verb.step!r}."
    for name, option in pack.data.options.items():
        try:
            option.accept(name, option.default)
        except Refused as refusal:
            yield f"{pack.name}, {name}: {refusal.reason}"
    in_code = (found for file in _modules(pack) for found in misspelt(book, *file))
    for found in (*_unread_in(pack, book), *in_code):
        yield f"{pack.name}, {found.place}: {found.message}"


def _sample_problems(pack: Pack) -> Iterator[str]:
    """Setting up each of a pack's quests and parties shows mistakes in its figures too."""
    games = [(quest, "") for quest in pack.samples.get("quest", ())]
    games += [("", party) for party in pack.samples.get("party", ())]
    problems = (problem for game in games for problem in _set_up_problems(pack, *game))
    yield from (f"{pack.name}, {problem}" for problem in dict.fromkeys(problems))


def _set_up_problems(pack: Pack, quest: str, party: str) -> list[str]:
    """A quest need only work either with a map or without one."""
    problems = []
    for mode in ("engine", "table"):
        try:
            Game.create(
                None, pack.name, quest=quest, party=party, positions=mode, library=find_pack
            )
        except QuestlogError as refusal:
            problems += _lines_of(refusal)
        else:
            return []
    return problems


def _modules(pack: Pack) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """The name, text and namespace of each module that hooks into a pack, and of its neighbours."""
    functions = [verb.run for verb in pack.verbs] + [step.run for step in pack.steps]
    functions += [hook.run for hook in pack.hooks]
    names = {getattr(function, "__module__", "") for function in functions}
    names = {name for name in names & sys.modules.keys() if not name.startswith("questlog.engine.")}
    packages = {sys.modules[name].__package__ for name in names} - {"", None}
    for name, module in sorted(sys.modules.items()):
        if name in names or name.rpartition(".")[0] in packages:
            with suppress(OSError, TypeError):  # It was installed with no source.
                yield name, inspect.getsource(module), vars(module)


def _unread_in(pack: Pack, book: Rulebook) -> Iterator[Unread]:
    """The names in a pack's data and hooks that neither it nor its bases declare."""
    traits = without_defaults(pack.data.traits)
    for row in traits.values():
        del row["rule"]  # Checked with the other rules that the pack cites.
    files = [{"traits": traits}, *(box.data for box in pack.boxes)]
    vocabulary = Vocabulary(book, book.traits, files)
    for data in files:
        unread = list(vocabulary.unread(data))
        yield from unread or vocabulary.slips_in_stat_lines(data)
    for stat, hook in pack.modifiers:
        yield from vocabulary.modifier(f"the modifier for {hook.rule}", stat, hook.when)
    needs = {hook.having: hook.rule for hook in pack.hooks} | {v.having: v.rule for v in pack.verbs}
    for having, rule in needs.items():
        if having and not having.startswith("_"):
            yield from vocabulary.among("holding", f"the hook for {rule}", having)
