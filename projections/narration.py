"""Events in plain words. Needs no rule pack."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from attrs import evolve

from questlog.events import vocabulary as ev
from questlog.events.entry import AUTO, BOT, Entry
from questlog.events.parts import DEAD, GONE, MOVEMENT, OVERRIDE, READY, Figure, Modifier, Statement
from questlog.projections.geometry.grid import is_square

Cast = Mapping[str, Figure]  # Gives figures their names. One that it lacks goes by its ID.

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OPS = {
    "base": "{}",
    "set": "set to {}",
    "add": "{:+}",
    "times": "times {}",
    "halve": "halved",
    "at-least": "at least {}",
    "at-most": "at most {}",
    "exactly": "exactly {}",
}


def words(name: str) -> str:
    return name.replace("-", " ")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def name_of(id: str, cast: Cast) -> str:
    return cast[id].name if id in cast else id.capitalize() or "The GM"


def one_line(text: str) -> str:
    """What people typed is shown without line breaks, so that it cannot pass for another entry."""
    return " ".join(text.split())


def dice_name(count: int, die: str) -> str:
    if die[1:].isdigit():
        return f"{count}{die}"
    return f"{count} {die} {'die' if count == 1 else 'dice'}"


def source_of(modifier: Modifier) -> str:
    return modifier.source.partition("/")[2].lstrip("_") or modifier.rule.rpartition(".")[2]


def bare_change(modifier: Modifier) -> str:
    return _OPS.get(modifier.op, "{}").format(modifier.amount)


def change_text(modifier: Modifier) -> str:
    change = bare_change(modifier)
    if modifier.rule == OVERRIDE and not modifier.source:
        return f"{change} (the GM's word)"
    return f"{change} ({words(source_of(modifier))})"


def headline(entry: Entry) -> str:
    """Who gave which command."""
    if not entry.line:
        return "(private)"
    if entry.kind == AUTO:
        return one_line(entry.line)
    sender = f"{entry.seat} bot" if entry.kind == BOT else entry.seat
    return one_line(f"{sender}: {entry.line}")


def narrate(events: Sequence[ev.Event], cast: Cast) -> Iterator[tuple[ev.Event, str]]:
    """The events worth telling, each with its sentence."""
    arriving = ""  # The figure whose starting counters need no telling.
    over = False  # Nor do the heroes who come back to the party when a quest is over.
    for event, *alike in _like_markers(_whole_moves(events)):
        over = over or (isinstance(event, ev.QuestEnded) and bool(event.outcome))
        if isinstance(event, ev.FigurePlaced):
            arriving, cast = event.figure.id, {**cast, event.figure.id: event.figure}
            if over:
                continue
        elif (
            isinstance(event, ev.CounterChanged)
            and event.owner == arriving
            and event.by == event.value
        ):
            continue
        if alike and isinstance(event, ev.MarkerPlaced):
            yield event, one_line(_markers_text(event, len(alike) + 1, cast))
        elif text := sentence(event, cast):
            yield event, one_line(text)


def story(events: Sequence[ev.Event], cast: Cast) -> list[str]:
    return [text for _, text in narrate(events, cast)]


def _whole_moves(events: Iterable[ev.Event]) -> Iterator[ev.Event]:
    """A move is recorded in parts when squares come into view on the way, and told as one."""
    move = None
    for event in events:
        if isinstance(event, ev.FigureMoved) and move and move.figure == event.figure:
            move = evolve(event, via=" ".join(filter(None, (move.via, move.to, event.via))))
        elif not isinstance(event, ev.SquaresSeen):
            if move:
                yield move
            move = event if isinstance(event, ev.FigureMoved) else None
            if not move:
                yield event
    if move:
        yield move


def _like_markers(events: Iterable[ev.Event]) -> Iterator[list[ev.Event]]:
    """Each event alone, but markers that are placed in a numbered row together."""
    row: list[ev.Event] = []
    for event in events:
        if row and not _is_next_marker(row[-1], event):
            yield row
            row = []
        row.append(event)
    if row:
        yield row


def _is_next_marker(last: ev.Event, event: ev.Event) -> bool:
    if not isinstance(last, ev.MarkerPlaced) or last.marker.startswith("_"):
        return False
    stem, _, number = last.marker.rpartition("-")
    return number.isdecimal() and event == evolve(last, marker=f"{stem}-{int(number) + 1}")


def _markers_text(first: ev.MarkerPlaced, count: int, cast: Cast) -> str:
    last = int(first.marker.rpartition("-")[2]) + count - 1
    return f"{name_of(first.owner, cast)}: {words(first.marker)} to {last} are {words(first.side)}."


def sentence(event: ev.Event, cast: Cast) -> str:
    """Empty for bookkeeping."""

    def name(id: str) -> str:
        return name_of(id, cast)

    match event:
        case (
            ev.CounterChanged(counter=n)
            | ev.EffectGained(name=n)
            | ev.EffectLost(name=n)
            | ev.MarkerPlaced(marker=n)
            | ev.MarkerFlipped(marker=n)
            | ev.MarkerRemoved(marker=n)
        ) if n[0] == "_":
            return ""
        case ev.FigureMoved():
            return _move_text(event, name(event.figure))
        case ev.LifeChanged():
            return _life_text(event, name)
        case ev.MoneyFound(owner=owner, counter=purse, by=amount, value=value):
            return f"{name(owner)} finds {amount} {words(purse)}, and has {value}."
        case ev.ItemFound(owner=owner):
            return f"{name(owner)} finds {_item_text(event)}."
        case ev.ItemGiven(owner=owner, giver=giver):
            return f"{name(giver)} gives {name(owner)} {_item_text(event)}."
        case ev.Bought(owner=owner):
            return f"{name(owner)} buys {_item_text(event)} {_price_text(event)}."
        case ev.Sold(owner=owner, name=item):
            return f"{name(owner)} sells {words(item)} {_price_text(event)}."
        case ev.Opened(figure=who, feature=feature):
            return f"{name(who)} opens the {_piece(feature)}."
        case ev.TrapSprung(figure=who, trap=trap, place=place):
            where = f" at {place}" if place else ""
            return f"{name(who)} springs the {words(trap)} trap{where}."
        case ev.RoundBegun(number=number):
            return f"Round {number}."
        case ev.FigurePlaced(figure=figure, place=place):
            return f"{figure} is placed on {place}." if place else f"{figure} is here."
        case ev.FigureRemoved(figure=who, status=status):
            fate = "dies" if status == DEAD else f"leaves play: {words(status)}"
            return "" if status == GONE else f"{name(who)} {fate}."
        case ev.ResultEntered(figure=who, target=target, weapon=weapon, result=result):
            whom = f" {name(target)}" if target else ""
            how = f" with {words(weapon)}" if weapon else ""
            return f"{name(who)} attacks{whom}{how}: a {result} (result entered)."
        case ev.ItemUsed(figure=who, item=item, target=target):
            on = f" on {name(target)}" if target else ""
            return f"{name(who)} uses {words(item)}{on}."
        case ev.Restated(figure=who, stat=stat, was=was, value=value):
            return f"{name(who)}: {words(stat)} is now {value}, not {was}."
        case ev.Renamed(was=was, name=new):
            return f"{was} is now called {new}."
        case ev.Stated(statement=statement):
            return statement_text(statement)
        case ev.Deferred(line=line):
            return f"Then comes: {line}" if line else ""
        case ev.Answered(rule=rule) if rule == OVERRIDE and event.purpose.endswith("-dice"):
            return ""  # The roll itself tells how the GM changed its dice.
        case ev.Attacked(figure=who, target=target, weapon=weapon):
            armed = f" with {words(weapon)}" if weapon else ""
            return f"{name(who)} attacks {name(target)}{armed}."
        case ev.Searched(figure=who, sought=sought):
            return f"{name(who)} searches for {words(sought)}."
        case ev.SpellCast(figure=who, spell=spell, target=target):
            on = f" on {name(target)}" if target else ""
            return f"{name(who)} casts {words(spell)}{on}."
        case ev.DiceRolled(figure=who):
            return f"{name(who)} rolls {roll_text(event)}."
        case ev.SymbolsRead(counts=counts):
            return f"That is {' and '.join(_count(n, symbol) for symbol, n in counts.items())}."
        case ev.CardDrawn(figure=who, purpose=purpose, card=card, key=key):
            source = "" if key else " (entered)"
            return f"{name(who)} draws for {words(purpose)}: {words(card)}{source}."
        case ev.CounterChanged(owner=owner, counter=counter, by=by, value=value):
            if counter == MOVEMENT:
                return f"{name(owner)} has {value} movement left." if value and by < 0 else ""
            if counter == "round":
                return f"Round {value}." if value else ""
            return f"{name(owner)}: {words(counter)} {value - by} -> {value}."
        case ev.EffectGained(owner=owner, name=effect):
            return f"{name(owner)} gains: {words(effect)}."
        case ev.EffectLost(owner=owner, name=effect):
            return f"{name(owner)} loses: {words(effect)}."
        case ev.ItemGained(owner=owner):
            return f"{name(owner)} gets {_item_text(event)}."
        case ev.ItemChanged(owner=owner, name=item, state=state):
            return f"{name(owner)}'s {words(item)} is {words(state)}."
        case ev.ItemLost(owner=owner, name=item):
            return f"{name(owner)} gives up {words(item)}."
        case ev.MarkerPlaced(owner=owner, marker=marker, side=side):
            return f"{name(owner)}: {words(marker)} is {words(side)}."
        case ev.MarkerFlipped(owner=owner, marker=marker, side=side):
            return f"{name(owner)}: {words(marker)} is flipped to {words(side)}."
        case ev.MarkerRemoved(owner=owner, marker=marker):
            return f"{name(owner)}: {words(marker)} is removed."
        case ev.FeaturePlaced(feature=feature):
            return "" if feature.audience else f"Place the {feature}."
        case ev.FeatureChanged(feature=feature, state=state):
            return f"The {_piece(feature)} is {state}."
        case ev.FeatureRemoved(feature=feature):
            return "" if event.audience else f"Remove the {_piece(feature)}."
        case ev.PhaseEntered(owner="", phase=phase):
            return f"Phase: {words(phase)}."
        case ev.Narrated(text=text) | ev.Told(text=text):
            return text
        case ev.Reminded(text=text):
            return f"Reminder: {text}"
        case ev.Asked(text=text):
            return f"Asked: {text}"
        case ev.Answered(purpose=purpose, answer=answer):
            return f"Answer on {words(purpose)}: {' '.join(answer) or 'nobody'}."
    return _of_the_game(event)


def statement_text(statement: Statement) -> str:
    parts = [f"like {words(statement.like)}"] if statement.like else []
    parts += [f"{words(name)} {value}" for name, value in statement.numbers.items()]
    parts += [f"{words(m.stat)} {_OPS[m.op].format(m.amount)}" for m in statement.modifiers]
    if statement.is_figure:
        parts += map(words, statement.tags)
    return f"Known from now on: {words(statement.name)} ({', '.join(parts) or 'by name alone'})."


def _move_text(move: ev.FigureMoved, name: str) -> str:
    text = f"{name} moves to {move.to}" if move.to else f"{name} moves"
    if move.via:
        text += f" by {move.via}"
    if isinstance(move, ev.Walked) and move.left:
        text += f", with {move.left} movement left"
    return f"{text}."


def _life_text(change: ev.LifeChanged, name: Callable[[str], str]) -> str:
    """Such as "Elf wounds Orc-1 with spear: body 2 -> 1"."""
    healed = isinstance(change, ev.Healed)
    if change.by and change.by != change.figure:
        verb = "heals" if healed else "wounds"
        text, through = f"{name(change.by)} {verb} {name(change.figure)}", "with"
    else:
        verb = "is healed" if healed else "is wounded"
        text, through = f"{name(change.figure)} {verb}", "by"
    if change.cause:
        text += f" {through} {words(change.cause)}"
    return f"{text}: {words(change.counter)} {change.was} -> {change.value}."


def _item_text(gain: ev.ItemGained) -> str:
    return words(gain.name) if gain.state == READY else f"{words(gain.name)} ({gain.state})"


def _price_text(deal: ev.Bought | ev.Sold) -> str:
    return f"for {deal.price} {words(deal.purse)}, and has {deal.left}"


def _piece(id: str) -> str:
    """ "door-c4-c5" is the door at c4-c5. In "gate-of-st4", st4 is a section's name."""
    if "-of-" in id:
        return words(id)
    parts = id.split("-")
    places = "-".join(filter(is_square, parts))
    return " at ".join(filter(None, (" ".join(p for p in parts if not is_square(p)), places)))


