"""One scene of the story, such as a fight or the calm after it, told in a few sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from questlog.events import vocabulary as ev
from questlog.events.parts import GONE, OVERRIDE, Figure
from questlog.projections.chronicle.company import Company, Step, is_foe
from questlog.projections.chronicle.prose import (
    Crowd,
    card,
    counted,
    listing,
    number,
    sentence,
    some,
)
from questlog.projections.geometry.grid import is_square
from questlog.projections.narration import words

CLOSE_CALL = 2  # A hero with no more life than this has nearly died.
MOST_NAMED = 5  # Of places, or of one figure's spells. The rest are counted.
_MEETING = ("met", "ran into", "came upon", "faced")
_KILLING = ("killed", "cut down", "slew")


class Scene:
    """Gathers events by what they come to, so that a long fight is no longer to tell."""

    def __init__(self, company: Company, nth: int) -> None:
        self._company, self._nth = company, nth
        self._joined, self._met, self._allies, self._perished = Crowd(), Crowd(), Crowd(), Crowd()
        self._places: Counter[str] = Counter()
        self._opened: Counter[str] = Counter()
        self._traps: defaultdict[str, Crowd] = defaultdict(Crowd)  # By trap.
        self._left: defaultdict[str, Crowd] = defaultdict(Crowd)  # By status.
        self._fates: list[str] = []
        self._avenged = False  # A foe has died since the last of the party did.
        # The rest are by figure.
        self._means: defaultdict[str, set[str]] = defaultdict(set)  # Of its kills.
        self._slain: defaultdict[str, Crowd] = defaultdict(Crowd)
        self._taken: Counter[str] = Counter()
        self._lowest: dict[str, int] = {}
        self._money: Counter[str] = Counter()
        self._given_up = 0  # Of that money, by the latest loss or payment.
        self._flipped: Counter[tuple[str, str, str]] = Counter()  # And by label and side.
        self._things: dict[str, defaultdict[str, Counter[str]]] = {
            verb: defaultdict(Counter)
            for verb in ("cast", "found", "was given", "bought", "sold", "gained", "was rid of")
        }

    @property
    def has_kills(self) -> bool:
        return bool(self._slain or self._perished)

    @property
    def is_fight(self) -> bool:
        return self.has_kills or bool(self._met)

    def enter(self, place: str) -> None:
        self._places[place] += 1

    def add(self, step: Step) -> None:
        company, event, before = self._company, step.event, step.before
        match event:
            case ev.FigurePlaced():
                self._arrival(event.figure, revived=step.revived)
            case ev.Killed() if before:
                self._death(event, before)
            case ev.FigureRemoved() if before and not before.status:
                if event.status != GONE or company.is_hero(before.id):
                    self._left[event.status].add(before)
            case ev.Wounded(figure=id) if company.is_hero(id):
                self._taken[id] += event.amount
                self._lowest[id] = min(company.life(id), self._lowest.get(id, CLOSE_CALL + 1))
            case ev.Opened():
                self._opened[_kind_of(event.feature)] += 1
            case ev.TrapSprung() if event.figure in company.cast:
                self._traps[event.trap].add(company.cast[event.figure])
            case ev.SpellCast():
                self._things["cast"][event.figure][card(event.spell)] = 1
            case ev.CounterChanged() if company.is_windfall(event):
                self._money[event.owner] += event.by
            case ev.CounterChanged() if event.counter == company.purse:
                self._count_loss_or_payment(event)
            case ev.MarkerFlipped() if label := company.label(event.marker):
                self._flipped[event.owner, label, event.side] += 1
            case ev.EffectGained() | ev.EffectLost() if step.lasting:
                if company.is_hero(event.owner) and event.owner not in company.arriving:
                    self._effect(event)
            case ev.ItemGained() | ev.Sold() if verb := _dealing(event):
                if event.owner not in company.arriving:
                    self._things[verb][event.owner][card(event.name)] += 1

    def _effect(self, event: ev.EffectGained | ev.EffectLost) -> None:
        """One that comes and goes within a scene is not told."""
        name = f"{card(event.name)} (secret)" if event.audience else card(event.name)
        gained = self._things["gained"][event.owner]
        if isinstance(event, ev.EffectGained):
            gained[name] = 1
        elif not gained.pop(name, 0):
            self._things["was rid of"][event.owner][name] = 1

    def _arrival(self, figure: Figure, *, revived: bool) -> None:
        company = self._company
        if figure.id not in company.arriving:
            if revived and company.is_hero(figure.id):
                self._fates.append(f"{figure} came back to life")
        elif company.is_hero(figure.id):
            self._joined.add(figure)
        elif is_foe(figure):
            self._met.add(figure)
        else:
            self._allies.add(figure)

    def _death(self, killed: ev.Killed, victim: Figure) -> None:
        company = self._company
        killer = company.cast.get(killed.by) if killed.by != victim.id else None
        self._avenged = is_foe(victim) and bool(self._fates)
        if is_foe(victim):
            self._means[killed.by].add(card(killed.cause))
            crowd = self._slain[killer.id] if killer else self._perished
            crowd.add(victim)
            return
        self._lowest.pop(victim.id, None)
        self._taken.pop(victim.id, None)
        self._things["gained"].pop(victim.id, None)
        if killer:
            fate = f"{Crowd(victim)} was killed by {Crowd(killer)}"
        elif killed.cause:
            fate = f"{Crowd(victim)} died ({words(killed.cause)})"
        else:
            fate = f"{Crowd(victim)} died"
        self._fates.append(fate)

    def told(self) -> str:
        """Call it once, when the scene is over."""
        told = (*self._setting(), *self._fighting(), *self._aftermath())
        return " ".join(map(sentence, told))

    def _setting(self) -> Iterator[str]:
        if self._joined:
            yield f"{self._joined} joined the party"
        if self._allies:
            yield f"{self._allies} stood with the party"
        deeds = []
        if self._places:
            deeds.append(f"explored {_route(self._places)}")
        elif self._opened:
            deeds.append(f"opened {counted(self._opened)}")
        if self._met:
            deeds.append(f"{_MEETING[self._nth % len(_MEETING)]} {self._met}")
        if deeds:
            yield f"the party {', and '.join(deeds)}"
        for trap, victims in self._traps.items():
            yield f"{victims} sprang {some(1, trap.removesuffix('-trap') + '-trap')}"

    def _fighting(self) -> Iterator[str]:
        """Whichever side lost a figure last is told of last."""
        winning, losing = list(self._winning()), list(self._losing())
        yield from self._each("cast")
        yield from [*losing, *winning] if self._avenged else [*winning, *losing]

    def _winning(self) -> Iterator[str]:
        if self._slain:
            yield _clauses(list(self._kills()))
        if self._perished:
            yield f"{self._perished} perished"

    def _losing(self) -> Iterator[str]:
        name = self._company.name
        if hurt := self._taken.most_common():
            (worst, most), *others = hurt
            rest = (f"{name(id)} {n}" for id, n in others)
            yield listing([f"{name(worst)} took {most} damage", *rest])
        if down := [name(id) for id, life in self._lowest.items() if life <= 0]:
            yield f"{listing(down)} went down"
        if close := [name(id) for id, life in self._lowest.items() if 0 < life <= CLOSE_CALL]:
            yield f"it was a close thing for {listing(close)}"
        yield from self._fates

    def _kills(self) -> Iterator[str]:
        """The verb is given once, and again only where two names would run together."""
        verb = _KILLING[self._nth % len(_KILLING)]
        killers: defaultdict[str, list[str]] = defaultdict(list)
        for id in sorted(self._slain, key=lambda id: -len(self._slain[id])):
            killers[f"{self._slain[id]}{self._with_a_spell(id)}"].append(self._who(id))
        for nth, (victims, names) in enumerate(killers.items()):
            if len(names) > 1:
                yield f"{listing(names)} each {verb} {victims}"
            elif nth and victims[0].islower() and names[0][0].isupper():
                yield f"{names[0]} {victims}"
            else:
                yield f"{names[0]} {verb} {victims}"

    def _count_loss_or_payment(self, change: ev.CounterChanged) -> None:
        """Money that is lost again was not won, and what is handed on is the receiver's."""
        if change.by < 0:
            self._given_up = min(self._money[change.owner], -change.by)
            self._money -= Counter({change.owner: self._given_up})
        else:
            self._money += Counter({change.owner: min(change.by, self._given_up)})
            self._given_up = 0

    def _with_a_spell(self, id: str) -> str:
        """If one spell did all of a figure's killing, it is told here, and not with the others."""
        means, *others = self._means[id]
        if not others and self._things["cast"][id].pop(means, 0):
            return f" with {means}"
        return ""

    def _aftermath(self) -> Iterator[str]:
        name, purse = self._company.name, words(self._company.purse)
        for (id, label, side), n in self._flipped.items():
            yield f"{number(n)} of {name(id)}'s {label} turned {words(side)}"
        for verb in ("gained", "was rid of", "found", "was given", "sold", "bought"):
            yield from self._each(verb)
        if len(self._money) > 1:
            yield f"the party won {self._money.total():,} {purse}"
        elif self._money:
            ((id, amount),) = self._money.items()
            yield f"{name(id)} came away with {amount:,} {purse}"
        for status, crowd in self._left.items():
            yield f"{crowd} {_leaving(status)}"

    def _who(self, id: str) -> str:
        figure = self._company.cast.get(id)
        return str(Crowd(figure)) if figure else self._company.name(id)

    def _each(self, verb: str) -> Iterator[str]:
        """Those who did the very same share a sentence."""
        doers: defaultdict[str, list[str]] = defaultdict(list)
        for id, things in self._things[verb].items():
            if things:
                doers[_few(things)].append(self._who(id))
        for what, names in doers.items():
            agreeing = verb.replace("was ", "were ") if len(names) > 1 else verb
            yield f"{listing(names)} {agreeing} {what}"


