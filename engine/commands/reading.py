"""Reading a command: who gives which verb, and whether they may."""

from collections.abc import Sequence
from typing import Any

from questlog.engine import answers
from questlog.engine.commands import params
from questlog.engine.notation import Text, listed, slug
from questlog.engine.phases import Machine
from questlog.engine.rulebook.hooks import Moment, moment
from questlog.engine.rulebook.verbs import BY_FIGURE, TABLE, Verb
from questlog.engine.table import Table
from questlog.engine.table.holdings import audience_of, ban_on
from questlog.engine.table.machines import fire_at_first_effect, is_idle, open_exit, why_closed
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused, nearest, unknown
from questlog.events.parts import GM, Figure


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
    table.action.words = words
    figure = table.state.figures.get(first)
    if first == GM:
        return _resolve_gm(table, words)
    if figure is None:
        for_figure, verb = verbs.get(BY_FIGURE, {}).get(first), verbs.get(TABLE, {}).get(first)
        its_time = for_figure and verb and verb.step and _is_open(table, verb)
        if for_figure and not its_time and len(acting := table.to_act()) == 1:
            table.action.words = [acting[0].id, *words]
            return acting[0], for_figure, words[1:]
        if verb:
            return None, verb, words[1:]
        if (figure := params.find_figure(table, first)) is None:
            raise _unknown_start(table, first)
    if len(words) < 2 or (verb := verbs.get(BY_FIGURE, {}).get(words[1])) is None:
        known = [v.name for v in verbs.get(BY_FIGURE, {}).values() if not v.having]
        if len(words) < 2:
            raise Refused("malformed", f"Say what {figure} does.", allowed=known)
        raise unknown("action", words[1], known)
    return figure, verb, words[2:]


def _resolve_gm(table: Table, words: Sequence[str]) -> tuple[Figure | None, Verb, Sequence[str]]:
    if table.action.sender != GM:
        raise Refused("seat", "Only the GM may give that command.", "core.seats")
    verbs = table.book.verbs[GM]
    if len(words) > 2 and words[1] == "allow" and table.action.waiver is None:
        allowed, reason = words[2:], words[:0]
        if type(words[-1]) is Text and len(words) > 3:
            allowed, reason = words[2:-1], words[-1:]
        table.action.waiver = "".join(reason)
        with table.citing("core.override"):
            table.record(ev.Overridden, table.action.waiver)
        resolved = resolve(table, allowed)
        table.action.words = [*words[:2], *table.action.words, *reason]
        return resolved
    if len(words) < 2 or words[1] not in verbs:
        raise unknown("GM command", "".join(words[1:2]), [*verbs, "allow", "cancel"])
    return None, verbs[words[1]], words[2:]


def _unknown_start(table: Table, word: str) -> Refused:
    verbs, acting = table.book.verbs, [figure.id for figure in table.to_act()]
    if word in answers.ANSWER_VERBS or word[:1].isdigit():
        return Refused("unasked", "No question is waiting for an answer.", "core.prompt")
    if word in verbs.get(BY_FIGURE, {}):
        return Refused("ambiguous", "Say who does it.", allowed=acting)
    figures = [figure.id for figure in table.figures()]
    known = [*figures, *verbs.get(BY_FIGURE, {}), *verbs.get(TABLE, {}), GM, "undo", "redo"]
    reason = f"There is no figure or command {word[:80]!r}.{nearest(slug(word), known)}"
    return Refused("unknown", reason, allowed=figures)


def prepare(
    table: Table, figure: Figure | None, verb: Verb, words: Sequence[str]
) -> tuple[list[Any], Sequence[str]]:
    """Check that the verb may be given, and read its arguments."""
    table.rule = verb.rule
    to_fire = admit(table, figure, verb)
    try:
        arguments, tail = params.read_all(verb.params, table, figure, words)
    except IndexError:
        raise Refused("malformed", f"The command is incomplete: {verb.usage}") from None
    if verb.by == GM:
        reason = ""
        if tail and type(tail[0]) is Text:
            reason, tail = str(tail[0]), tail[1:]
        table.record(ev.Overridden, reason)
    if tail and not answers.starts_an_answer(tail[0]) and verb.by == GM:
        raise Refused("malformed", f'{tail[0][:40]!r} is too much for: {verb.usage} ["REASON"]')
    if figure:
        if Attempt in table.book.vetoes:
            table.check(Attempt(figure, verb.name, arguments))
        arguments.insert(0, figure)
    if to_fire:
        fire_at_first_effect(table, verb.step, figure, to_fire)
    return arguments, tail


def admit(table: Table, figure: Figure | None, verb: Verb) -> list[Machine[Any]]:
    """Refuse a verb that may not be given now. Returns the machines on which to fire it."""
    state = table.state
    if state.outcome and verb.by != GM:
        raise Refused("over", f"The game is over: it was {state.outcome}.", "core.over")
    if figure:
        table.action.must_control(figure)
        params.must_be_in_play(figure)
    to_fire = _pass_gates(table, figure, verb)
    if not figure:
        return to_fire
    if verb.having:
        audience = audience_of(table, figure, verb.having)
        if audience is None or not table.in_force(verb.rule):
            raise Refused("rule", f"{figure} cannot {verb.name}.", verb.rule)
        table.rule_audience = audience
        table.action.conceal(audience)
    if (state.effects or state.items) and (ban := ban_on(table, figure, verb.name)):
        table.refuse(f"{figure} cannot {verb.name} because of {ban[1]}.", ban[0])
    return to_fire


def _pass_gates(table: Table, figure: Figure | None, verb: Verb) -> list[Machine[Any]]:
    """Every machine that knows the verb's trigger must allow it, unless the GM does."""
    to_fire, waived = [], False
    for machine in table.book.gates.get(verb.step, ()):
        owner = figure if machine.per_figure else None
        if to := open_exit(table, machine, verb.step, owner):
            if not machine.legacy and not is_idle(table, machine, verb.step, to):
                to_fire.append(machine)
        elif objection := why_closed(table, machine, verb.step, owner):
            table.refuse(objection[1], objection[0])
        elif not waived:
            _out_of_phase(table, figure, verb, machine, table.phase(machine, owner))
            waived = True
    return to_fire


def _out_of_phase(
    table: Table, figure: Figure | None, verb: Verb, machine: Machine[Any], phase: str
) -> None:
    verbs = (v for by in (BY_FIGURE, TABLE) for v in table.book.verbs.get(by, {}).values())
    steps = machine.exits(phase)
    allowed = list(dict.fromkeys(v.name for v in verbs if v.step in steps and not v.having))
    whose = f"{figure}'s" if machine.per_figure else "The"
    reason = f"{whose} {machine.name} phase is '{phase}', which does not allow {verb.name}."
    acting = table.to_act()
    if figure and acting and figure not in acting:
        reason += f" It is the turn of {listed(acting)}."
    if table.action.waiver is not None:
        return table.refuse(reason, machine.rule)
    refusal = OutOfPhase("phase", reason, machine.rule, allowed)
    refusal.actor = figure
    raise refusal


def _is_open(table: Table, verb: Verb) -> bool:
    """Whether the machines would let the table give a verb now."""
    return all(table.allows(machine, verb.step) for machine in table.book.gates[verb.step])
