"""Putting a moment to the triggers and vetoes that answer it."""

from typing import Any, NamedTuple

from questlog.engine.rulebook.hooks import Hook, Moment
from questlog.engine.table.holdings import audience_of, holdings
from questlog.engine.table.recorder import Recorder
from questlog.events.errors import Refused
from questlog.events.parts import EVERYONE

DEEPEST_TRIGGER = 40
MOST_TRIGGERS = 20_000


class Objection(NamedTuple):
    """Why something may not be done, in the order that `Table.refuse` takes."""

    reason: str
    rule: str


def run_hook(table: Recorder, hook: Hook, *arguments: Any) -> Any:
    """Run a hook, citing its rule, if it applies to the figure that is its first argument."""
    audience = audience_of(table, arguments[0], hook.having) if hook.having else EVERYONE
    if audience is None:
        return None
    action = table.action
    if not action.probing:
        action.hooks_run += 1
    if action.depth >= DEEPEST_TRIGGER or action.hooks_run > MOST_TRIGGERS:
        reason = f"Rules trigger one another without end, last of all {hook.rule}."
        raise Refused("loop", reason, "core.triggers")
    rule, rule_audience = table.rule, table.rule_audience
    table.rule, table.rule_audience = hook.rule, audience
    action.depth += 1
    try:
        return hook.run(table, *arguments)
    finally:
        action.depth -= 1
        table.rule, table.rule_audience = rule, rule_audience


def announce(table: Recorder, moment: Moment) -> None:
    """Something has happened, or is about to: let the triggers answer."""
    if table.action.pending:
        table.commit()
    if type(moment) in table.book.triggers:
        consult(table, moment)


def consult(table: Recorder, moment: Moment) -> None:
    """Let triggers add to a moment that only gathers facts, while a command may yet be refused."""
    figure = moment.figure
    for hook in table.book.triggers.get(type(moment), ()):
        if not hook.having or hook.having in holdings(table, figure):
            run_hook(table, hook, figure, moment)


def objection(table: Recorder, moment: Moment) -> Objection | None:
    """The first veto of a moment."""
    for hook in table.book.vetoes.get(type(moment), ()):
        if hook.having and hook.having not in holdings(table, moment.figure):
            continue
        if reason := run_hook(table, hook, moment.figure, moment):
            return Objection(reason, hook.rule)
    return None


def check(table: Recorder, moment: Moment) -> None:
    """Refuse the command if any rule vetoes this moment."""
    if found := objection(table, moment):
        table.refuse(*found)


def prevented(table: Recorder, moment: Moment) -> bool:
    """Whether a rule vetoes this moment. If so, play goes on and the record says why."""
    if found := objection(table, moment):
        table.say(moment.figure, found.reason, found.rule)
    return bool(found)
