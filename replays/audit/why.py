"""Explaining an entry, a number or a refusal as a chain of causes. Needs no rule pack."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice

from attrs import evolve, field, frozen

from questlog.engine import matching
from questlog.engine.notation import slug
from questlog.events import vocabulary as ev
from questlog.events.entry import DISPUTE, PLAY, Entry
from questlog.events.errors import Refused, unknown
from questlog.events.parts import MOVEMENT, OVERRIDE, Modifier, Rule, Statement
from questlog.projections.fold import counter_change
from questlog.projections.narration import (
    Cast,
    change_text,
    headline,
    narrate,
    one_line,
    statement_text,
    words,
)
from questlog.projections.provenance import POSITION, gone
from questlog.projections.sheets import sheet
from questlog.projections.state import Effect, Item, State
from questlog.projections.view import entry_for, state_for
from questlog.replays.audit import record
from questlog.replays.audit.tracing import (
    card_stated_by,
    changing,
    kind_stated_by,
    standing_for,
    stated_by,
)
from questlog.replays.timeline import Timeline

MOST_CHANGES = 12
KIND = "kind"
ORIGINS = {"source": "the source's rule", "unverified": "unverified", "ours": "our own default"}


@frozen
class Cause:
    text: str = field(converter=one_line)
    entry: int = 0
    rule: str = ""
    causes: tuple["Cause", ...] = ()

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "Cause"]]:
        yield depth, self
        for cause in self.causes:
            yield from cause.walk(depth + 1)

    def __str__(self) -> str:
        entry = f"Entry {self.entry}, " if self.entry else ""
        return entry + self.text + (f" [{self.rule}]" if self.rule else "")


@frozen
class Citation:
    """A rule as it was worded at the time, with its pack and the options set on it.

    Where one explanation spans a change to a rule, `entries` says which entries each form is for.
    """

    rule: Rule
    pack: str
    options: dict[str, str]
    switched_off: bool
    entries: tuple[int, ...] = ()

    def __str__(self) -> str:
        rule = self.rule
        pack = f"{self.pack}, switched off" if self.switched_off else self.pack
        parts = [f"{rule.id} ({ORIGINS.get(rule.origin, rule.origin)}; {pack}): {rule.text}"]
        if rule.ruling:
            parts.append(f"Our ruling: {rule.ruling}")
        parts += [f"Option {name}: {value}." for name, value in self.options.items()]
        if self.entries:
            parts.append(f"(As it stood at entry {', '.join(map(str, self.entries))}.)")
        return one_line(" ".join(parts))


@frozen
class Why:
    cause: Cause
    rules: tuple[Citation, ...]

    def __str__(self) -> str:
        lines = ["  " * depth + str(cause) for depth, cause in self.cause.walk()]
        if self.rules:
            lines += ["", "Rules:", *(f"  {citation}" for citation in self.rules)]
        return "\n".join(lines)


class Voice:
    """How causes are worded. This one is the terminal's."""

    def headline(self, entry: Entry) -> str:
        return headline(entry)

    def narrate(self, events: Sequence[ev.Event], cast: Cast) -> Iterator[tuple[ev.Event, str]]:
        return narrate(events, cast)

    def modifier(self, modifier: Modifier) -> str:
        return f"{words(modifier.stat)}: {change_text(modifier)}"

    def stated(self, base: Modifier) -> str:
        return f"{words(base.stat)}: {base.amount} (stated by the GM)"

    def value(self, name: str, topic: str, value: object) -> str:
        return f"{name}'s {words(topic)} is {value}."

    def dispute(self, dispute: record.Dispute) -> str:
        return str(dispute)


