"""Reading a command: who gives which verb, and whether they may."""

from collections.abc import Mapping, Sequence
from typing import Any

from questlog.engine import answers
from questlog.engine.commands import params
from questlog.engine.commands.naming import figure_at, verb_at
from questlog.engine.matching import MOST_WORDS
from questlog.engine.notation import Text, listed, slug
from questlog.engine.phases import STAY, Machine
from questlog.engine.rulebook.gates import Gate
from questlog.engine.rulebook.hooks import Moment, moment
from questlog.engine.rulebook.verbs import BY_FIGURE, TABLE, Verb
from questlog.engine.table import Table
from questlog.engine.table.holdings import audience_of, ban_on
from questlog.engine.table.machines import fire_at_first_effect, open_exit, why_closed
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused, unknown
from questlog.events.parts import ENDED, GM, MISSED, OVERRIDE, RESTING, Figure
from questlog.projections.narration import words as words_of

RESULT = "core.result"  # The rule of `kills`, `wounds` and `misses`.
_UNDERSTOOD = {"end": "turn", "open": "door"}  # What these verbs act on, said or not.
_NO_GATES: Mapping[str, Gate] = {}


@moment
class Attempt(Moment):
    """A figure is about to be given a command."""

    verb: str
    arguments: Sequence[Any]


class OutOfPhase(Refused):
    actor: Figure | None = None
    step = ""


def resolve(table: Table, words: Sequence[str]) -> tuple[Figure | None, Verb, Sequence[str]]:
    """Who gives which verb. The figure may be left out when only one is to act."""
    # Most lines are spelt as the record spells them, and need no searching.
    figure = table.state.figures.get(words[0])
    if figure and len(words) > 1 and (verb := table.book.whole_verbs.get(words[1])):
        table.action.head = words[:2]
        return figure, verb, words[2:]
    if not figure and (verb := table.book.whole_table_verbs.get(words[0])):
        table.action.head = words[:1]
        return None, verb, words[1:]
    if words[0] == GM:
        return _resolve_gm(table, words)
    verbs = table.book.verbs.get(BY_FIGURE, {})
    if words[0] == "the" and len(words) > 2 and not _is_a_name(table, words[:2]):
        words = words[1:]
    if words[0] not in table.state.figures and (found := _resolve_bare(table, words)):
        return found
    named = figure_at(table, _subject(table, words))
    if named:
        table.action.head, table.action.rest = [named.name], words[named.length :]
    if not named or (figure := params.find_figure(table, named.name)) is None:
        raise _unknown_start(table, words[0])
    rest = words[named.length :]
    if not (said := verb_at(rest, verbs)):
        usual_first = sorted(verbs.values(), key=lambda verb: not verb.listed)
        known = [verb.name for verb in usual_first if not verb.having]
        if not rest:
            raise Refused("malformed", f"Say what {figure} does.", allowed=known)
        raise unknown("action", rest[0], known)
    table.action.head = [figure.id, said.name]
    return figure, verbs[said.name], rest[said.length :]


def _is_a_name(table: Table, words: Sequence[str]) -> bool:
    """Whether some figure's name begins with these words, as The Butcher's does with "the but"."""
    begun = slug(" ".join(words))
    return any(slug(figure.name).startswith(begun) for figure in table.state.figures.values())


def _subject(table: Table, words: Sequence[str]) -> Sequence[str]:
    """The words before the verb, unless the verb is part of a name such as "Black Cast"."""
    verbs = table.book.verbs.get(BY_FIGURE, {})
    for at in range(1, min(len(words), MOST_WORDS)):
        if verb_at(words[at:], verbs) and not verb_at(words[at + 1 :], verbs):
            return words[:at]
    return words


def _resolve_bare(
    table: Table, words: Sequence[str]
) -> tuple[Figure | None, Verb, Sequence[str]] | None:
    """A line that starts with its verb: the table's, or that of the one figure to act."""
    figures, tables = table.book.verbs.get(BY_FIGURE, {}), table.book.verbs.get(TABLE, {})
    for_table = verb_at(words, tables)
    is_only_the_tables = words[0] in tables and words[0] not in figures
    for_figure = None if is_only_the_tables else verb_at(words, figures)
    if for_table and for_figure:
        verb = tables[for_table.name]
        if for_table.length > for_figure.length or (verb.step and _is_open(table, verb)):
            for_figure = None
    if for_figure and len(acting := table.to_act()) == 1:
        table.action.head = [acting[0].id, for_figure.name]
        return acting[0], figures[for_figure.name], words[for_figure.length :]
    if for_table:
        table.action.head = [for_table.name]
        return None, tables[for_table.name], words[for_table.length :]
    if for_figure:
        raise Refused("ambiguous", "Say who does it.", allowed=[f.id for f in table.to_act()])
    return None