def _clauses(clauses: list[str]) -> str:
    *most, last = clauses
    if not most:
        return last
    joint = "; " if any(", " in clause for clause in clauses) else ", "
    return f"{joint.join(most)}{joint}and {last}"


def _route(places: Counter[str]) -> str:
    """A card with a number in its name is only a tile, and makes poor reading."""
    named = [f"the {card(place)}" for place in places if not re.search(r"\d", place)][:MOST_NAMED]
    if rest := places.total() - len(named):
        named.append(some(rest, "other-place" if named else "new-place"))
    return listing(named).replace("an other", "another")


def _few(things: Mapping[str, int]) -> str:
    named = [name if n == 1 else f"{name} ({n})" for name, n in things.items()]
    if len(named) > MOST_NAMED + 1:
        named[MOST_NAMED:] = [f"{number(len(named) - MOST_NAMED)} more"]
    return listing(named)


def _dealing(event: ev.ItemGained | ev.Sold) -> str:
    match event:
        case ev.ItemFound():
            return "found"
        case ev.Bought():
            return "bought"
        case ev.Sold():
            return "sold"
    return "was given" if event.rule == OVERRIDE else ""


def _kind_of(feature: str) -> str:
    """ "secret-door-c4-c5" is a secret door."""
    parts = feature.split("-")
    return "-".join(p for p in parts if not is_square(p) and not p.isdecimal()) or feature


def _leaving(status: str) -> str:
    if status == GONE:
        return "left the party"
    return words(status) if status.endswith("ed") else f"left play ({words(status)})"
