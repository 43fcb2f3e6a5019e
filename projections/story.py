"""Events as a player would tell them: names and whole sentences, with the dice beside them."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from attrs import frozen

from questlog.events import vocabulary as ev
from questlog.events.parts import DEAD, GM, MOVEMENT, Figure
from questlog.projections.narration import Cast, change_text, narrate, words

VERDICTS = {"uphold": "the entry stands", "correct": "the entry was wrong"}
_WHOSE = {"engine": "Questlog's", "table": "real"}
_NUMBERED = re.compile(r"\b[A-Za-z][a-z]+(?:-[a-z]+)*-\d+\b")
_READING = re.compile(r"That is (.+)\.")  # What follows dice that show symbols.
_ENDS_AN_ATTACK = ev.Attacked | ev.PhaseEntered | ev.SpellCast
_SET_UP = ev.PackAdded | ev.OptionSet | ev.SeatSet | ev.ItemGained | ev.MarkerPlaced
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


@frozen
class Throw:
    """Dice as they fell. With no `faces`, only the score was entered from the table."""

    purpose: str
    die: str
    count: int
    faces: tuple[str, ...]
    counted: str
    natural: int
    score: str
    changes: tuple[str, ...]


@frozen
class Beat:
    """One sentence. Its `topic`, such as "attack" or "treasure", is empty for a small matter."""

    topic: str
    text: str
    throws: tuple[Throw, ...] = ()


def spoken(text: str) -> str:
    """The engine's text, with "Giant-rat-2" as "Giant rat 2"."""
    return _NUMBERED.sub(lambda name: words(name[0]), text)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def name_of(figure: Figure) -> str:
    return capital(words(figure.id)) if figure.name.lower() == figure.id else figure.name


def seat_name(seat: str) -> str:
    return "the game master" if seat == GM else capital(words(seat))


def tell(events: Sequence[ev.Event], cast: Cast, seat: str) -> list[Beat]:
    """The story of one action, which `seat` began."""
    arrivals = {e.figure.id: e.figure for e in events if isinstance(e, ev.FigurePlaced)}
    return list(_Teller({**arrivals, **cast}, seat).beats(events))


def _score(roll: ev.DiceRolled) -> str:
    if roll.counted == "total":
        return str(roll.result)
    if not roll.counted:
        return ", ".join(map(words, roll.faces))
    face = roll.counted.rpartition("-")[2]
    return f"1 {face}" if roll.result == 1 else f"{roll.result or 'no'} {face}s"


def _throw(roll: ev.DiceRolled) -> Throw:
    changes = tuple(change_text(m) for m in roll.modifiers if m.op != "base")
    shown = roll.die, roll.count, roll.faces, roll.counted, roll.natural
    return Throw(words(roll.purpose), *shown, _score(roll), changes)


def _scores(rolls: Sequence[ev.DiceRolled]) -> str:
    """Such as "2 skulls", or where sums must be told apart, "5 to hit and 7 damage"."""
    if len(rolls) == 1:
        return _score(rolls[0])
    scoring = [roll for roll in rolls if roll.result] or rolls[:1]
    return " and ".join(
        f"{roll.result} {words(roll.purpose)}" if roll.counted == "total" else _score(roll)
        for roll in scoring
    )


def _side_score(side: str, rolls: Sequence[ev.DiceRolled], readings: Sequence[ev.Narrated]) -> str:
    if scored := [roll for roll in rolls if roll.figure == side and roll.counted]:
        return _scores(scored)
    return " and ".join(_READING.sub(r"\1", e.text) for e in readings if e.figure == side)


