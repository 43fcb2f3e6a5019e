"""An action as a player would tell it, with the dice beside it and the working left out."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile

from attrs import frozen

from questlog.events import vocabulary as ev
from questlog.events.parts import SPENT, Figure
from questlog.projections.geometry.grid import is_square
from questlog.projections.narration import Cast, bare_change, narrate, words
from questlog.projections.telling import (
    Teller,
    amount_of,
    capital,
    in_a_row,
    name_of,
    score,
    spoken,
)

_ENDS_AN_ATTACK = ev.Attacked | ev.PhaseEntered | ev.SpellCast
_ENDS_THE_WORKING = ev.LifeChanged | ev.FigureRemoved | ev.FigureMoved
_REMARKS = ev.Narrated | ev.SymbolsRead
_SET_UP = ev.OptionSet | ev.SeatSet | ev.ItemGained | ev.MarkerPlaced
_TOPICS: dict[type[ev.Event], str] = {
    ev.Wounded: "wound",
    ev.Healed: "heal",
    ev.Killed: "death",
    ev.SpellCast: "spell",
    ev.Searched: "search",
    ev.MoneyFound: "treasure",
    ev.ItemFound: "treasure",
    ev.Bought: "trade",
    ev.Sold: "trade",
    ev.TrapSprung: "trap",
    ev.FigureMoved: "move",
    ev.FigurePlaced: "arrival",
    ev.Opened: "door",
    ev.DiceRolled: "roll",
    ev.CardDrawn: "card",
    ev.RoundBegun: "round",
    ev.QuestStarted: "quest",
    ev.QuestEnded: "outcome",
    ev.Overridden: "override",
    ev.Rewound: "rewind",
    ev.Amended: "rewind",
    ev.Disputed: "dispute",
    ev.RulingGiven: "dispute",
    ev.Noted: "note",
}
Told = tuple[ev.Event, str]  # With the terminal's sentence.


@frozen
class Throw:
    """Dice as they fell. With no `faces`, only the score was entered from the table.

    Numbered dice may stand for `symbols`, of which each has none or several.
    """

    purpose: str
    die: str
    count: int
    faces: tuple[str, ...]
    counted: str
    natural: int
    score: str
    changes: tuple[str, ...]
    symbols: tuple[list[str], ...]


@frozen
class Beat:
    """One sentence. Its `topic`, such as "attack" or "treasure", is empty for a small matter."""

    topic: str
    text: str
    throws: tuple[Throw, ...] = ()


def tell(events: Sequence[ev.Event], cast: Cast, seat: str) -> list[Beat]:
    """The story of one action, which `seat` began."""
    arrivals = {e.figure.id: e.figure for e in events if isinstance(e, ev.FigurePlaced)}
    return list(_Action(events, Teller({**arrivals, **cast}, seat)).beats())


def _symbols(events: Sequence[ev.Event]) -> dict[int, tuple[list[str], ...]]:
    """By the `id` of each roll, the symbols on its dice. One reading may be of several rolls."""
    found, rolls = {}, []
    for event in events:
        if isinstance(event, ev.DiceRolled):
            rolls.append(event)
        elif isinstance(event, ev.SymbolsRead):
            faces = [face.split() for face in event.faces]
            while faces and rolls:
                roll = rolls.pop()
                first = len(faces) - roll.count
                found[id(roll)], faces = tuple(faces[first:]), faces[:first]
    return found


def _throw(roll: ev.DiceRolled, symbols: Mapping[int, tuple[list[str], ...]]) -> Throw:
    changes = tuple(bare_change(m) for m in roll.modifiers if m.op != "base")
    shown = roll.die, roll.count, roll.faces, roll.counted, roll.natural
    return Throw(words(roll.purpose), *shown, score(roll), changes, symbols.get(id(roll), ()))


def _scores(rolls: Sequence[ev.DiceRolled]) -> str:
    """Such as "2 skulls", or where sums must be told apart, "5 to hit and 7 damage"."""
    if len(rolls) == 1:
        return score(rolls[0])
    scoring = [roll for roll in rolls if roll.result] or rolls[:1]
    return " and ".join(
        f"{roll.result} {words(roll.purpose)}" if roll.counted == "total" else score(roll)
        for roll in scoring
    )


def _side_score(side: str, working: Sequence[ev.Event]) -> str:
    own = [event for event in working if getattr(event, "figure", "") == side]
    if scored := [e for e in own if isinstance(e, ev.DiceRolled) and e.counted]:
        return _scores(scored)
    counts = [pair for e in own if isinstance(e, ev.SymbolsRead) for pair in e.counts.items()]
    shown = [pair for pair in counts if pair[1]] or counts[:1]
    return " and ".join(amount_of(n, f"{symbol}s") for symbol, n in shown)


def _working(attack: ev.Attacked, blow: Sequence[ev.Event]) -> list[ev.Event]:
    """The two sides' rolls, and the rules' remarks on them, up to whatever comes of it."""
    sides = attack.figure, attack.target
    before_harm = list(takewhile(lambda event: not isinstance(event, ev.Wounded), blow))
    rolls = [e for e in before_harm if isinstance(e, ev.DiceRolled) and e.figure in sides]
    if isinstance(attack, ev.ResultEntered):
        return list(rolls)
    reckoning = takewhile(lambda event: not isinstance(event, _ENDS_THE_WORKING), blow)
    return [*rolls, *(e for e in reckoning if isinstance(e, _REMARKS) and e.figure in sides)]


def _arrivals(figures: Sequence[Figure]) -> Iterator[str]:
    """Many of a kind are "Giant bat 1 to 10"."""
    for _, kind in groupby(figures, lambda figure: figure.kind):
        alike = list(kind)
        stem, _, first = alike[0].id.rpartition("-")
        last = int(first) + len(alike) - 1 if first.isdecimal() else 0
        if len(alike) > 2 and alike[-1].name.lower() == f"{stem}-{last}":
            yield f"{name_of(alike[0])} to {last}"
        else:
            yield from map(name_of, alike)


def _row_of(told: Told) -> object:
    """Neighbours with the same key are told in one sentence."""
    event = told[0]
    if isinstance(event, ev.FigurePlaced):
        return ev.FigurePlaced
    if type(event) is ev.ItemGained or type(event) is ev.ItemLost:
        return type(event), event.owner
    return id(event)


class _Action:
    def __init__(self, events: Sequence[ev.Event], teller: Teller) -> None:
        self.events, self.teller = events, teller
        self._symbols = _symbols(events)
        self._kinds = {type(event) for event in events}
        self._joining = {e.figure.id for e in events if isinstance(e, ev.FigurePlaced)}
        self._asked = {(e.figure, e.purpose): e for e in events if isinstance(e, ev.Asked)}
        self._used = {(e.figure, e.spell) for e in events if isinstance(e, ev.SpellCast)}
        self._used |= {(e.figure, e.item) for e in events if isinstance(e, ev.ItemUsed)}
        self._found = {(e.owner, e.name) for e in events if isinstance(e, ev.ItemFound)}

    def beats(self) -> Iterator[Beat]:
        places = {id(event): n for n, event in enumerate(self.events)}
        covered: set[int] = set()
        told = narrate(self.events, self.teller.cast)
        worth_telling = (each for each in told if not self._goes_without_saying(each[0]))
        for _, row in groupby(worth_telling, _row_of):
            (event, usual), *alike = row
            topic = next((_TOPICS[k] for k in type(event).__mro__ if k in _TOPICS), "")
            if id(event) in covered:
                continue
            if isinstance(event, ev.Attacked):
                beat, used = self._attack(event, self.events[places[id(event)] + 1 :])
                covered.update(map(id, used))
                yield beat
            elif alike:
                yield Beat(topic, self._together([event, *(other for other, _ in alike)]))
            elif isinstance(event, ev.Answered):
                question = spoken(self._asked[event.figure, event.purpose].text, self.teller.cast)
                answer = self.teller.answer(event)
                yield Beat(topic, f"{question} {answer if is_square(answer) else capital(answer)}.")
            elif said := self.teller.sentence(event, usual):
                throws = (_throw(event, self._symbols),) if isinstance(event, ev.DiceRolled) else ()
                yield Beat(topic, said, throws)

    def _goes_without_saying(self, event: ev.Event) -> bool:
        """Setting up, and whatever another sentence of the same action tells."""
        if isinstance(event, _SET_UP) or type(event) is ev.CounterChanged:
            if self._kinds & {ev.GameStarted, ev.SecretCommitted}:
                return True
            if getattr(event, "owner", "") in self._joining:
                return True
        is_figure = self.teller.is_figure
        match event:
            case ev.SeatSet():
                return bool(self._joining) or ev.QuestStarted in self._kinds
            case ev.CounterChanged() | ev.MarkerPlaced() if not is_figure(event.owner):
                return ev.QuestStarted in self._kinds
            case ev.EffectGained() | ev.EffectLost() if not is_figure(event.owner):
                return event.name[-1].isdecimal()  # A pack's own ledger, as of spells in force.
            case ev.ItemChanged(owner=owner, name=name, state=state):
                return state == SPENT and (owner, name) in self._used
            case ev.ItemLost(owner=owner, name=name):
                return (owner, name) in self._used
            case ev.CardDrawn(figure=who, card=card):
                return (who, card) in self._found
            case ev.Answered(figure=who, purpose=purpose):
                asked = self._asked.get((who, purpose))
                return not asked or asked.verb == "found"
        return False

    def _together(self, row: Sequence[ev.Event]) -> str:
        if figures := [e.figure for e in row if isinstance(e, ev.FigurePlaced)]:
            return f"{in_a_row(_arrivals(figures))} arrive."
        items = [event for event in row if isinstance(event, ev.ItemGained | ev.ItemLost)]
        verb = "gets" if isinstance(items[0], ev.ItemGained) else "gives up"
        names = in_a_row(words(item.name) for item in items)
        return capital(f"{self.teller.name(items[0].owner)} {verb} {names}.")

    def _attack(
        self, attack: ev.Attacked, later: Sequence[ev.Event]
    ) -> tuple[Beat, list[ev.Event]]:
        """An attack in one sentence, and the events that it leaves nothing to say of."""
        blow = list(takewhile(lambda event: not isinstance(event, _ENDS_AN_ATTACK), later))
        working = _working(attack, blow)
        rolls = [event for event in working if isinstance(event, ev.DiceRolled)]
        harm = [e for e in blow if isinstance(e, ev.Wounded) and e.figure == attack.target]
        death = [e for e in blow if isinstance(e, ev.Killed) and e.figure == attack.target]
        if death:
            verb = "kills"
        elif harm:
            verb = "hits"
        elif blow and isinstance(blow[-1], ev.Asked) and len(blow) == len(later):
            verb = "attacks"
        else:
            landed = len({(roll.figure, roll.purpose) for roll in rolls}) > 1
            verb = "fails to hurt" if landed else "misses"
        text = f"{self.teller.name(attack.figure)} {verb}"
        if attack.target:
            text += f" {self.teller.name(attack.target)}"
        if attack.weapon:
            text += f" with {words(attack.weapon)}"
        if ours := _side_score(attack.figure, working):
            text += f": {ours}"
        if theirs := _side_score(attack.target, working):
            text += f" against {theirs}" if ours else f", who rolls {theirs}"
        throws = tuple(_throw(roll, self._symbols) for roll in rolls if roll.count)
        beat = Beat("death" if death else "attack", capital(f"{text}."), throws)
        return beat, [*working, *death, *(harm if death else ())]
