"""Reading a command: who gives which verb, whether they may, and what else they could."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from questlog.engine import answers
from questlog.engine.commands import params
from questlog.engine.notation import Command, Text, listed, slug
from questlog.engine.pack import FIGURE, TABLE, Moment, Verb, moment
from questlog.engine.phases import Machine
from questlog.engine.table import Table
from questlog.engine.table.questions import Waiting
from questlog.engine.table.recorder import Accepted
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused, nearest, unknown
from questlog.events.parts import GM, Figure
from questlog.projections.state import State

if TYPE_CHECKING:
    from questlog.engine.decide.referee import Referee


@moment
class Attempt(Moment):
    """A figure is about to be given a command."""

    verb: str
    arguments: Sequence[Any]


class OutOfPhase(Refused):
    actor: Figure | None = None


def resolve(table: Table, words: Sequence[str]) -> tuple[Figure | None, Verb, Sequence[str]]:
    """Who gives which verb. The figure may be left out when only one is to act."""
    verbs, first = table.book.verbs, words[0]
    table.spelt = words
    figure = table.state.figures.get(first)
    if first == GM:
        return _resolve_gm(table, words)
    if figure is None:
        for_figure, verb = verbs.get(FIGURE, {}).get(first), verbs.get(TABLE, {}).get(first)
        its_time = for_figure and verb and verb.step and not _closed_gate(table, None, verb)
        if for_figure and not its_time and len(acting := table.to_act()) == 1:
            table.spelt = [acting[0].id, *words]
            return acting[0], for_figure, words[1:]
        if verb:
            return None, verb, words[1:]
        if (figure := params.find_figure(table, first)) is None:
            raise _unknown_start(table, first)
    if len(words) < 2 or (verb := verbs.get(FIGURE, {}).get(words[1])) is None:
        known = [v.name for v in verbs.get(FIGURE, {}).values() if not v.having]
        if len(words) < 2:
            raise Refused("malformed", f"Say what {figure} does.", allowed=known)
        raise unknown("action", words[1], known)
    return figure, verb, words[2:]


def _resolve_gm(table: Table, words: Sequence[str]) -> tuple[Figure | None, Verb, Sequence[str]]:
    if table.sender != GM:
        raise Refused("seat", "Only the GM may give that command.", "core.seats")
    verbs = table.book.verbs[GM]
    if len(words) > 2 and words[1] == "allow" and table.waiver is None:
        reason = type(words[-1]) is Text and len(words) > 3
        table.waiver = str(words[-1]) if reason else ""
        with table.citing("core.override"):
            table.record(ev.Overridden, table.waiver)
        resolved = resolve(table, words[2 : len(words) - reason])
        table.spelt = [*words[:2], *table.spelt, *words[len(words) - reason :]]
        return resolved
    if len(words) < 2 or words[1] not in verbs:
        raise unknown("GM command", "".join(words[1:2]), [*verbs, "allow", "cancel"])
    return None, verbs[words[1]], words[2:]


def _unknown_start(table: Table, word: str) -> Refused:
    verbs, acting = table.book.verbs, [figure.id for figure in table.to_act()]
    if word in answers.ANSWER_VERBS or word[:1].isdigit():
        return Refused("unasked", "No question is waiting for an answer.", "core.prompt")
    if word in verbs.get(FIGURE, {}):
        return Refused("ambiguous", "Say who does it.", allowed=acting)
    figures = [figure.id for figure in table.figures()]
    known = [*figures, *verbs.get(FIGURE, {}), *verbs.get(TABLE, {}), GM, "undo", "redo"]
    reason = f"There is no figure or command {word[:80]!r}.{nearest(slug(word), known)}"
    return Refused("unknown", reason, allowed=figures)


def prepare(
    table: Table, figure: Figure | None, verb: Verb, words: Sequence[str]
) -> tuple[list[Any], Sequence[str]]:
    """Check that the verb may be given, and read its arguments."""
    table.rule = verb.rule
    _admit(table, figure, verb)
    try:
        arguments, tail = params.read_all(verb.params, table, figure, words)
    except IndexError:
        raise Refused("malformed", f"The command is incomplete: {verb.usage}") from None
    if verb.by == GM:
        reason = str(tail[0]) if tail and type(tail[0]) is Text else None
        tail = tail[reason is not None :]
        table.record(ev.Overridden, reason or "")
    if tail and not answers.starts_an_answer(tail[0]) and verb.by == GM:
        raise Refused("malformed", f'{tail[0][:40]!r} is too much for: {verb.usage} ["REASON"]')
    if figure:
        if Attempt in table.book.vetoes:
            table.check(Attempt(figure, verb.name, arguments))
        arguments.insert(0, figure)
    return arguments, tail


def _admit(table: Table, figure: Figure | None, verb: Verb) -> None:
    state, book = table.state, table.book
    if state.outcome and verb.by != GM:
        raise Refused("over", f"The game is over: it was {state.outcome}.", "core.over")
    if figure:
        if table.sender != GM:
            table.must_control(figure)
        if figure.status:
            params.must_be_in_play(figure)
    if closed := _closed_gate(table, figure, verb):
        _out_of_phase(table, figure, verb, *closed)
    if not figure:
        return
    if verb.having:
        audience = table.holdings(figure).get(verb.having)
        if audience is None or verb.rule in book.off:
            raise Refused("rule", f"{figure} cannot {verb.name}.", verb.rule)
        table.rule_audience = audience
        table.conceal(audience)
    if (state.effects or state.items) and (ban := table.ban(figure, verb.name)):
        table.refuse(f"{figure} cannot {verb.name} because of {ban[1]}.", ban[0])


def _out_of_phase(
    table: Table, figure: Figure | None, verb: Verb, machine: Machine, phase: str
) -> None:
    verbs = (v for by in (FIGURE, TABLE) for v in table.book.verbs.get(by, {}).values())
    steps = machine.after[phase]
    allowed = list(dict.fromkeys(v.name for v in verbs if v.step in steps and not v.having))
    whose = f"{figure}'s" if machine.per_figure else "The"
    reason = f"{whose} {machine.name} phase is {phase!r}, which does not allow {verb.name}."
    acting = table.to_act()
    if figure and acting and figure not in acting:
        reason += f" It is the turn of {listed(acting)}."
    if table.waiver is not None:
        return table.refuse(reason, machine.rule)
    refusal = OutOfPhase("phase", reason, machine.rule, allowed)
    refusal.actor = figure
    raise refusal


def legal(referee: "Referee", state: State, figure: Figure | None, seat: str) -> Iterator[Command]:
    """What a figure, or the table, may do. Each verb is run up to its first event."""
    table = referee.table(state)
    table.sender = seat
    for named in table.book.verbs.get(FIGURE if figure else TABLE, {}).values():
        verb = named.at(table)
        try:
            if not verb.listed:
                continue
            _admit(table, figure, verb)
        except Refused:
            continue
        for words in list(_offers(table, figure, verb)):
            if table.events:  # Reading the last arguments brought a newcomer in.
                table = referee.table(state)
                table.sender = seat
            if _accepts(table, figure, verb, words):
                yield Command(figure.id if figure else "", verb.name, tuple(words))


def _accepts(table: Table, figure: Figure | None, verb: Verb, words: Sequence[str]) -> bool:
    try:
        arguments, _ = prepare(table, figure, verb, words)
        table.probing = True
        verb.run(table, *arguments)
    except Refused:
        return False
    except (Accepted, Waiting):
        pass
    finally:
        table.probing = False
    return True


def _closed_gate(table: Table, figure: Figure | None, verb: Verb) -> tuple[Machine, str] | None:
    """The first machine, with its phase, that does not allow a verb now."""
    for machine in table.book.gates.get(verb.step, ()):
        phase = table.phase(machine, figure if machine.per_figure else None)
        if verb.step not in machine.after[phase]:
            return machine, phase
    return None


def _offers(table: Table, figure: Figure | None, verb: Verb) -> Iterator[Sequence[str]]:
    if verb.offers:
        yield from verb.offers(table, figure)
    else:
        yield from product(*(p.samples(table, figure) for p in verb.params if p.required))