@frozen
class _Teller:
    cast: Cast
    seat: str

    def name(self, id: str) -> str:
        """A nameless figure that is alone of its kind is "the orc"."""
        if not (figure := self.cast.get(id)):
            return capital(words(id)) or seat_name(GM)
        nameless = figure.name.lower() == id and id.rpartition("-")[0] == figure.kind
        if nameless and sum(other.kind == figure.kind for other in self.cast.values()) == 1:
            return f"the {words(figure.kind)}"
        return name_of(figure)

    def beats(self, events: Sequence[ev.Event]) -> Iterator[Beat]:
        told = list(narrate(events, self.cast))
        setting_up = any(isinstance(e, ev.GameStarted | ev.SecretCommitted) for e in events)
        joining = {e.figure.id for e in events if isinstance(e, ev.FigurePlaced)}
        seating = joining or any(isinstance(e, ev.QuestStarted) for e in events)
        places = {id(event): n for n, event in enumerate(events)}
        covered: set[int] = set()
        for event, text in told:
            if id(event) in covered:
                continue
            if isinstance(event, _SET_UP) and (setting_up or getattr(event, "owner", 0) in joining):
                continue
            if isinstance(event, ev.SeatSet) and seating:
                continue
            if isinstance(event, ev.Attacked):
                later = events[places[id(event)] + 1 :]
                beat, used = self._attack(event, later)
                covered.update(map(id, used))
                yield beat
            elif said := self._sentence(event, text):
                topic = next((_TOPICS[k] for k in type(event).__mro__ if k in _TOPICS), "")
                throws = (_throw(event),) if isinstance(event, ev.DiceRolled) else ()
                yield Beat(topic, capital(said), throws)

    def _attack(
        self, attack: ev.Attacked, later: Sequence[ev.Event]
    ) -> tuple[Beat, list[ev.Event]]:
        """An attack in one sentence, and the events that it leaves nothing to say of."""
        blow = list(takewhile(lambda event: not isinstance(event, _ENDS_AN_ATTACK), later))
        before_harm = list(takewhile(lambda event: not isinstance(event, ev.Wounded), blow))
        sides = attack.figure, attack.target
        rolls = [e for e in before_harm if isinstance(e, ev.DiceRolled) and e.figure in sides]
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
        text = f"{self.name(attack.figure)} {verb}"
        if attack.target:
            text += f" {self.name(attack.target)}"
        if attack.weapon:
            text += f" with {words(attack.weapon)}"
        readings = [
            e
            for e in before_harm
            if isinstance(e, ev.Narrated) and e.figure in sides and _READING.fullmatch(e.text)
        ]
        by_side = (_side_score(side, rolls, readings) for side in sides)
        if scores := " against ".join(filter(None, by_side)):
            text += f": {scores}"
        throws = tuple(_throw(roll) for roll in rolls if roll.count)
        beat = Beat("death" if death else "attack", capital(f"{text}."), throws)
        return beat, [*rolls, *readings, *death, *(harm if death else ())]

    def _sentence(self, event: ev.Event, usual: str) -> str:
        """Empty for what the page shows in other ways. `usual` is the terminal's sentence."""
        name = self.name
        match event:
            case ev.Asked() | ev.PhaseEntered() | ev.PackAdded() | ev.Deferred():
                return ""
            case ev.Answered(figure=who, purpose=purpose, answer=answer):
                chosen = ", ".join(name(w) if w in self.cast else words(w) for w in answer)
                about = f"{name(who)}, " if who in self.cast else ""
                return f"{about}{words(purpose)}: {chosen or 'nobody'}."
            case ev.DiceRolled(figure=who, purpose=purpose, count=count):
                aim = words(purpose) if purpose.startswith("to-") else f"for {words(purpose)}"
                return f"{name(who)} rolls {_score(event) if count else 'no dice'} {aim}."
            case ev.CardDrawn(figure=who, purpose=purpose, card=card):
                drawn = name(card) if card in self.cast else words(card)
                return f"{name(who)} draws for {words(purpose)}: {drawn}."
            case ev.LifeChanged():
                return self._life(event)
            case ev.FigureRemoved(figure=who, status=status) if status == DEAD:
                return f"{name(who)} dies."
            case ev.FigureMoved(figure=who, to=to):
                return f"{name(who)} moves{_to(to)}."
            case ev.FigurePlaced(figure=figure):
                return f"{name_of(figure)} arrives."
            case ev.CounterChanged(counter=counter) if counter == MOVEMENT:
                return ""
            case ev.CounterChanged(owner=owner, counter=counter, by=by) if "->" in usual:
                change = f"gains {by}" if by > 0 else f"loses {-by}"
                return f"{name(owner)} {change} {words(counter)}, and has {event.value}."
            case ev.MarkerPlaced() | ev.MarkerFlipped() if event.side in self.cast:
                return f"{name(event.owner)} has {name(event.side)} as {words(event.marker)}."
            case ev.EffectGained(owner=owner, name=effect):
                return f"“{capital(words(effect))}” begins for {name(owner)}."
            case ev.EffectLost(owner=owner, name=effect):
                return f"“{capital(words(effect))}” ends for {name(owner)}."
            case ev.MarkerFlipped(owner=owner, marker=marker, side=side):
                kind = words(marker.rstrip("0123456789")).strip()
                return f"{name(owner)}'s {kind} marker turns to {words(side)}."
            case ev.Narrated() | ev.Told() | ev.Reminded():
                return spoken(event.text)
        return self._of_the_record(event) or spoken(usual)

    def _life(self, change: ev.LifeChanged) -> str:
        who, counter = self.name(change.figure), words(change.counter)
        amount = abs(change.value - change.was)
        cause = f" from {words(change.cause)}" if change.cause else ""
        if isinstance(change, ev.Healed):
            return f"{who} recovers {amount}{cause}, and is at {change.value} {counter}."
        return f"{who} takes {amount} damage{cause}, and is at {change.value} {counter}."

    def _of_the_record(self, event: ev.Event) -> str:
        who = seat_name(self.seat)
        match event:
            case ev.QuestStarted(title=title):
                return f"{title} begins."
            case ev.SecretCommitted():
                return "The dice are sealed, so that every roll can be checked later."
            case ev.SecretRevealed():
                return "The seal on the dice is opened: anyone can check the rolls so far."
            case ev.SeatSet(seat=seat, player=player, dice=dice, cards=cards):
                by = "Questlog" if player == "bot" else "a person"
                tools = f"{_WHOSE[dice]} dice and {_WHOSE[cards]} cards"
                return f"{seat_name(seat)}: played by {by}, with {tools}."
            case ev.Rewound():
                return f"{who} moves play to another point."
            case ev.Amended(reason=reason):
                return f"{who} corrects an earlier entry. {reason}".strip()
            case ev.Overridden(reason=reason):
                return f"The game master's word: {reason}"
            case ev.Noted(text=text):
                return f"{who} notes: {text}"
            case ev.Disputed(claim=claim):
                return f"{who} disputes an entry: {claim}"
            case ev.RulingGiven(verdict=verdict, reason=reason):
                return f"Ruling: {VERDICTS[verdict]}. {reason}".strip()
            case ev.RuleSwitched(switched=rule, on=on):
                return f"The rule on {words(rule.rpartition('.')[2])} is {'on' if on else 'off'}."
        return ""


def _to(place: str) -> str:
    """A square or an area is worth naming, and a point on an open table is not."""
    return f" to {place}" if place[:1].isalpha() else ""
