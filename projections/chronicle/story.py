"""The story: a chapter for each quest, made of scenes with notes and rulings in their place."""

from typing import Literal

from attrs import define, evolve, field, frozen

from questlog.events import vocabulary as ev
from questlog.events.parts import GM
from questlog.projections.chronicle.company import Company, Step, is_foe
from questlog.projections.chronicle.prose import listing, quoted, sentence, some
from questlog.projections.chronicle.scenes import Scene
from questlog.projections.chronicle.totals import When
from questlog.projections.narration import one_line, words

IN_FULL = 4  # The latest chapters. Earlier ones keep their digest, notes and rulings.
MOST_PASSAGES = 200  # In one chapter.

Kind = Literal["briefing", "fight", "calm", "outcome", "note", "ruling"]
_REMARKS = ev.Noted, ev.Overridden, ev.Disputed, ev.RulingGiven, ev.Amended


@frozen
class Passage:
    """One paragraph, which starts at `entry`."""

    entry: int
    time: int
    kind: Kind
    text: str


@define
class Chapter:
    """`digest` is the chapter in a sentence or two. `left_out` counts the passages not kept."""

    title: str
    entry: int
    time: int
    outcome: str = ""
    digest: str = ""
    passages: list[Passage] = field(factory=list)
    left_out: int = 0

    def paragraphs(self) -> list[str]:
        told = [passage.text for passage in self.passages]
        return [self.digest, *told] if self.left_out else told

    def shorten(self) -> None:
        kept = [passage for passage in self.passages if passage.kind in ("note", "ruling")]
        self.left_out += len(self.passages) - len(kept)
        self.passages = kept


@define
class _Digest:
    kills: int = 0
    money: int = 0
    dead: dict[str, None] = field(factory=dict)

    def text(self, outcome: str, purse: str) -> str:
        deeds, told = [], []
        if self.kills:
            deeds.append(f"killed {some(self.kills, 'foe')}")
        if self.money:
            deeds.append(f"gained {self.money:,} {words(purse)}")
        if deeds:
            told.append(f"the party {listing(deeds)}")
        if self.dead:
            told.append(f"{listing(self.dead)} died")
        told.append(f"the quest was {outcome}" if outcome else "the quest goes on")
        return " ".join(map(sentence, told))


class Teller:
    def __init__(self, company: Company, opening: Chapter) -> None:
        self._company = company
        self._chapters, self._digest = [opening], _Digest()
        self._scene, self._fights = Scene(company, 0), 0
        self._since: When | None = None  # Where the scene began.
        self._overruled = False  # The scene is what came of the GM's word, and is told with it.
        self._card = ""  # The last card drawn from a deck, which names the area laid next.

    def tell(self, step: Step, seat: str, when: When) -> None:
        """`seat` gave the entry."""
        event = step.event
        if remark := _remark(event, seat):
            self._end_scene()
            self._overruled = isinstance(event, ev.Overridden)
            if not (self._overruled and self._has_just_told(*remark)):
                self._write(when, *remark)
            return
        if isinstance(event, ev.Opened | ev.AreaLaid) and self._scene.has_kills:
            self._end_scene()
        self._since = self._since or when
        match event:
            case ev.QuestStarted():
                self._start_chapter(event, when)
            case ev.QuestEnded(outcome=outcome) if outcome:
                self._end_scene()
                self._chapters[-1].outcome = outcome
                self._write(when, "outcome", f"The quest was {outcome}.")
            case ev.CardDrawn() if event.pile:
                self._card = event.card
            case ev.AreaLaid() if self._card:
                self._scene.enter(self._card)
            case _:
                self._scene.add(step)
                self._count(event)

    def end_action(self) -> None:
        self._card = ""
        if self._overruled or (self._scene.has_kills and not self._company.has_foes_in_play()):
            self._end_scene()

    def chapters(self) -> list[Chapter]:
        self._end_chapter()
        return [chapter for chapter in self._chapters if chapter.passages or chapter.left_out]

    def _has_just_told(self, kind: Kind, text: str) -> bool:
        """Several commands in a row with one reason make one paragraph."""
        latest = self._chapters[-1].passages[-1:]
        return any(p.kind == kind and p.text.startswith(one_line(text)) for p in latest)

    def _count(self, event: ev.Event) -> None:
        company = self._company
        if isinstance(event, ev.CounterChanged) and company.is_windfall(event):
            self._digest.money += event.by
        elif isinstance(event, ev.Killed) and (victim := company.cast.get(event.figure)):
            if company.is_hero(victim.id):
                self._digest.dead[victim.name] = None
            elif is_foe(victim):
                self._digest.kills += 1

    def _start_chapter(self, quest: ev.QuestStarted, when: When) -> None:
        if self._chapters[-1].title:
            self._end_chapter()
            self._chapters.append(Chapter("", when.entry, when.time))
            if len(self._chapters) > IN_FULL:
                self._chapters[-IN_FULL - 1].shorten()
        self._chapters[-1].title = one_line(quest.title)
        # A briefing that names the GM's commands is advice on using Questlog, and not the story.
        if quest.briefing and "`gm " not in quest.briefing:
            self._write(when, "briefing", quest.briefing)

    def _end_chapter(self) -> None:
        self._end_scene()
        chapter = self._chapters[-1]
        chapter.digest = one_line(self._digest.text(chapter.outcome, self._company.purse))
        self._digest = _Digest()

    def _end_scene(self) -> None:
        scene, passages = self._scene, self._chapters[-1].passages
        if self._since and (text := scene.told()):
            runs_on = bool(passages) and passages[-1].kind in ("fight", "calm", "outcome")
            if self._overruled or (runs_on and not scene.is_fight):
                passages[-1] = evolve(passages[-1], text=one_line(f"{passages[-1].text} {text}"))
            else:
                self._write(self._since, "fight" if scene.is_fight else "calm", text)
        if scene.is_fight:
            self._fights += 1
        self._overruled = False
        self._scene, self._since = Scene(self._company, self._fights), None

    def _write(self, when: When, kind: Kind, text: str) -> None:
        chapter = self._chapters[-1]
        chapter.passages.append(Passage(when.entry, when.time, kind, one_line(text)))
        if len(chapter.passages) > MOST_PASSAGES:
            scenes = (p for p in chapter.passages if p.kind in ("fight", "calm"))
            chapter.passages.remove(next(scenes, chapter.passages[0]))
            chapter.left_out += 1


def _remark(event: ev.Event, seat: str) -> tuple[Kind, str] | None:
    """What somebody said for the record."""
    if not isinstance(event, _REMARKS):
        return None
    who = "The GM" if seat == GM else words(seat).title()
    aside = ", in private" if event.audience else ""
    match event:
        case ev.Noted():
            return "note", f"{who} noted{aside}: {quoted(event.text)}"
        case ev.Overridden() if event.reason:
            return "ruling", f"The GM stepped in{aside}: {quoted(event.reason)}"
        case ev.Disputed():
            return "ruling", f"{who} disputed entry {event.target}{aside}: {quoted(event.claim)}"
        case ev.RulingGiven():
            verdict = "stands" if event.verdict == "uphold" else "was wrong"
            text = f"On dispute {event.dispute}, the GM ruled that the entry {verdict}"
            return "ruling", _because(text, event.reason)
        case ev.Amended():
            return "ruling", _because(f"The GM amended entry {event.target}", event.reason)
    return None


def _because(text: str, reason: str) -> str:
    return f"{text}: {quoted(reason)}" if reason else f"{text}."