def _resolve_gm(table: Table, words: Sequence[str]) -> tuple[Figure | None, Verb, Sequence[str]]:
    action, verbs = table.action, table.book.verbs[GM]
    if action.sender != GM:
        raise Refused("seat", "Only the GM may give that command.", "core.seats")
    if len(words) > 2 and words[1] == "allow" and action.waiver is None:
        allowed = words[2:]
        if _ends_in_a_reason(table, allowed):
            allowed, action.reason = words[2:-1], words[-1:]
        action.waiver = "".join(action.reason)
        with table.citing(OVERRIDE):
            table.record(ev.Overridden, action.waiver)
        try:
            return resolve(table, allowed)
        finally:  # Even if a newcomer has a question asked.
            action.head = [*words[:2], *action.head]
    if not (said := verb_at(words[1:], verbs)):
        raise unknown("GM command", "".join(words[1:2]), [*verbs, "allow", "cancel"])
    action.head = [GM, said.name]
    return None, verbs[said.name], words[1 + said.length :]


def _ends_in_a_reason(table: Table, words: Sequence[str]) -> bool:
    """Quoted text at the end is a reason, unless the verb just before it needs an argument."""
    if len(words) < 2 or type(words[-1]) is not Text:
        return False
    verbs = table.book.verbs.get(BY_FIGURE, {})
    said = verb_at(words[-2:-1], verbs)
    return not said or not any(param.required for param in verbs[said.name].at(table).params)


def _unknown_start(table: Table, word: str) -> Refused:
    if word in answers.ANSWER_VERBS or word[:1].isdigit():
        return Refused("unasked", "No question is waiting for an answer.", "core.prompt")
    verbs, figures = table.book.verbs, [figure.id for figure in table.figures()]
    known = [*figures, *verbs.get(BY_FIGURE, {}), *verbs.get(TABLE, {}), GM, "undo", "redo"]
    refusal = unknown("figure or command", word, known)
    refusal.allowed = tuple(figures)
    return refusal


def prepare(
    table: Table, figure: Figure | None, verb: Verb, words: Sequence[str]
) -> tuple[list[Any], Sequence[str]]:
    """Check that the verb may be given, and read its arguments."""
    table.rule = verb.rule
    to_fire = admit(table, figure, verb)
    if words and verb.name in _UNDERSTOOD:
        words = _less_what_is_understood(verb, words)
    table.action.rest = spelt = list(words)
    try:
        arguments, tail = params.read_all(verb.params, table, figure, spelt)
    except IndexError:
        raise _incomplete(table, figure, verb, words) from None
    if verb.by == GM:
        reason = ""
        if tail and type(tail[0]) is Text:
            reason, tail = str(tail[0]), tail[1:]
        table.record(ev.Overridden, reason)
        if tail and not answers.starts_an_answer(tail[0]):
            too_much = f'{tail[0][:40]!r} is too much for: {verb.usage} ["REASON"]'
            raise Refused("malformed", f"{too_much}. A reason goes in quotes.")
    if figure:
        if Attempt in table.book.vetoes:
            table.check(Attempt(figure, verb.name, arguments))
        arguments.insert(0, figure)
    if to_fire:
        fire_at_first_effect(table, figure, to_fire)
    return arguments, tail


def _less_what_is_understood(verb: Verb, words: Sequence[str]) -> Sequence[str]:
    """The line "open the door" says no more than "open"."""
    rest = words[1:] if words[0] in params.ARTICLES else words
    if rest and rest[0] == _UNDERSTOOD[verb.name] and not any(p.required for p in verb.params):
        return rest[1:]
    return words


def _incomplete(table: Table, figure: Figure | None, verb: Verb, words: Sequence[str]) -> Refused:
    first = next(param for param in verb.params if param.required)
    choices = () if words else first.samples(table, figure)
    allowed = [choice for choice in choices if not choice.startswith("_")]
    return Refused("malformed", f"The command is incomplete: {verb.usage}.", allowed=allowed)