class Explainer:
    """Sees the game only through the filter for one seat."""

    def __init__(self, timeline: Timeline, seat: str, voice: Voice | None = None) -> None:
        self.timeline, self.seat, self.voice = timeline, seat, voice or Voice()
        self._state = cache(self._read_state)

    def _read_state(self, number: int) -> State:
        return state_for(self.timeline.state_at(number), self.seat) if number else State()

    def _action(self, number: int) -> list[Entry]:
        return [entry_for(entry, self.seat) for entry in self.timeline.action(number)]

    def _cite(self, cause: Cause, state: State) -> Why:
        """Quote each rule as it stood at the entry that cites it, or else at the given state."""
        forms: dict[str, list[tuple[Citation, list[int]]]] = {}
        for id, number in dict.fromkeys(_cited(cause, state.entry)):
            if citation := self._citation(id, self._state(number)):
                known = forms.setdefault(id, [])
                if all(citation != form for form, _ in known):
                    known.append((citation, []))
                next(entries for form, entries in known if form == citation).append(number)
        citations = (
            evolve(form, entries=tuple(sorted(entries))) if len(known) > 1 else form
            for known in forms.values()
            for form, entries in known
        )
        return Why(cause, tuple(citations))

    def _citation(self, id: str, state: State) -> Citation | None:
        if not (worded := self.timeline.rules(state).get(id)):
            return None
        rule, pack = worded
        chosen = {name: state.options[name] for name in self._options_on(id, state)}
        return Citation(rule, f"{pack.pack} {pack.version}", chosen, id in state.rules_off)

    def _options_on(self, id: str, state: State) -> list[str]:
        """An option names its rule when it is first set, which may be some versions back."""
        names: list[str] = []
        while state.packs:
            events = self.timeline.pack_events(state)
            names += [e.option for e in events if isinstance(e, ev.OptionSet) and e.rule == id]
            latest = max(pack.since for pack in state.packs.values())
            state = self._state(self.timeline.entry(latest).parent if latest > 1 else 0)
        return list(dict.fromkeys(names))

    def entry(self, number: int) -> Why:
        """The whole action that an entry belongs to, and what has been said of it since."""
        action = self._action(number)
        first, *answers = action
        states = self._state(first.parent), self._state(action[-1].number)
        causes = list(self._told(first.events, states))
        if first.origin:
            text = f"Decided again by an amend, after entry {first.origin}."
            causes.insert(0, Cause(text, 0, "core.amend"))
        for answer in answers:
            told = tuple(self._told(answer.events, states))
            causes.append(Cause(self.voice.headline(answer), answer.number, "", told))
        causes += self._disputes(action)
        return self._cite(
            Cause(self.voice.headline(first), first.number, "", tuple(causes)), states[1]
        )

    @cached_property
    def _disputed(self) -> set[int]:
        """Read once, since an exported page explains every entry."""
        events = (event for entry in self.timeline.of_kind(DISPUTE) for event in entry.events)
        return {event.target for event in events if isinstance(event, ev.Disputed)}

    def _disputes(self, action: Sequence[Entry]) -> Iterator[Cause]:
        """Those on an action, also under the numbers that it had before any amend."""
        first = earlier = action[0]
        numbers = {entry.number for entry in action}
        while earlier.origin:
            earlier = self.timeline.entry(earlier.origin)
            numbers |= {entry.number for entry in self.timeline.action(earlier.number)}
        if first.kind not in PLAY:
            numbers |= {e.target for e in first.events if isinstance(e, ev.Disputed)}
        if numbers.isdisjoint(self._disputed):
            return
        found = record.disputes(self.timeline, self.seat, targets=numbers)
        yield from (Cause(self.voice.dispute(dispute), dispute.number) for dispute in found)
        if any(dispute.verdict == "correct" for dispute in found):
            successor = standing_for(self.timeline, first.number)
            if successor and successor != first.number:
                yield Cause(f"An amend has made this entry {successor}.")

    def _told(self, events: Sequence[ev.Event], states: Sequence[State]) -> Iterator[Cause]:
        cast = {id: figure for state in states for id, figure in state.figures.items()}
        for event, text in self.voice.narrate(events, cast):
            modifiers = getattr(event, "modifiers", ())
            causes = (self._modifier(getattr(event, "figure", ""), m, states) for m in modifiers)
            yield Cause(text, 0, event.rule, tuple(causes))

    def _modifier(self, id: str, modifier: Modifier, states: Sequence[State]) -> Cause:
        if modifier.op == "base" and (stated := self._stated(id, modifier.stat, states)):
            return Cause(self.voice.stated(modifier), 0, OVERRIDE, (stated,))
        owner, _, name = modifier.source.partition("/")
        held = next((found for state in states if (found := _holding(state, owner, name))), None)
        origin = self._origins(owner, held, states[-1]) if held else ()
        return Cause(self.voice.modifier(modifier), 0, modifier.rule, origin)

    def _stated(self, id: str, stat: str, states: Sequence[State]) -> Cause | None:
        """The entry in which the GM, or the GM's quest, gave a figure this number."""
        state = next((state for state in reversed(states) if id in state.figures), None)
        if state and (entry := stated_by(self.timeline, state.entry, id, stat)):
            return Cause(self.voice.headline(entry_for(entry, self.seat)), entry.number)
        return None

    def _origins(self, owner: str, held: Effect | Item, state: State) -> tuple[Cause, ...]:
        """How a figure came by something, and any other entry that gave it its numbers."""
        origin = self._origin(owner, held)
        card = next((s for s in state.stated if s.name == held.name and not s.is_figure), None)
        entry = card_stated_by(self.timeline, state.entry, held.name) if card else None
        if not card or not entry or self.timeline.action(entry.number)[0].number == held.since:
            return (origin,)
        return origin, self._statement(entry, card)

    def _statement(self, entry: Entry, statement: Statement) -> Cause:
        said = Cause(statement_text(statement), 0, OVERRIDE)
        return Cause(self.voice.headline(entry_for(entry, self.seat)), entry.number, "", (said,))

    def _kind(self, state: State, id: str) -> Cause:
        figure = state.figures[id]
        text = f"{figure} is of the kind {words(figure.kind)}"
        own = next((s for s in state.stated if s.name == figure.kind and s.is_figure), None)
        entry = kind_stated_by(self.timeline, state.entry, figure.kind)
        if not own or not entry:
            return Cause(f"{text}.", 0, figure.rule)
        return Cause(f"{text} (stated by the GM).", 0, OVERRIDE, (self._statement(entry, own),))

    def _origin(self, owner: str, held: Effect | Item) -> Cause:
        """The action that brought an effect or item, told up to that moment."""
        entries = self._action(held.since)
        events = [event for entry in entries for event in entry.events]
        gains = (ev.EffectGained, ev.ItemGained)
        at = [
            i
            for i, e in enumerate(events)
            if isinstance(e, gains) and (e.owner, e.name) == (owner, held.name)
        ]
        told = list(
            self.voice.narrate(events[: at[-1] + 1] if at else (), self._state(held.since).figures)
        )
        told = (
            told
            if len(told) <= MOST_CHANGES
            else [t for t in told if isinstance(t[0], ev.Overridden)] + told[-1:]
        )
        causes = tuple(Cause(text, 0, event.rule) for event, text in told)
        return Cause(self.voice.headline(entries[0]), held.since, "", causes)

    def figure(self, name: str, what: str = "", at: int | None = None) -> Why:
        """One of a figure's stats, counters, effects, items or markers, or its position or kind."""
        state = self._state(
            self.timeline.state.entry if at is None else self.timeline.must_exist(at)
        )
        id, what = _subject(state, name, what)
        written = sheet(state, id)
        effects = [effect.name for effect in state.effects.get(id, ()) if effect.name[0] != "_"]
        if not what:
            topics = [*written.counters, *self._out_of_the_usual(state, id), *effects]
            if written.place:
                topics.append(POSITION)
            causes = tuple(self._topic(state, id, topic, 3) for topic in topics)
            return self._cite(Cause(str(written), 0, "", causes), state)
        items = [item.name for item in state.items.get(id, ())]
        numbers = [*state.counters.get(id, {}), *written.stats]
        markers = [
            m
            for marker in state.markers.get(id, {})
            for m in (marker, marker.rstrip("-0123456789"))
        ]
        topics = [t for t in (*numbers, *effects, *items, *markers, POSITION) if t[0] != "_"]
        if id in state.figures:
            topics.append(KIND)
        if slug(what) not in topics and (loss := self._loss(state, id, slug(what))):
            return self._cite(loss, state)
        found = matching.find("topic", [slug(what) or what], topics)
        if (topic := found.name if found else slug(what)) not in topics:
            raise unknown(f"stat, effect or item of {written.name} called", what, topics)
        return self._cite(self._topic(state, id, topic, MOST_CHANGES), state)

    def _loss(self, state: State, id: str, name: str) -> Cause | None:
        """How an owner last parted with an item or an effect, as far as this seat saw."""
        for entry in changing(self.timeline, state.entry, id, gone(name), id, name):
            if losses := [e for e in entry_for(entry, self.seat).events if _loses(e, id, name)]:
                told = self.voice.narrate(losses[-1:], self._state(entry.number).figures)
                causes = tuple(Cause(text, 0, event.rule) for event, text in told)
                started = self._action(entry.number)[0]
                cause = Cause(self.voice.headline(started), entry.number, "", causes)
                text = f"{sheet(state, id).name} no longer has {words(name)}."
                return Cause(text, 0, "", (cause,))
        return None

    def _out_of_the_usual(self, state: State, id: str) -> Iterator[str]:
        """The stats that something has changed, and whatever the GM has stated of a figure."""
        if id not in state.figures:
            return
        written, own = sheet(state, id), {statement.name for statement in state.stated}
        if written.kind in own:
            yield KIND
        for stat in written.stats:
            if stat in state.stats.get(id, {}) or stated_by(self.timeline, state.entry, id, stat):
                yield stat
        yield from dict.fromkeys(i.name for i in state.items.get(id, ()) if i.name in own)

    def _maximum(self, state: State, id: str, counter: str) -> tuple[Cause, ...]:
        """Why a counter's maximum is what it is, unless it is simply the one in the rules."""
        figure, stat = state.figures.get(id), state.stats.get(id, {}).get(counter)
        if not figure or counter not in figure.profile:
            return ()
        if not stat and not self._stated(id, counter, [state]):
            return ()
        base = Modifier(counter, "base", figure.profile[counter], figure.rule)
        causes = tuple(self._modifier(id, m, [state]) for m in (stat.modifiers if stat else [base]))
        return (Cause(f"The maximum is {stat.value if stat else base.amount}.", 0, "", causes),)

    def _topic(self, state: State, id: str, topic: str, most: int) -> Cause:
        written = sheet(state, id)
        if held := _holding(state, id, topic):
            rule = held.rule if isinstance(held, Effect) else ""
            origins = self._origins(id, held, state)
            return Cause(f"{written.name} has {words(topic)}.", 0, rule, origins)
        if topic == KIND and topic not in written.counters:
            return self._kind(state, id)
        if topic in written.stats:
            stat = state.stats.get(id, {}).get(topic)
            base = Modifier(topic, "base", written.stats[topic], state.figures[id].rule)
            modifiers = stat.modifiers if stat else [base]
            causes = tuple(self._modifier(id, m, [state]) for m in modifiers)
            return Cause(self.voice.value(written.name, topic, written.stats[topic]), 0, "", causes)
        shown = (m for m in written.markers if topic.startswith(m.split()[0]))
        markers = ", ".join(marker.removeprefix(f"{topic} ") for marker in shown)
        where = written.place or written.status or "not recorded"
        value = where if topic == POSITION else markers or written.counters.get(topic, "0")
        changes = (*islice(self._changes(state, id, topic), most), *self._maximum(state, id, topic))
        return Cause(
            f"{self.voice.value(written.name, topic, value)} Latest changes first:", 0, "", changes
        )

    def _changes(self, state: State, id: str, topic: str) -> Iterator[Cause]:
        names = [id] if topic in (POSITION, MOVEMENT) else [id, topic]  # A walk names neither.
        for entry in changing(self.timeline, state.entry, id, topic, *names):
            events = entry_for(entry, self.seat).events
            if about := [event for event in events if _touches(event, id, topic)]:
                started = self._action(entry.number)[0]
                leading = events[: events.index(about[-1]) + 1]
                relevant = [e for e in leading if e in about or isinstance(e, _LEADS_TO_A_CHANGE)]
                causes = tuple(
                    Cause(text, 0, self._rule_behind(event, entry))
                    for event, text in self.voice.narrate(relevant, state.figures)
                )
                yield Cause(self.voice.headline(started), entry.number, "", causes[-MOST_CHANGES:])
            if any(
                isinstance(e, ev.FigurePlaced) and e.figure.id == id
                for e in about
                if topic == POSITION
            ):
                return
            if any(
                change.by == change.value for change in filter(None, map(counter_change, about))
            ):
                return

    def _rule_behind(self, event: ev.Event, entry: Entry) -> str:
        """A counter starts at the figure's number, which the GM may have stated."""
        if isinstance(event, ev.CounterChanged) and event.by == event.value:
            placed = (e.figure.id for e in entry.events if isinstance(e, ev.FigurePlaced))
            if event.owner in placed and stated_by(
                self.timeline, entry.number, event.owner, event.counter
            ):
                return OVERRIDE
        return event.rule

    def refusal(self, line: str, refused: Refused | None, at: int) -> Why:
        state = self._state(at)
        if refused is None:
            return Why(Cause(f"{line!r} would be accepted."), ())
        effects = ((owner, effect) for owner, held in state.effects.items() for effect in held)
        behind = [
            Cause(
                f"{state.figures.get(owner, owner)} has {words(e.name)}.",
                0,
                e.rule,
                (self._origin(owner, e),),
            )
            for owner, e in effects
            if e.name[0] != "_" and (refused.rule.startswith(e.rule) or e.name in refused.reason)
        ]
        if refused.allowed:
            behind.append(Cause(f"Allowed instead: {', '.join(refused.allowed[:12])}."))
        text = f"{line!r} would be refused. {refused.reason}"
        return self._cite(Cause(text, 0, refused.rule, tuple(behind)), state)


