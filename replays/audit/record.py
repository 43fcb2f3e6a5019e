"""Notes, disputes and rulings, which belong to the record and are never rewound."""

from collections.abc import Container, Iterator
from typing import TypeVar

from attrs import evolve

from questlog.engine.decide.referee import Decision
from questlog.engine.notation import LONGEST_LINE, plain, printable, quote
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.entry import DISPUTE, NOTE, RULING, Entry
from questlog.events.errors import Refused, unknown
from questlog.events.parts import EVERYONE, GM
from questlog.projections.narration import narrate, one_line
from questlog.projections.view import entry_for, sees
from questlog.replays.audit.tracing import narrowest, who_sees
from questlog.replays.timeline import Timeline

# `history` is imported where it is used, since every command loads this module.

E = TypeVar("E", bound=ev.Event)
RULE = "core.record"
VERDICTS = ("uphold", "correct")
MOST_REMARKS = 3


@frozen
class Dispute:
    """`number` is the dispute's own entry. With no `verdict`, it is still open.

    `rules` is the rule that it named, or else those that the disputed entry cites. `remarks`
    name the earlier rulings that its ruling went against.
    """

    number: int
    target: int
    seat: str
    claim: str
    rules: tuple[str, ...]
    verdict: str = ""
    reason: str = ""
    ruled_at: int = 0
    remarks: tuple[str, ...] = ()

    def __str__(self) -> str:
        ruling = f"Ruled: {self.verdict}. {self.reason}" if self.verdict else "Open."
        text = f"Dispute {self.number} on entry {self.target}, by {self.seat}: {self.claim}"
        return one_line(" ".join([text, "-", ruling, *self.remarks]))


def _text(text: str, what: str) -> str:
    if not (text := printable(text.replace("\r\n", "\n").strip())):
        raise Refused("malformed", f"The {what} is empty.", RULE)
    if len(text) > LONGEST_LINE:
        raise Refused("too-large", f"A {what} may hold at most {LONGEST_LINE} characters.", RULE)
    return text


def note(timeline: Timeline, seat: str, text: str, *, private: bool = False) -> Decision:
    noted = ev.Noted(RULE, seat if private else EVERYONE, EVERYONE, _text(text, "note"))
    line = f"note private {quote(noted.text)}" if private else f"note {quote(noted.text)}"
    return timeline.record(NOTE, seat, line, [noted])


def dispute(timeline: Timeline, seat: str, target: int, claim: str, rule: str = "") -> Decision:
    rules = timeline.rules(timeline.state_at(timeline.must_exist(target)))
    if rule and rule not in rules:
        raise unknown("rule", rule, rules, RULE)
    audience = _who_may_know(timeline, seat, target, rule)
    disputed = ev.Disputed(rule or RULE, audience, EVERYONE, target, _text(claim, "claim"))
    line = " ".join(filter(None, (f"dispute {target}", rule, quote(disputed.claim))))
    return timeline.record(DISPUTE, seat, line, [disputed])


def _who_may_know(timeline: Timeline, seat: str, target: int, rule: str) -> str:
    """Who may hear what a seat says of an entry and a rule: those who know what it knows."""
    from questlog.replays.history import rules_in

    action = timeline.action(target)
    audiences = [who_sees(entry) for entry in action]
    if rule and not any(rule in rules_in(entry_for(entry, EVERYONE)) for entry in action):
        for event in (event for entry in action for event in entry_for(entry, seat).events):
            modifiers = getattr(event, "modifiers", ())
            audiences += [modifier.audience for modifier in modifiers if modifier.rule == rule]
            if event.rule == rule:
                audiences += event.audience, event.rule_audience
    return narrowest(*(audience for audience in audiences if sees(seat, audience)))


def ruling(timeline: Timeline, seat: str, number: int, verdict: str, reason: str) -> Decision:
    """ "uphold" lets the entry stand, and "correct" finds that it was wrong."""
    if seat != GM:
        raise Refused("seat", "Only the GM rules on a dispute.", "core.seats")
    if number not in (numbers := timeline.log.find_kind(DISPUTE)):
        raise unknown("dispute", str(number), map(str, numbers), RULE)
    if verdict not in VERDICTS:
        raise unknown("verdict", verdict, VERDICTS, RULE)
    (disputed,) = (e for e in timeline.entry(number).events if isinstance(e, ev.Disputed))
    heard_by = disputed.audience
    grounds = narrowest(heard_by, _who_may_know(timeline, GM, disputed.target, disputed.rule))
    given = ev.RulingGiven(RULE, heard_by, grounds, number, verdict, _text(reason, "reason"))
    # A remark tells of rules and rulings, so the table hears only what it could work out itself.
    for_all = _remarks(disputes(timeline, heard_by), number, verdict)
    for_gm = [t for t in _remarks(disputes(timeline, GM), number, verdict) if t not in for_all]
    events: list[ev.Event] = [given]
    for audience, texts in ((heard_by, for_all), (GM, for_gm)):
        events += [ev.Reminded(RULE, audience, EVERYONE, "", text) for text in texts]
    line = f"ruling {number} {verdict} {quote(given.reason)}"
    return evolve(timeline.record(RULING, seat, line, events), audience=grounds)