def admit(table: Table, figure: Figure | None, verb: Verb) -> list[Gate]:
    """Refuse a verb that may not be given now. Returns the gates at which to fire it."""
    state = table.state
    if state.outcome and verb.by != GM:
        reason = f"The game is over: it was {state.outcome}."
        if "quest" in table.book.verbs[GM]:
            reason += " To play on, the GM names the next quest with `gm quest`."
        raise Refused("over", reason, "core.over")
    if figure and (figure.status or table.action.sender != GM):
        table.action.must_control(figure)
        params.must_be_in_play(figure)
    to_fire = _pass_gates(table, figure, verb)
    if not figure:
        return to_fire
    if verb.having:
        audience = audience_of(table, figure, verb.having)
        if audience is None or not table.in_force(verb.rule):
            need = f"without {verb.having} on the sheet"
            because = need if table.in_force(verb.rule) else "while its rule is switched off"
            raise Refused("rule", f"{figure} cannot {_deed(verb)} {because}.", verb.rule)
        table.rule_audience = audience
        table.action.conceal(audience)
    if verb.name in table.book.banned and (ban := ban_on(table, figure, verb.name)):
        table.refuse(f"{figure} cannot {_deed(verb)} because of {ban.trait}.", ban.rule)
    return to_fire


def _pass_gates(table: Table, figure: Figure | None, verb: Verb) -> list[Gate]:
    """Every machine that knows the verb's trigger must allow it, unless the GM does."""
    to_fire, waived = [], False
    for gate in table.book.gates.get(verb.step, _NO_GATES).values():
        machine = gate.machine
        owner = figure if machine.per_figure else None
        if to := open_exit(table, machine, verb.step, owner):
            # A transition that stays, and that no hook answers, only gives leave.
            if to.phase != STAY or gate.before or gate.after:
                to_fire.append(gate)
        elif objection := why_closed(table, machine, verb.step, owner):
            table.refuse(*objection)
        elif not waived:
            _out_of_phase(table, figure, verb, machine, table.phase(machine, owner))
            waived = True
    return to_fire


def _out_of_phase(
    table: Table, figure: Figure | None, verb: Verb, machine: Machine[Any], phase: str
) -> None:
    if table.action.probing:  # Nobody reads why, and with many figures that is slow to say.
        raise OutOfPhase("phase", "", machine.rule)
    verbs = (v for by in (BY_FIGURE, TABLE) for v in table.book.verbs.get(by, {}).values())
    owner = figure if machine.per_figure else None
    steps = [step for step in machine.exits[phase] if open_exit(table, machine, step, owner)]
    usual = (v for v in verbs if not v.having and v.rule not in (RESULT, OVERRIDE))
    allowed = list(dict.fromkeys(v.name for v in usual if v.step in steps))
    if verb.by == GM:
        allowed = [f"{GM} {v.name}" for v in table.book.verbs[GM].values() if v.step in steps]
    reason = _why_not_now(table, figure, verb, machine, phase)
    if table.action.waiver is not None:
        if figure and verb.step == "act" and table.mapped and not table.place_of(figure):
            raise Refused("not-in-play", f"{figure} is not on the map.", machine.rule)
        return table.refuse(reason, machine.rule)
    refusal = OutOfPhase("phase", reason, machine.rule, allowed)
    refusal.actor, refusal.step = figure, verb.step
    raise refusal


def _deed(verb: Verb) -> str:
    """What a figure "cannot" do."""
    return "attack" if verb.rule == RESULT else words_of(verb.name)


def _why_not_now(
    table: Table, figure: Figure | None, verb: Verb, machine: Machine[Any], phase: str
) -> str:
    acting, deed, now = table.to_act(), _deed(verb), words_of(phase)
    if verb.step == "next-quest":
        return "The next quest can be named only when the last one has just been won or lost."
    if verb.by == GM:
        return f"`gm {verb.name}` cannot be given in the {now} phase."
    if figure and MISSED in table.state.spent.get(figure.id, ()):
        return f"{figure} misses this turn."
    if not machine.per_figure:
        reason = f"{figure or 'You'} cannot {deed} in the {now} phase."
    elif figure in acting or (phase not in RESTING and not acting):
        return f"{figure} cannot {deed} at this point of the turn ({now})."
    elif phase == ENDED:
        reason = f"{figure} has had a turn this round."
    else:
        reason = f"{figure} cannot {deed} yet."
    if figure and acting and figure not in acting:
        reason += f" It is the turn of {listed(acting)}."
    return reason


def _is_open(table: Table, verb: Verb) -> bool:
    """Whether the machines would let the table give a verb now."""
    gates = table.book.gates[verb.step].values()
    return all(table.allows(gate.machine, verb.step) for gate in gates)