_LEADS_TO_A_CHANGE = (
    ev.Attacked,
    ev.ResultEntered,
    ev.ItemUsed,
    ev.SpellCast,
    ev.DiceRolled,
    ev.CardDrawn,
    ev.TrapSprung,
    ev.Overridden,
)


def _subject(state: State, name: str, what: str) -> tuple[str, str]:
    """The owner and the topic. A name such as "orc 1" may run on into the topic's words."""
    ids = {slug(figure.name): id for id, figure in state.figures.items()}
    ids |= {id: id for id in state.owners}
    typed = [name, *what.split()]
    found = matching.whole(typed, ids) or matching.beginning("figure", typed, ids)
    if not found:
        raise unknown("figure", name, state.owners)
    return found.name, " ".join(typed[found.length :])


def _cited(cause: Cause, number: int) -> Iterator[tuple[str, int]]:
    """Each rule in a chain, with the entry under which it comes."""
    number = cause.entry or number
    if cause.rule:
        yield cause.rule, number
    for each in cause.causes:
        yield from _cited(each, number)


def _holding(state: State, owner: str, name: str) -> Effect | Item | None:
    held: tuple[Effect | Item, ...] = (*state.effects.get(owner, ()), *state.items.get(owner, ()))
    return next((each for each in held if each.name == name), None)


def _loses(event: ev.Event, id: str, name: str) -> bool:
    if isinstance(event, ev.ItemGiven):
        return (event.giver, event.name) == (id, name)
    if isinstance(event, ev.ItemLost | ev.EffectLost):
        return (event.owner, event.name) == (id, name)
    return False


def _touches(event: ev.Event, id: str, topic: str) -> bool:
    if (change := counter_change(event)) and (change.owner, change.counter) == (id, topic):
        return True
    match event:
        case ev.FigureMoved() | ev.FigureRemoved():
            return topic == POSITION and event.figure == id
        case ev.Restated():
            return (event.figure, event.stat) == (id, topic)
        case ev.FigurePlaced():
            return topic == POSITION and event.figure.id == id
        case ev.MarkerPlaced() | ev.MarkerFlipped() | ev.MarkerRemoved():
            return event.owner == id and f"{event.marker}-".startswith(f"{topic}-")
    return False
