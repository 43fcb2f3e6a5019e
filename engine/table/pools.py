"""Other dice for one roll, by the GM's word: "+1 die", "-1 die" or "4 dice"."""

from questlog.engine.answers import POOL, Group
from questlog.engine.dice import MOST_DICE
from questlog.engine.notation import number
from questlog.engine.table.recorder import Recorder
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import GM, OVERRIDE, Figure, Modifier


def stated_change(
    table: Recorder, figure: Figure | None, purpose: str, *, reckoned: bool
) -> Modifier | None:
    """What the GM has said of the roll that comes next.

    Typed with a command, it is for the first roll whose dice are `reckoned` from a stat, after any
    dice that were typed before it. Typed at a question, it is for the roll that waits.
    """
    action, inputs = table.action, table.inputs
    earlier = [action.so_far, inputs.known if inputs.as_recorded else None]
    id = figure.id if figure else ""
    about = _this_roll(table, id, purpose)
    said = []
    for known in filter(None, earlier):
        while before := known.take(ev.Answered, about, id):
            said.append(before.answer[0])
    is_settled = action.so_far and action.so_far.has(ev.DiceRolled, purpose, id)
    if not is_settled and (group := _typed_change(table, reckoned=reckoned)):
        said.append(group.words.pop())
    for word in said:
        with table.citing(OVERRIDE, table.rule_audience):
            table.record(ev.Answered, id, about, (word,))
    return _modifier(purpose, said)


def _this_roll(table: Recorder, id: str, purpose: str) -> str:
    rolls = (event for event in table.events if isinstance(event, ev.DiceRolled))
    before = sum((roll.figure, roll.purpose) == (id, purpose) for roll in rolls)
    return f"{purpose}-dice-{before + 1}" if before else f"{purpose}-dice"


def _typed_change(table: Recorder, *, reckoned: bool) -> Group | None:
    action = table.action
    group = next((group for group in action.typed if group.words), None)
    if group is None or group.verb != POOL:
        return None
    if not action.answering and (not reckoned or action.depth):
        return None
    if group.seat != GM:
        raise Refused("seat", "Only the GM may change the dice of a roll.", OVERRIDE)
    number(group.words[0], -MOST_DICE, MOST_DICE)
    action.taken = (*action.taken, group)
    return group


def _modifier(purpose: str, said: list[str]) -> Modifier | None:
    """Several changes to one roll come to one."""
    exact, amount = False, 0
    for word in said:
        if word[0] in "+-":
            amount += int(word)
        else:
            exact, amount = True, int(word)
    return Modifier(purpose, "exactly" if exact else "add", amount, OVERRIDE) if said else None
