"""Passing the turn on: by acting, by saying so, or by the GM's word."""

from collections.abc import Callable, Collection, Mapping

from attrs import field

from questlog.engine.commands import params
from questlog.engine.commands.listing import legal, scratch
from questlog.engine.commands.reading import Attempt
from questlog.engine.content.traits import Until
from questlog.engine.notation import Command
from questlog.engine.pack import Pack
from questlog.engine.rulebook.verbs import BY_FIGURE, TABLE
from questlog.engine.table import Table
from questlog.engine.table.questions import Waiting
from questlog.engine.tabletop.steering import end_every_turn, end_monsters, give_turn, take_turn
from questlog.engine.tabletop.turns import (
    UNCOUNTED,
    Turns,
    end_turn,
    has_begun,
    owes_a_turn,
    round_number,
    spent,
    to_act,
    to_come,
)
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.errors import Refused
from questlog.events.parts import (
    ENDED,
    GM,
    MISSED,
    MONSTERS,
    OVERRIDE,
    QUEST,
    STANDING_BY,
    WAITING,
    Figure,
    Side,
)


def in_any_order(table: Table) -> bool:
    return not table.mapped and table.option("turn-order") == "any"


@frozen
class HandOver:
    """By acting, a figure ends the turns before its own, so nobody need type that.

    `closers` names, for each phase of the round that has one, the table's verb that ends it. With
    `end_monsters`, the trigger that leaves the monsters' phase, the table has the verb `end`. If
    the round machine has the trigger "next", it has `next`.

    `gm turn` needs the round's trigger "intervene". It fires the turn's "interrupt" on those who
    are to act, or with no such trigger ends a turn that has begun. It then fires "grant", which
    gives a turn without its opening moments, or with no such trigger "begin". Either way, a turn
    that the figure has to miss is still to be missed.

    To let others go first, the turn machine has "stand-by" and "resume". Unless the
    `order_is_known`, as it is not with a deck, only a figure that may go in `any_order` does.
    Figures of the `idle_sides` never have a turn. If the game `skips_absent_monsters`, their
    phase passes by itself while none is in play.
    """

    turns: Turns
    closers: Mapping[str, str] = field(factory=dict)
    end_monsters: str = ""
    any_order: Callable[[Table], bool] = in_any_order
    order_is_known: bool = True
    idle_sides: Collection[Side] = ()
    skips_absent_monsters: bool = False
    may_go_again: Callable[[Table, Figure], bool] = lambda table, figure: False

    def install(self, pack: Pack) -> None:
        round = self.turns.round
        pack.roles |= {"hand_over": hand_over, "rounds_for": rounds_for}
        pack.verb("activate", "core.turn-order", params.FIGURE, by=TABLE, listed=False)(activate)
        pack.verb("turn", OVERRIDE, params.FIGURE, by=GM, step="intervene", sides=False)(give_turn)
        if trigger := self.end_monsters:
            pack.verb("end", round.rule, by=TABLE, step=trigger, order=5)(end_monsters)
            pack.before(round, trigger, rule=round.rule, order=-10)(end_every_turn)
        if "next" in round.triggers:
            pack.verb("next", round.rule, by=TABLE, step="next", order=6)(_end_phase)


def hand_over(table: Table, figure: Figure, step: str) -> Command | None:
    """The next command that a figure implies by acting when it is not its turn, if any.

    `step` is the trigger of the verb that it was given. Raises Refused if it is already certain
    that the figure's turn will not come.
    """
    settings = table.book.part(HandOver)
    if not settings.order_is_known and not settings.any_order(table):
        return None
    command = _implied(table, figure, step)
    if command and step in table.book.machine(settings.turns.turn).triggers:
        _must_have_a_turn_coming(table, figure, command)
    if command and (other := table.state.figures.get(command.actor)):
        # A turn that a rule holds open is not worth suggesting an end to.
        return None if table.objection(Attempt(other, command.verb, ())) else command
    return command