def _of_the_game(event: ev.Event) -> str:
    match event:
        case ev.QuestStarted(title=title, briefing=briefing):
            return f"{title}. {briefing}".strip()
        case ev.QuestEnded(outcome=outcome):
            return f"The quest is {outcome}." if outcome else ""
        case ev.Overridden(reason=reason):
            return f"The GM's word: {reason}" if reason else ""
        case ev.PackAdded(pack=pack, version=version):
            return f"Rules: {pack} {version}."
        case ev.OptionSet(option=option, value=value):
            return f"Option {option}: {value}."
        case ev.RuleSwitched(switched=rule, on=on):
            return f"The rule {rule} is switched {'on' if on else 'off'}."
        case ev.SeatSet(seat=seat, player=player, dice=dice, cards=cards):
            return f"Seat {seat}: {player}, {dice} dice, {cards} cards."
        case ev.LuckChanged():
            return "Rolls that were undone will come out anew."
        case ev.Rewound(left=left):
            return f"Play leaves entry {left}."
        case ev.Amended(target=target, change=change, reason=reason):
            how = f" ({change})" if change else ""
            return f"Entry {target} is amended{how}. {reason}".strip()
        case ev.Noted(text=text):
            return f"Note: {text}"
        case ev.Disputed(target=target, claim=claim):
            return f"Entry {target} is disputed: {claim}"
        case ev.RulingGiven(dispute=dispute, verdict=verdict, reason=reason):
            return f"Ruling on dispute {dispute}: {verdict}. {reason}".strip()
        case ev.SecretCommitted(number=number, commitment=commitment):
            return f"Dice secret {number} is committed: {commitment}"
        case ev.SecretRevealed(number=number, secret=secret, salt=salt):
            return f"Dice secret {number} is revealed: {secret} with salt {salt}"
    return ""


def _count(n: int, face: str) -> str:
    return f"1 {words(face)}" if n == 1 else f"{n} {words(face)}s"


def pool_text(roll: ev.DiceRolled) -> str:
    changes = [change_text(modifier) for modifier in roll.modifiers if modifier.op != "base"]
    text = f"{dice_name(roll.count, roll.die)} for {words(roll.purpose)}"
    return f"{text} [{', '.join(changes)}]" if changes else text


def roll_text(roll: ev.DiceRolled) -> str:
    """The dice, their modifiers, and what came up."""
    text = pool_text(roll)
    if not roll.count:
        return text
    score = f"{roll.natural}" if roll.counted == "total" else _count(roll.natural, roll.counted)
    lone_number = roll.counted == "total" and len(roll.faces) == 1
    shown = [" ".join(roll.faces), score if roll.counted and not lone_number else ""]
    text += ": " + " = ".join(filter(None, shown))
    if roll.result != roll.natural:
        text += f", making {roll.result}"
    if roll.key:
        return text
    return f"{text} (entered)" if roll.faces else f"{text} (total entered)"
