"""One figure's life: what it gained and lost, and when."""

from typing import Literal

from attrs import frozen

from questlog.events import vocabulary as ev
from questlog.events.parts import DEAD, GONE
from questlog.projections.chronicle.company import Company, Step
from questlog.projections.chronicle.totals import When
from questlog.projections.narration import one_line, sentence

Turn = Literal["gained", "lost", "changed"]


@frozen
class Milestone:
    entry: int
    time: int
    quest: str
    turn: Turn
    text: str


class Biographer:
    """Spell cards are left out, as some games deal them afresh for every quest."""

    def __init__(self, company: Company, id: str, quest: str) -> None:
        self.milestones: list[Milestone] = []
        self._company, self._id, self._quest = company, id, one_line(quest)
        self._spells: set[str] = set()

    def tell(self, step: Step, when: When) -> None:
        event = step.event
        if isinstance(event, ev.QuestStarted):
            self._quest = one_line(event.title)
        elif isinstance(event, ev.ItemGained) and event.kind == "spell":
            self._spells.add(event.name)
        elif isinstance(event, ev.SpellCast):
            self._spells.add(event.spell)
        if (turn := self._turn(step)) and (text := one_line(self._text(step))):
            self.milestones.append(Milestone(when.entry, when.time, self._quest, turn, text))

    def _turn(self, step: Step) -> Turn | None:
        company, id, event = self._company, self._id, step.event
        match event:
            case ev.ItemGiven() if event.giver == id:
                return "lost"
            case ev.ItemGained() | ev.ItemLost() if event.owner == id:
                if event.name not in self._spells:
                    return "gained" if isinstance(event, ev.ItemGained) else "lost"
            case ev.EffectGained() | ev.EffectLost() if event.owner == id and step.lasting:
                return "gained" if isinstance(event, ev.EffectGained) else "lost"
            case ev.CounterChanged() if event.owner == id:
                if event.counter == company.purse or company.label(event.counter):
                    return "gained" if event.by > 0 else "lost"
            case ev.MarkerFlipped() if event.owner == id and company.label(event.marker):
                return "changed"
            case ev.Restated() | ev.Renamed() if event.figure == id:
                return "changed"
            case ev.FigureRemoved() if event.figure == id and event.status in (DEAD, GONE):
                return "lost"
            case ev.FigurePlaced() if event.figure.id == id:
                if step.revived or not step.before:
                    return "changed"
            case ev.QuestEnded() if id in company and id not in company.dead:
                return "changed"
        return None

    def _text(self, step: Step) -> str:
        name = self._company.name
        match step.event:
            case ev.FigurePlaced(figure=figure):
                return f"{figure} comes back to life." if step.before else f"{figure} arrives."
            case ev.Killed(figure=id, by=by) if by:
                return f"{name(id)} is killed by {name(by)}."
            case ev.FigureRemoved(figure=id, status=status) if status == GONE:
                return f"{name(id)} leaves the game."
        text = sentence(step.event, self._company.cast)
        return f"{text} (secret)" if text and step.event.audience else text
