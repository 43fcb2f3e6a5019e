"""One event as a player would tell it: a whole sentence, with names and no notation."""

import re
from collections.abc import Iterable

from attrs import evolve, frozen

from questlog.events import vocabulary as ev
from questlog.events.parts import DEAD, GM, MOVEMENT, OVERRIDE, Feature, Figure, Modifier
from questlog.projections.geometry.grid import is_square
from questlog.projections.narration import Cast, dice_name, source_of, words

VERDICTS = {"uphold": "the entry stands", "correct": "the entry was wrong"}
_WHOSE = {"engine": "Questlog's", "table": "real"}
_CHANGES = {
    "base": "starts at {}",
    "set": "is set to {}",
    "times": "is multiplied by {}",
    "halve": "is halved",
    "at-least": "is at least {}",
    "at-most": "is at most {}",
    "exactly": "is exactly {}",
}
_HYPHENATED = re.compile(r"\b[A-Za-z]+(?:-\w+)+")
_NOTATION = re.compile(r"`([^`]+)`")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def name_of(figure: Figure) -> str:
    return capital(words(figure.id)) if figure.name.lower() == figure.id else figure.name


def seat_name(seat: str) -> str:
    return "the game master" if seat == GM else capital(words(seat))


def in_a_row(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def amount_of(number: int, plural: str) -> str:
    """Such as "no shields", "1 shield" and "2 body"."""
    return f"1 {plural.removesuffix('s')}" if number == 1 else f"{number or 'no'} {plural}"


def spoken(text: str, cast: Cast, *, prose: bool = True) -> str:
    """A rule's own words, with names for IDs, and the name of its button for each command.

    In `prose`, one hyphen may be part of a word, such as death-blow.
    """

    def name(found: re.Match[str]) -> str:
        word = found[0]
        if figure := cast.get(word.lower()):
            return name_of(figure)
        is_an_id = word.count("-") > 1 or word.rpartition("-")[2].isdecimal()
        is_an_id = is_an_id or (not prose and word.islower())
        return _piece(word) if is_an_id else word

    def button(found: re.Match[str]) -> str:
        plain = (w for w in found[1].split() if w.islower() and w != GM and w not in cast)
        verb = next((word for word in plain if not word[-1].isdecimal()), "override")
        return f"“{capital(words(verb))}”"

    text = _HYPHENATED.sub(name, _NOTATION.sub(button, text))
    return re.sub(r"\b([Tt]he) GM\b", r"\1 game master", text)


def score(roll: ev.DiceRolled) -> str:
    if roll.counted == "total":
        return str(roll.result)
    if not roll.counted:
        return in_a_row(map(words, roll.faces)) if roll.faces else "no dice"
    return amount_of(roll.result, f"{roll.counted.rpartition('-')[2]}s")


def aim_of(roll: ev.DiceRolled) -> str:
    purpose = words(roll.purpose)
    return purpose if roll.purpose.startswith("to-") else f"for {purpose}"


def modifier_sentence(modifier: Modifier) -> str:
    """Such as "Attack goes up by 2, from courage."""
    if modifier.op == "add":
        change = f"goes {'down' if modifier.amount < 0 else 'up'} by {abs(modifier.amount)}"
    else:
        change = _CHANGES[modifier.op].format(modifier.amount)
    if modifier.rule == OVERRIDE and not modifier.source:
        source = ", on the game master's word"
    elif modifier.op == "base" and not modifier.source:
        source = ""
    else:
        source = f", from {words(source_of(modifier))}"
    return f"{capital(words(modifier.stat))} {change}{source}."


@frozen
class Teller:
    """`seat` gave the command."""

    cast: Cast
    seat: str = GM

    def name(self, id: str) -> str:
        """A nameless figure that is alone of its kind is "the orc"."""
        if not (figure := self.cast.get(id)):
            return capital(words(id)) or seat_name(GM)
        nameless = figure.name.lower() == id and id.rpartition("-")[0] == figure.kind
        if nameless and sum(other.kind == figure.kind for other in self.cast.values()) == 1:
            return f"the {words(figure.kind)}"
        return name_of(figure)

    def is_figure(self, id: str) -> bool:
        """One that has been cleared away is no longer in the cast, but its ID has a number."""
        return id in self.cast or id.rpartition("-")[2].isdecimal()

    def word(self, word: str) -> str:
        """What may be a figure, or anything else."""
        return self.name(word) if self.is_figure(word) else _piece(word)

    def answer(self, answered: ev.Answered) -> str:
        chosen = [self.word(word) for answer in answered.answer for word in answer.split()]
        if all(map(self.is_figure, answered.answer)):
            return in_a_row(chosen or ["nobody"])
        return " ".join(chosen)

    def roll_in_full(self, roll: ev.DiceRolled) -> str:
        dice = f"{self.name(roll.figure)} rolls {dice_name(roll.count, roll.die)} {aim_of(roll)}"
        if not roll.count:
            return capital(f"{dice}.")
        source = "" if roll.key else ", on real dice"
        thrown = score(evolve(roll, result=roll.natural))
        changed = f", which makes {roll.result}" if roll.result != roll.natural else ""
        return capital(f"{dice} and gets {thrown}{source}{changed}.")

    def sentence(self, event: ev.Event, usual: str) -> str:
        """Empty for what a page shows in other ways. `usual` is the terminal's sentence."""
        if isinstance(event, ev.Asked | ev.PhaseEntered | ev.PackAdded | ev.Deferred):
            return ""
        if isinstance(event, ev.CounterChanged) and event.counter == MOVEMENT:
            return ""
        told = self._deed(event) or self._on_a_sheet(event) or self._of_the_record(event)
        return capital(told or _on_the_board(event) or spoken(usual, self.cast))

    def _deed(self, event: ev.Event) -> str:
        name = self.name
        match event:
            case ev.Answered(purpose=purpose):
                return f"The answer on {words(purpose)} is {self.answer(event)}."
            case ev.DiceRolled(figure=who, count=count):
                return f"{name(who)} rolls {score(event) if count else 'no dice'} {aim_of(event)}."
            case ev.CardDrawn():
                return self._draw(event)
            case ev.LifeChanged():
                return self.life(event, words(event.cause))
            case ev.FigureRemoved(figure=who, status=status):
                fate = "dies" if status == DEAD else f"is out of play ({words(status)})"
                return f"{name(who)} {fate}."
            case ev.FigureMoved(figure=who, to=to):
                return f"{name(who)} moves to {to}." if _is_named(to) else f"{name(who)} moves."
            case ev.FigurePlaced(figure=figure):
                return f"{name_of(figure)} arrives."
            case ev.Opened(figure=who, feature=feature):
                return f"{name(who)} opens {_the(feature)}."
            case ev.SpellCast(figure=who, spell=spell, target=target):
                on = f" on {name(target) if self.is_figure(target) else _the(target)}"
                return f"{name(who)} casts {words(spell)}{on if target else ''}."
            case ev.Narrated() | ev.Told() | ev.Reminded():
                return spoken(event.text, self.cast)
        return ""

    def _draw(self, draw: ev.CardDrawn) -> str:
        purpose = words(draw.purpose)
        card = self.name(draw.card) if draw.card in self.cast else f"“{capital(words(draw.card))}”"
        whose = f"{self.name(draw.figure)}'s" if draw.figure else "the"
        if draw.pile:
            return f"{whose} {purpose} card is {card}."
        return f"{whose} {purpose}, picked at random, is {card}."

    def life(self, change: ev.LifeChanged, source: str) -> str:
        who, amount = self.name(change.figure), abs(change.value - change.was)
        cause = f" from {source}" if source else ""
        now = amount_of(change.value, words(change.counter))
        if isinstance(change, ev.Healed):
            return f"{who} recovers {amount}{cause}, and now has {now}."
        rest = f"has {now} left" if change.value < change.was else f"now has {now}"
        return f"{who} takes {amount} damage{cause}, and {rest}."

    def _on_a_sheet(self, event: ev.Event) -> str:
        match event:
            case ev.MoneyFound():
                return ""
            case ev.CounterChanged(owner=owner, counter=counter, by=by, value=value):
                if "-" in counter or not self.is_figure(owner):
                    return f"“{capital(words(counter))}” is now {value}{self._for(owner)}."
                if not value:
                    return f"{self.name(owner)} has no {words(counter)} left."
                way = "up" if by > 0 else "down"
                return f"{self.name(owner)} is {way} to {amount_of(value, words(counter))}."
            case ev.Restated(figure=who, stat=stat, was=was, value=value):
                return f"{self.name(who)}'s {words(stat)} is now {value}, not {was}."
            case ev.EffectGained(owner=owner, name=effect):
                return f"“{capital(words(effect))}” begins{self._for(owner)}."
            case ev.EffectLost(owner=owner, name=effect):
                return f"“{capital(words(effect))}” ends{self._for(owner)}."
            case ev.MarkerPlaced() | ev.MarkerFlipped() if (
                event.side in self.cast and self.is_figure(event.owner)
            ):
                return f"{self._marker(event.owner, event.marker)} is {self.name(event.side)}."
            case ev.MarkerPlaced(owner=owner, marker=marker, side=side):
                return f"{self._marker(owner, marker)} marker shows “{words(side)}”."
            case ev.MarkerFlipped(owner=owner, marker=marker, side=side):
                return f"{self._marker(owner, marker)} marker turns to “{words(side)}”."
            case ev.MarkerRemoved(owner=owner, marker=marker):
                return f"{self._marker(owner, marker)} marker comes off."
        return ""

    def _for(self, owner: str) -> str:
        return f" for {self.name(owner)}" if self.is_figure(owner) else ""

    def _marker(self, owner: str, marker: str) -> str:
        kind = words(marker.rstrip("0123456789")).strip()
        if self.is_figure(owner):
            return f"{self.name(owner)}'s {kind}"
        return f"at {owner}, the {kind}" if is_square(owner) else f"the {kind}"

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
            case ev.OptionSet(option=option, value=value):
                return f"The choice of {words(option)} is now “{words(value)}”."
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


def _on_the_board(event: ev.Event) -> str:
    match event:
        case ev.FeaturePlaced(feature=feature):
            return f"Place the {piece_name(feature)}."
        case ev.FeatureChanged(feature=id, state=state):
            return f"{_the(id)} is {words(state)}."
        case ev.FeatureRemoved(feature=id):
            return f"Remove {_the(id)}."
    return ""


def piece_name(feature: Feature) -> str:
    return str(feature) if all(map(_is_named, feature.places)) else words(feature.label)


def _is_named(place: str) -> bool:
    """A square or an area is worth naming, and a point on an open table is not."""
    return place[:1].isalpha()


def _piece(id: str) -> str:
    """ "door-c4-c5" is the door at c4-c5, but the "ladder-of-st3" belongs to a tile."""
    parts = id.split("-")
    if "of" in parts:
        return words(id)
    places = "-".join(filter(is_square, parts))
    return " at ".join(filter(None, (" ".join(p for p in parts if not is_square(p)), places)))


def _the(id: str) -> str:
    """One that goes by a number, such as door 3, takes no article."""
    numbered = id.rpartition("-")[2].isdecimal()
    return _piece(id) if numbered or is_square(id) else f"the {_piece(id)}"
