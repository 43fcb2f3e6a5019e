"""Notes, disputes and rulings, which belong to the record and are never rewound."""

from collections.abc import Iterator

from attrs import frozen

from questlog.engine.notation import LONGEST_LINE, plain, printable, quote
from questlog.engine.referee import Decision
from questlog.events import vocabulary as ev
from questlog.events.entry import DISPUTE, NOTE, RULING, Entry
from questlog.events.errors import Refused, unknown
from questlog.events.parts import EVERYONE, GM
from questlog.projections.narration import narrate
from questlog.projections.view import entry_for
from questlog.replays.history import cited, under
from questlog.replays.timeline import Timeline

RULE = "core.record"
VERDICTS = ("uphold", "correct")


@frozen
class Dispute:
    """`number` is the dispute's own entry. With no `verdict`, it is still open.

    `rules` is the rule that it named, or else those that the disputed entry cites.
    """

    number: int
    target: int
    seat: str
    claim: str
    rules: tuple[str, ...]
    verdict: str = ""
    reason: str = ""
    ruled_at: int = 0

    def __str__(self) -> str:
        ruling = f"Ruled: {self.verdict}. {self.reason}" if self.verdict else "Open."
        return (
            f"Dispute {self.number} on entry {self.target}, by {self.seat}: {self.claim} - {ruling}"
        )


def _text(text: str, what: str) -> str:
    if not (text := printable(text.replace("\r\n", "\n").strip())):
        raise Refused("malformed", f"The {what} is empty.", RULE)
    if len(text) > LONGEST_LINE:
        raise Refused("too-large", f"A {what} may hold at most {LONGEST_LINE} characters.", RULE)
    return text


def note(timeline: Timeline, seat: str, text: str, *, private: bool = False) -> Decision:
    noted = ev.Noted(RULE, seat if private else EVERYONE, EVERYONE, _text(text, "note"))
    line = f"note {'private ' * private}{quote(noted.text)}"
    return timeline.record(NOTE, seat, line, [noted])


def dispute(timeline: Timeline, seat: str, target: int, claim: str, rule: str = "") -> Decision:
    rules = timeline.rules(timeline.state_at(timeline.must_exist(target)))
    if rule and rule not in rules:
        raise unknown("rule", rule, rules, RULE)
    disputed = ev.Disputed(rule or RULE, EVERYONE, EVERYONE, target, _text(claim, "claim"))
    line = " ".join(filter(None, (f"dispute {target}", rule, quote(disputed.claim))))
    return timeline.record(DISPUTE, seat, line, [disputed])


def ruling(timeline: Timeline, seat: str, number: int, verdict: str, reason: str) -> Decision:
    """ "uphold" lets the entry stand, and "correct" finds that it was wrong."""
    if seat != GM:
        raise Refused("seat", "Only the GM rules on a dispute.", "core.seats")
    if number not in (numbers := timeline.log.find_kind(DISPUTE)):
        raise unknown("dispute", str(number), map(str, numbers), RULE)
    if verdict not in VERDICTS:
        raise unknown("verdict", verdict, VERDICTS, RULE)
    given = ev.RulingGiven(RULE, EVERYONE, EVERYONE, number, verdict, _text(reason, "reason"))
    return timeline.record(
        RULING, seat, f"ruling {number} {verdict} {quote(given.reason)}", [given]
    )


def _rules_at_stake(timeline: Timeline, seat: str, disputed: ev.Disputed) -> tuple[str, ...]:
    if disputed.rule != RULE:
        return (disputed.rule,)
    events = [
        e for entry in timeline.action(disputed.target) for e in entry_for(entry, seat).events
    ]
    told = (event for event, _ in narrate(events, {}) if not isinstance(event, ev.PhaseEntered))
    return tuple(dict.fromkeys(rule for event in told for rule in cited(event) if rule))


def _events(entries: Iterator[Entry]) -> Iterator[tuple[Entry, ev.Event]]:
    return ((entry, event) for entry in entries for event in entry.events)


def disputes(
    timeline: Timeline, seat: str, *, rule: str = "", words: str = "", only_open: bool = False
) -> list[Dispute]:
    """A later ruling on a dispute replaces an earlier one."""
    rulings = {
        event.dispute: (event.verdict, event.reason, entry.number)
        for entry, event in _events(timeline.of_kind(RULING))
        if isinstance(event, ev.RulingGiven)
    }
    numbers = (n for n in timeline.log.find_kind(DISPUTE) if not (only_open and n in rulings))
    found = (
        Dispute(
            *(entry.number, event.target, entry.seat, event.claim),
            _rules_at_stake(timeline, seat, event),
            *rulings.get(entry.number, ("", "", 0)),
        )
        for entry, event in _events(map(timeline.log.entry, numbers))
        if isinstance(event, ev.Disputed)
    )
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
