"""The table as a rule sees it. This class is the index; each topic is a module beside it."""

from collections.abc import Sequence

from questlog.engine.table import chance as _chance
from questlog.engine.table import counters as _counters
from questlog.engine.table import effects as _effects
from questlog.engine.table import figures as _figures
from questlog.engine.table import holdings as _holdings
from questlog.engine.table import items as _items
from questlog.engine.table import machines as _machines
from questlog.engine.table import modifiers as _modifiers
from questlog.engine.table import questions as _questions
from questlog.engine.table import triggers as _triggers
from questlog.engine.table.decks import Decks
from questlog.engine.table.features import Features
from questlog.engine.table.recorder import Recorder
from questlog.engine.table.space import RealTable, Space
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import Figure


class Table(Recorder):
    """One action in the making. If it is refused, the table is simply thrown away.

    From `Recorder` it has `state`, `book` and `action`, and the means to refuse, say and cite.
    """

    # Figures
    figures = _figures.figures
    others = _figures.others
    enemies = _figures.enemies
    in_play = _figures.in_play
    place_of = _figures.place_of
    place = _figures.place
    move = _figures.move
    remove = _figures.remove

    # Numbers and markers
    counter = _counters.counter
    set_counter = _counters.set_counter
    add = _counters.add
    stat = _modifiers.stat
    reckon = _modifiers.reckon
    markers = _counters.markers
    mark = _counters.mark
    unmark = _counters.unmark

    # Effects and items
    has = _holdings.has
    tags = _holdings.tags
    number = _holdings.number
    effects = _effects.effects
    effect = _effects.effect
    effect_value = _effects.effect_value
    effect_source = _effects.effect_source
    gain = _effects.gain
    lose = _effects.lose
    expire = _effects.expire
    items = _items.items
    item = _items.item
    give = _items.give
    turn = _items.turn
    take = _items.take
    discard = _items.discard

    # Chance
    total = _chance.total
    count = _chance.count
    faces = _chance.faces
    draw = _chance.draw
    pick = _chance.pick

    # Questions
    choose = _questions.choose
    choose_several = _questions.choose_several
    confirm = _questions.confirm
    ask_number = _questions.ask_number
    ask_text = _questions.ask_text
    permits = _questions.permits

    # Moments
    announce = _triggers.announce
    consult = _triggers.consult
    objection = _triggers.objection
    check = _triggers.check
    prevented = _triggers.prevented

    # Phases
    phase = _machines.phase
    allows = _machines.allows
    advance = _machines.advance
    advance_if_allowed = _machines.advance_if_allowed

    def to_act(self) -> Sequence[Figure]:
        whose_turn = self.book.roles.get("to_act")
        return whose_turn(self) if whose_turn and not self.state.outcome else ()

    def end_game(self, outcome: str) -> None:
        """`outcome` is "won" or "lost" for the party; an empty one lets play go on."""
        self.record(ev.QuestEnded, outcome)

    # The board

    _space: Space | None = None

    @property
    def mapped(self) -> bool:
        """Whether Questlog keeps the positions. If not, the real board is the only map."""
        return self.option("positions") == "engine" and self.book.geometry is not None

    def must_be_mapped(self, advice: str) -> None:
        """Refuse a command that needs a map. `advice` completes "With no positions, ..."."""
        if not self.mapped:
            raise Refused("rule", f"With no positions, {advice}.", "core.positions")

    @property
    def space(self) -> Space:
        if self._space is None:
            geometry = self.book.geometry
            self._space = geometry(self) if geometry and self.mapped else RealTable(self)
        return self._space

    def forget_space(self) -> None:
        """A game of two geometries chooses by the board, so a new board needs a new choice."""
        self._space = None

    @property
    def features(self) -> Features:
        return Features(self)

    @property
    def decks(self) -> Decks:
        return Decks(self)

    def scratch(self) -> "Table":
        """A table to try things on. What is done to it changes nothing here."""
        return Table(self.shelf, self.inputs, self.state.copy())