def _must_have_a_turn_coming(table: Table, figure: Figure, implied: Command) -> None:
    settings = table.book.part(HandOver)
    turn = settings.turns.turn
    if figure.side in settings.idle_sides:
        raise Refused("phase", f"{figure} has no turn of its own.", turn.rule)
    if owes_a_turn(table, figure) and (phase := table.phase(turn, figure)) != STANDING_BY:
        which = "this" if phase == WAITING else "the next"
        raise Refused("phase", f"{figure} misses {which} turn.", turn.rule, [implied.line])


def rounds_for(table: Table, figure: Figure, step: str) -> range:
    """The rounds in which a figure could next give a verb, which has the trigger `step`."""
    turns, now = table.book.part(Turns), round_number(table)
    round, phase = table.book.machine(turns.round), table.phase(turns.turn, figure)
    if step not in table.book.machine(turns.turn).triggers:
        is_too_late = step not in round.exits[table.phase(round)] and not _is_for_later(table, step)
    elif phase in (WAITING, STANDING_BY) and figure.id in table.state.figures:
        is_too_late = _has_been_passed_by(table, figure)
    elif phase == ENDED:
        is_too_late = True
    else:  # Its turn is under way, or it is only now being named.
        return range(now, now + 2)
    return range(now + 1, now + 2) if is_too_late else range(now, now + 1)


def _has_been_passed_by(table: Table, figure: Figure) -> bool:
    """Whether a figure that has had no turn, such as a newcomer, is too late for this round."""
    turns = table.book.part(Turns)
    if figure in (order := turns.order(table)):
        return False
    round = table.book.machine(turns.round)
    is_the_last_phase = "new-round" in round.exits[table.phase(round)]
    return is_the_last_phase or (figure.side != MONSTERS and bool(order))


def out_of_turn(view: Table, figure: Figure) -> list[Command]:
    """With no positions, what the GM can have a figure do by ending the turns before its own.

    It is judged as if the figure had a turn now, since playing those turns could roll dice.
    """
    if view.mapped or view.state.outcome or not view.book.parts(HandOver):
        return []
    if not view.book.part(HandOver).order_is_known:  # Its card has to come up first.
        return []
    if owes_a_turn(view, figure) or figure.side in view.book.part(HandOver).idle_sides:
        return []
    try:
        give_turn(its_turn := scratch(view, GM), figure)
    except (Refused, Waiting):
        return []
    verbs = view.book.verbs[BY_FIGURE]
    return [
        command
        for command in legal(its_turn, figure, GM)
        if hand_over(view, figure, verbs[command.verb].at(view).step)
    ]


def _implied(table: Table, figure: Figure, step: str) -> Command | None:
    settings = table.book.part(HandOver)
    turns = settings.turns
    is_unheard_of = figure.id not in table.state.figures
    if is_unheard_of and settings.skips_absent_monsters and not table.figures(MONSTERS):
        return Command("", "activate", (figure.id,))
    order, acting = turns.order(table), to_act(table)
    busy = [other for other in acting if has_begun(table, other)]
    if settings.any_order(table) and _is_for_later(table, step):
        return _toward_a_later_phase(table, acting, busy, may_pass=True)
    if (figure in order and figure in acting) or _overlooks_a_missed_turn(table, figure):
        return None
    if figure in to_come(table):
        if settings.any_order(table) and not turns.together(table):
            return Command("", "activate", (figure.id,))
        able = (other for other in to_come(table) if not owes_a_turn(table, other))
        follows = turns.together(table) or next(able, figure) == figure
        if table.mapped and not (follows and busy):
            return None
        return _end(busy or acting)
    if not settings.order_is_known and not table.mapped:
        return _toward_its_next_card(table, figure, acting)
    if figure in order and settings.may_go_again(table, figure):
        return _end(busy) or Command(GM, "turn", (figure.id,))
    may_pass = _may_pass_over_heroes(table, figure, busy)
    return _toward_a_later_phase(table, acting, busy, may_pass=may_pass)


def _overlooks_a_missed_turn(table: Table, figure: Figure) -> bool:
    """Just after a missed turn, to act is a slip if a new round would cost others their turns."""
    if not spent(table, figure, MISSED):
        return False
    settings = table.book.part(HandOver)
    order, acting = settings.turns.order(table), to_act(table)
    if figure not in order:  # The next phase has come. Has anybody taken a turn in it?
        return bool(order) and all(f in acting and not has_begun(table, f) for f in order)
    others = (f for f in table.figures() if f.side not in settings.idle_sides)
    is_yet_to_go = to_come(table) or any(not has_begun(table, other) for other in acting)
    return bool(is_yet_to_go) or any(f not in order and f.side != figure.side for f in others)


