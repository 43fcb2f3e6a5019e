"""Why an entry or a number is as it is, in a page's words."""

from collections.abc import Iterator, Sequence

from questlog.events import vocabulary as ev
from questlog.events.entry import AUTO, BOT, PLAY, Entry
from questlog.events.parts import Modifier
from questlog.pages.cards import label_of
from questlog.pages.frames import Json
from questlog.projections.narration import Cast, narrate, words
from questlog.projections.telling import (
    VERDICTS,
    Teller,
    capital,
    modifier_sentence,
    seat_name,
    spoken,
)
from questlog.replays.audit.record import Dispute
from questlog.replays.audit.why import Voice, Why

_HEADLINED = ev.Noted | ev.Disputed | ev.Rewound  # The headline says whose these are.


class PlainVoice(Voice):
    """Whole sentences, with names and no notation."""

    def headline(self, entry: Entry) -> str:
        if not entry.line:
            return "Something happens out of sight."
        if entry.kind == AUTO:
            return "The rules play this by themselves."
        if entry.kind == BOT:
            return f"Questlog plays this for {seat_name(entry.seat)}."
        verb = "enters" if entry.kind in PLAY else "records"
        return capital(f"{seat_name(entry.seat)} {verb} this.")

    def narrate(self, events: Sequence[ev.Event], cast: Cast) -> Iterator[tuple[ev.Event, str]]:
        teller = Teller(cast)
        for event, usual in narrate(events, cast):
            if isinstance(event, ev.DiceRolled):
                yield event, teller.roll_in_full(event)
            elif isinstance(event, ev.LifeChanged) and event.by:
                source = "'s ".join(filter(None, (teller.name(event.by), words(event.cause))))
                yield event, capital(teller.life(event, source))
            elif isinstance(event, _HEADLINED):
                yield event, usual
            elif said := teller.sentence(event, usual):
                yield event, said

    def modifier(self, modifier: Modifier) -> str:
        return modifier_sentence(modifier)

    def value(self, name: str, topic: str, value: object) -> str:
        return f"{name} has {value} {words(topic)}."

    def dispute(self, dispute: Dispute) -> str:
        claim = capital(f"{seat_name(dispute.seat)} disputes it: “{dispute.claim}”")
        if not dispute.verdict:
            return f"{claim} There is no ruling yet."
        return f"{claim} Ruling: {VERDICTS[dispute.verdict]}. {dispute.reason}"

    def stated(self, base: Modifier) -> str:
        return capital(f"{words(base.stat)} starts at {base.amount}, on the game master's word.")


def shown(why: Why, cast: Cast) -> Json:
    causes = [{"depth": n, "entry": c.entry, "text": c.text} for n, c in why.cause.walk()]
    causes[0]["text"] = spoken(why.cause.text, cast)
    rules = [
        {
            "id": cited.rule.id,
            "name": label_of(cited.rule.id.rpartition(".")[2]),
            "text": spoken(cited.rule.text, cast),
            "ruling": spoken(cited.rule.ruling, cast),
            "origin": cited.rule.origin,
            "options": cited.options,
            "off": cited.switched_off,
        }
        for cited in why.rules
    ]
    return {"causes": causes, "rules": rules}