def _remarks(found: list[Dispute], number: int, verdict: str) -> list[str]:
    """On the latest rulings that went the other way, on the same dispute or the same rule."""
    rules = next(each.rules for each in found if each.number == number)
    remarks = []
    for other in sorted(found, key=lambda each: -each.ruled_at):
        if other.verdict in ("", verdict):
            continue
        earlier = f"the ruling in entry {other.ruled_at} ({other.verdict})"
        if other.number == number:
            remarks.append(f"This reverses {earlier}.")
        elif shared := [rule for rule in rules if rule in other.rules]:
            remarks.append(
                f"This is the opposite of {earlier} on dispute {other.number}, "
                f"about the same rule: {', '.join(shared)}."
            )
    return remarks[:MOST_REMARKS]


def _rules_at_stake(timeline: Timeline, seat: str, disputed: ev.Disputed) -> tuple[str, ...]:
    from questlog.replays.history import cited

    if disputed.rule != RULE:
        return (disputed.rule,)
    events = [
        e for entry in timeline.action(disputed.target) for e in entry_for(entry, seat).events
    ]
    told = (event for event, _ in narrate(events, {}) if not isinstance(event, ev.PhaseEntered))
    return tuple(dict.fromkeys(rule for event in told for rule in cited(event) if rule))


def _seen(timeline: Timeline, seat: str, kind: str, cls: type[E]) -> Iterator[tuple[E, Entry]]:
    """The disputes or rulings that a seat knows of, each with its entry, as the GM sees both."""
    for entry in timeline.of_kind(kind):
        for event in entry.events[:1]:
            if isinstance(event, cls) and sees(seat, event.audience):
                yield event, entry


def _dispute(timeline: Timeline, seat: str, raised: Entry, ruled: Entry | None) -> Dispute:
    disputed = next(e for e in entry_for(raised, seat).events if isinstance(e, ev.Disputed))
    rules = _rules_at_stake(timeline, seat, disputed)
    found = Dispute(raised.number, disputed.target, raised.seat, disputed.claim, rules)
    if not ruled:
        return found
    events = entry_for(ruled, seat).events
    given = next(event for event in events if isinstance(event, ev.RulingGiven))
    remarks = tuple(event.text for event in events if isinstance(event, ev.Reminded))
    return evolve(
        found, verdict=given.verdict, reason=given.reason, ruled_at=ruled.number, remarks=remarks
    )


def disputes(
    timeline: Timeline,
    seat: str,
    *,
    rule: str = "",
    words: str = "",
    only_open: bool = False,
    targets: Container[int] | None = None,
) -> list[Dispute]:
    """A later ruling on a dispute replaces an earlier one. `targets` are disputed entries."""
    from questlog.replays.history import under

    rulings = {e.dispute: entry for e, entry in _seen(timeline, seat, RULING, ev.RulingGiven)}
    found = [
        _dispute(timeline, seat, entry, rulings.get(entry.number))
        for disputed, entry in _seen(timeline, seat, DISPUTE, ev.Disputed)
        if not (only_open and entry.number in rulings)
        and (targets is None or disputed.target in targets)
    ]
    return [
        each
        for each in found
        if (not rule or any(under(cited_rule, rule) for cited_rule in each.rules))
        and all(word in plain(f"{each.claim} {each.reason}") for word in plain(words).split())
    ]


def precedents(timeline: Timeline, seat: str, number: int) -> list[Dispute]:
    """Earlier rulings on the rules of a dispute, those with the most in common first."""
    found = disputes(timeline, seat)
    rules = {rule for each in found if each.number == number for rule in each.rules}
    ruled = [d for d in found if d.verdict and d.number < number and rules.intersection(d.rules)]
    return sorted(ruled, key=lambda each: (-len(rules.intersection(each.rules)), -each.number))