def _toward_its_next_card(table: Table, figure: Figure, acting: list[Figure]) -> Command | None:
    """With real cards, acting also says that a newcomer's card is up, or that a new round is."""
    settings = table.book.part(HandOver)
    turns = settings.turns
    if figure in acting:
        return None
    if table.phase(turns.turn, figure) == WAITING:
        return Command("", "activate", (figure.id,))
    if acting:
        return _end([other for other in acting[:1] if table.allows(turns.turn, "end", other)])
    closer = settings.closers.get(table.phase(turns.round))
    return Command("", closer) if closer and table.state.last_to_act != figure.id else None


def _is_for_later(table: Table, step: str) -> bool:
    """Whether a trigger belongs to a phase that is still to come in this round."""
    round = table.book.machine(table.book.part(Turns).round)
    now = table.phase(round)
    later = (round.exits[phase] for phase in round.phases[round.phases.index(now) + 1 :])
    return step not in round.exits[now] and any({step, "intervene"} <= e.keys() for e in later)


def _toward_a_later_phase(
    table: Table, acting: list[Figure], busy: list[Figure], *, may_pass: bool
) -> Command | None:
    settings = table.book.part(HandOver)
    order = settings.turns.order(table)
    yet_to_go = [f for f in (*acting, *to_come(table)) if f in order and f not in busy]
    heroes_to_go = [other for other in yet_to_go if other.side != MONSTERS]
    if heroes_to_go and not may_pass:
        return None
    own_turns = [other for other in (*busy, *acting) if other.side != MONSTERS and other in order]
    closer = settings.closers.get(table.phase(settings.turns.round))
    if closer and not own_turns and not heroes_to_go:
        return Command("", closer)
    if table.mapped and not busy:
        return None
    return _end(busy or own_turns or acting)


def _may_pass_over_heroes(table: Table, figure: Figure, busy: list[Figure]) -> bool:
    """With no positions, heroes who say nothing pass when the monsters or the next round begin."""
    settings = table.book.part(HandOver)
    if table.mapped:
        return False
    if figure not in settings.turns.order(table):
        return True
    # To act twice running, while others wait, is more often a slip than a new round.
    twice_running = not busy and table.state.last_to_act == figure.id
    return settings.any_order(table) and not twice_running


def _end(figures: list[Figure]) -> Command | None:
    return Command(figures[0].id, "end") if figures else None


def activate(table: Table, figure: Figure) -> None:
    """With no positions, let a figure take the next turn. Acting says as much."""
    settings = table.book.part(HandOver)
    turn = settings.turns.turn
    table.action.must_control(figure)
    is_just_named = any(isinstance(event, ev.FigurePlaced) for event in table.events)
    if is_just_named and figure not in settings.turns.order(table):
        table.gain(QUEST, UNCOUNTED, Until.ROUND_END)  # Its phase will now come, and wait.
        return
    if not settings.any_order(table) or settings.turns.together(table):
        raise Refused("phase", "Nobody chooses who is next just now.", table.rule)
    if figure not in (waiting := to_come(table)):
        reason = f"{figure} has no turn to come in this phase."
        raise Refused("phase", reason, table.rule, [other.id for other in waiting])
    for other in to_act(table):
        if table.allows(turn, "stand-by", other):
            table.advance(turn, "stand-by", other)
        else:
            table.action.must_control(other)
            table.advance(turn, "end", other)
    take_turn(table, figure)


def _end_phase(table: Table) -> None:
    """End the phase: whoever has yet to act in it does nothing."""
    settings = table.book.part(HandOver)
    if settings.end_monsters and table.allows(settings.turns.round, settings.end_monsters):
        end_monsters(table)
        table.advance(settings.turns.round, settings.end_monsters)
        return
    figures = [*to_act(table), *to_come(table)]
    for figure in figures:
        table.action.must_control(figure)
    for figure in figures:
        take_turn(table, figure)
        end_turn(table, figure)
