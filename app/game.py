"""A game: creating and opening it, and everything that audits it."""

import hmac
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from os import fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypedDict, TypeVar, Unpack, overload

from questlog.engine.decide import rehearsal
from questlog.engine.decide.upgrading import as_upgraded
from questlog.engine.notation import slug, split
from questlog.engine.rulebook.book import Library, Rulebook
from questlog.engine.table import Table
from questlog.engine.tabletop.party import write_party
from questlog.events.entry import Entry
from questlog.events.errors import FileProblem, QuestlogError, Refused, unknown
from questlog.events.parts import GM
from questlog.events.store.file import FileLog
from questlog.events.store.log import MemoryLog
from questlog.events.store.watched import WatchedLog
from questlog.events.vocabulary import Event, GameStarted
from questlog.files import AnyPath, write_new
from questlog.projections.sheets import counted_in
from questlog.projections.view import entry_for, state_for
from questlog.replays.audit import record, tracing
from questlog.replays.spans import Date, Quest, quests
from questlog.replays.timeline import Timeline
from questlog.results import Position, Result
from questlog.rules import find_pack
from questlog.session import Session, read_document

# Each audit tool is imported when it is used, so that a one-shot command starts quickly.
if TYPE_CHECKING:
    from questlog.engine.commands.catalogue import Description
    from questlog.engine.decide.odds import Odds
    from questlog.projections.chronicle.summary import Summary
    from questlog.replays.audit.amend import Amendment
    from questlog.replays.audit.fairness import DiceReport
    from questlog.replays.audit.verify import Verdict
    from questlog.replays.audit.why import Voice, Why
    from questlog.replays.export.reports import Recap
    from questlog.replays.history import Listed, Progress
    from questlog.replays.opening import Setup


def setup_of(
    rules: str | Sequence[str],
    quest: AnyPath,
    party: AnyPath,
    content: Sequence[AnyPath],
    options: Mapping[str, object],
    **more: Any,
) -> "Setup":
    from questlog.replays.opening import Setup

    names = [name.strip() for name in (rules.split(",") if isinstance(rules, str) else rules)]
    chosen = {slug(name): str(value).strip().lower() for name, value in options.items()}
    return Setup(
        list(filter(None, names)),
        fspath(quest),
        fspath(party),
        [fspath(path) for path in content],
        options=chosen,
        **more,
    )


E = TypeVar("E", bound=Event)
_WITHDRAWAL = "withdrawal of {} number {}"  # The retry ID by which its note is found.


class Span(TypedDict, total=False):
    """A stretch of play. Quests count from 1, and `until` includes the whole of its day."""

    quest: int | None
    since: Date | None
    until: Date | None


class Game(Session):
    @classmethod
    def create(
        cls,
        path: AnyPath | None = None,
        rules: str | Sequence[str] = ("heroquest",),
        *,
        quest: AnyPath = "",
        party: AnyPath = "",
        content: Sequence[AnyPath] = (),
        seed: str | int | None = None,
        dice: str = "engine",
        cards: str = "",
        positions: str = "engine",
        options: Mapping[str, object] | None = None,
        bots: bool = False,
        library: Library = find_pack,
    ) -> Self:
        """Start a game in a new file, or with no path, in memory. No seed means a random secret.

        `dice`, `cards` and `positions` are "engine" or "table"; cards follow the dice by default.
        """
        from questlog.replays.opening import opening

        chosen = {**({"positions": positions} if positions != "engine" else {}), **(options or {})}
        text = None if seed is None else str(seed)
        setup = setup_of(
            rules, quest, party, content, chosen, seed=text, dice=dice, cards=cards, bots=bots
        )
        decisions = list(opening(library, setup, read_document)[1])
        if path is None:
            game = cls(MemoryLog(), library)
            for decision in decisions:
                game._timeline.append(decision)
            return game
        with FileLog.create(Path(path)) as log:
            timeline = Timeline(log)
            for decision in decisions:
                timeline.append(decision)
        return cls.open(path, library=library)

    @classmethod
    def open(cls, path: AnyPath, *, library: Library = find_pack) -> Self:
        """Rule packs are loaded only when a command is decided, so any past game can be read."""
        game = cls(WatchedLog.open(Path(path)), library)
        try:
            game._timeline.refresh()
        except BaseException:
            game.close()
            raise
        return game

    def hold_history(self) -> None:
        """For a long sitting: keep more entries in memory, in case the file is overwritten."""
        self._timeline.log.hold_most()

    @property
    def saved(self) -> int:
        """The last entry that was saved through this object, or 0 if none was."""
        return self._timeline.saved

    @property
    def rulebook(self) -> Rulebook:
        return self._referee.book(self._reading()[0].state)

    def replay(self, entry: int | None = None) -> Position:
        """The table at an entry, folded from the very first one with no checkpoint."""
        timeline, _ = self._reading()
        number = timeline.last if entry is None else timeline.must_exist(entry)
        return Position(timeline.rebuild(number, from_start=True))

    def entry(self, number: int, seat: str = GM) -> Entry:
        timeline, seat = self._reading(seat)
        return entry_for(timeline.entry(number), seat)

    def table(self, seat: str = GM, *, at: int | None = None) -> Table:
        """The table as the rules see it, with what a seat knows. Nothing done to it is saved."""
        timeline, seat = self._reading(seat)
        state = timeline.state if at is None else timeline.state_at(at)
        return self._referee.table(state_for(as_upgraded(self._referee, state), seat))

    def commands(self, seat: str = GM, figure: str = "") -> list["Description"]:
        """Every command of a seat, with its parameters as data.

        Choices are those of the named figure, or else of the one whose turn it is.
        """
        from questlog.engine.commands.catalogue import describe

        table, seat = self.table(seat), self._seat(seat)
        if figure and slug(figure) not in table.state.figures:
            raise unknown("figure", figure, table.state.figures)
        return describe(table, seat, table.state.figures.get(slug(figure)))

    def log(
        self, seat: str = GM, *, progress: "Progress | None" = None, **filters: Any
    ) -> Iterator["Listed"]:
        """The history.

        Filters: figure, rule, by, event, search, quest, since, until, first, last, abandoned, tail.
        """
        from questlog.replays.history import Filter, history

        timeline, seat = self._reading(seat)
        return history(timeline, seat, Filter(**filters), progress)

    @overload
    def events(self, *, seat: str = GM, **span: Unpack[Span]) -> Iterator[Event]: ...

    @overload
    def events(self, *types: type[E], seat: str = GM, **span: Unpack[Span]) -> Iterator[E]: ...

    def events(self, *types: type[Event], seat: str = GM, **span: Unpack[Span]) -> Iterator[Event]:
        """The events of the line of play, oldest first: all, or those of some types.

        Notes, disputes and rulings are among them. They are read as they are asked for.
        """
        from questlog.replays.history import Filter, line_of_play

        for kind in types:
            if not (isinstance(kind, type) and issubclass(kind, Event)):
                raise TypeError(f"{kind!r} is not an event class of questlog.events.")
        timeline, seat = self._reading(seat)
        entries = line_of_play(timeline, seat, Filter(**span))
        events = (event for listed in entries for event in listed.entry.events)
        return (event for event in events if isinstance(event, types or Event))

    def summary(
        self,
        seat: str = GM,
        *,
        figure: str = "",
        campaign: bool = False,
        progress: "Progress | None" = None,
        **span: Unpack[Span],
    ) -> "Summary":
        """The story and the totals: of the last evening, a span, a figure or the `campaign`."""
        from questlog.replays.chronicle import span_of, summarise
        from questlog.replays.history import Filter

        timeline, seat = self._reading(seat)
        wanted = Filter(**span)
        if campaign and wanted != Filter():
            reason = "Ask for the whole campaign, or for a quest or dates, but not for both."
            raise Refused("malformed", reason, record.RULE)
        wanted = span_of(timeline, wanted, whole=campaign or bool(figure))
        return summarise(timeline, seat, wanted, figure, progress)

    def quests(self, seat: str = GM) -> list[Quest]:
        """The quests of the line of play, with the numbers that `quest=` takes."""
        return quests(*self._reading(seat))

    def party(self, seat: str = GM) -> str:
        """The living heroes, as the text of a party file."""
        return write_party(self.table(seat))

    def recap(self, seat: str = GM) -> "Recap":
        from questlog.replays.export.reports import recap

        return recap(*self._reading(seat))

    # Explaining

    def why(
        self,
        subject: int | str,
        stat: str = "",
        *,
        at: int | None = None,
        seat: str = GM,
        voice: "Voice | None" = None,
    ) -> "Why":
        """Explain an entry, or a figure's stat, counter, effect, item, marker or "position"."""
        from questlog.replays.audit.why import Explainer

        explainer = Explainer(*self._reading(seat), voice)
        return (
            explainer.entry(subject)
            if isinstance(subject, int)
            else explainer.figure(subject, stat, at)
        )

    def why_not(self, line: str, *, at: int | None = None, seat: str = GM) -> "Why":
        """Explain why a command would be refused, now or at a past entry. Writes nothing."""
        from questlog.replays.audit.why import Explainer

        timeline, seat = self._reading(seat)
        state = timeline.state if at is None else timeline.state_at(at)
        try:
            rehearsal.check(self._referee, state, timeline.last + 1, seat, split(line) or [""])
        except Refused as refusal:
            return Explainer(timeline, seat).refusal(line, refusal, state.entry)
        return Explainer(timeline, seat).refusal(line, None, state.entry)

    def accepts(self, line: str, seat: str = GM) -> bool:
        """Whether a command would be accepted now, as far as the seat can know. Writes nothing."""
        timeline, seat = self._reading(seat)
        words = split(line) or [""]
        try:
            rehearsal.check(self._referee, timeline.state, timeline.last + 1, seat, words)
        except Refused:
            return False
        return True

    def scoring_face(self) -> str:
        """The face to count, such as "black-shield", in the roll that a question waits for."""
        timeline, _ = self._reading()
        state = timeline.state
        if not state.paused or not (asked := state.paused.question).faces:
            return ""
        # A question does not record it, but the roll that any answer makes of it does.
        answer = [asked.verb, *split(asked.options[0])]
        with suppress(Refused):
            made = self._referee.decide(state, timeline.last + 1, GM, answer)
            return counted_in(made.events, asked)
        return ""

    def odds(self, line: str, *, at: int | None = None, seat: str = GM) -> "Odds":
        """The exact chance of each result of a command, as it would be modified now."""
        from questlog.engine.decide.odds import odds

        timeline, seat = self._reading(seat)
        return odds(
            self._referee, timeline.state if at is None else timeline.state_at(at), seat, line
        )

    # The record

    def note(self, text: str, seat: str = GM, *, private: bool = False) -> Result:
        return self._record(
            seat, lambda timeline, by: record.note(timeline, by, text, private=private)
        )

    def dispute(self, entry: int, claim: str, seat: str = GM, *, rule: str = "") -> int:
        """Flag an entry, and let play go on. Returns the number of the dispute."""
        result = self._record(
            seat, lambda timeline, by: record.dispute(timeline, by, entry, claim, rule)
        )
        return result.entries[0].number

    def ruling(self, dispute: int, verdict: str, reason: str, seat: str = GM) -> Result:
        """ "uphold" lets the entry stand; after "correct", amend or override it."""
        return self._record(
            seat, lambda timeline, by: record.ruling(timeline, by, dispute, verdict, reason)
        )

    def disputes(
        self, seat: str = GM, *, rule: str = "", words: str = "", only_open: bool = False
    ) -> list[record.Dispute]:
        return record.disputes(*self._reading(seat), rule=rule, words=words, only_open=only_open)

    def precedents(self, dispute: int, seat: str = GM) -> list[record.Dispute]:
        return record.precedents(*self._reading(seat), dispute)

    def standing_for(self, entry: int) -> int | None:
        """The number that an entry has in play after any amends, or None if it is out of play."""
        return tracing.standing_for(self._reading()[0], entry)

    def amend(
        self,
        entry: int,
        *,
        replace: str | None = None,
        insert: str | None = None,
        remove: bool = False,
        reason: str = "",
        drop: bool | Collection[int] = False,
        answers: Sequence[str] = (),
    ) -> "Amendment":
        """Preview a correction; `accept` writes it. `insert` goes in before the entry.

        `drop` names the later commands that may be dropped if they become illegal, or is True for
        all. `answers` are given, in order, to the questions that have no answer on record.
        """
        from questlog.replays.audit import amend

        asked = {amend.REPLACE: replace, amend.INSERT: insert, amend.REMOVE: "" if remove else None}
        changes = [(change, line) for change, line in asked.items() if line is not None]
        if len(changes) != 1:
            raise Refused("malformed", "Give one of replace, insert and remove.", amend.RULE)
        timeline, _ = self._reading()
        return amend.plan(
            timeline, self._referee, entry, *changes[0], reason=reason, drop=drop, answers=answers
        )

    def accept(self, preview: "Amendment") -> Result:
        from questlog.replays.audit.amend import accept

        return self._write(GM, lambda given, *_: accept(self._timeline, given), preview)

    # Proof

    def receipt(self, entry: int | None = None) -> str:
        """A short token for the history so far, which `verify` can later hold the file to."""
        from questlog.replays.audit.verify import receipt

        timeline, _ = self._reading()
        last = timeline.entry(timeline.last if entry is None else entry)
        return receipt(last.number, last.hash)

    def token(self, seat: str = GM) -> str:
        """A seat's unguessable key. It comes from the game's nonce, so it outlives a server."""
        timeline, seat = self._reading(seat)
        nonce = next(e.nonce for e in timeline.entry(1).events if isinstance(e, GameStarted))
        subject = f"{seat} {times}" if (times := self._withdrawals(seat)) else seat
        return hmac.new(nonce.encode(), subject.encode(), "sha256").hexdigest()[:32]

    def withdraw(self, seat: str) -> Result:
        """Give a seat a new token. A private note records it, and undo does not bring one back."""
        seat = self._reading(seat)[1]
        line = f'note private "The link of the seat {seat} is withdrawn."'
        return self.do(line, id=_WITHDRAWAL.format(seat, self._withdrawals(seat) + 1))

    def _withdrawals(self, seat: str) -> int:
        log = self._timeline.log
        return next(n for n in count() if not log.find_id(_WITHDRAWAL.format(seat, n + 1)))

    def verify(self, receipts: Sequence[str] = (), progress: "Progress | None" = None) -> "Verdict":
        from questlog.replays.audit.verify import verify

        return verify(self._timeline.log, self._referee.library, receipts, progress)

    def dice(self, seat: str = GM) -> "DiceReport":
        """Every roll that a seat saw, undone ones too, against what fair dice would give."""
        from questlog.replays.audit.fairness import report

        timeline, seat = self._reading(seat)
        return report(entry_for(entry, seat) for entry in timeline.log.entries(1, timeline.last))

    def reveal(self, seat: str = GM, *, confirmed: bool = False) -> Result:
        """Publish the dice secret, so that anyone can check the rolls, and commit to a new one."""
        from questlog.replays.audit.fairness import reveal

        return self._record(seat, lambda timeline, by: reveal(timeline, by, confirmed=confirmed))

    # Copies

    def fork(
        self, path: AnyPath, at: int | None = None, progress: "Progress | None" = None
    ) -> Self:
        """A copy up to an entry, for a what-if. It has a dice secret of its own."""
        from questlog.replays.export.copies import fork

        timeline, _ = self._reading()
        with FileLog.create(Path(path)) as log:
            fork(timeline, timeline.last if at is None else at, log, progress)
        return self.open(path, library=self._referee.library)

    def export(
        self,
        path: AnyPath,
        seat: str = GM,
        *,
        dispute: int | None = None,
        abandoned: bool = False,
        progress: "Progress | None" = None,
    ) -> None:
        """By the ending: .jsonl entries, .md transcript, .html replay, .db tables, .toml party."""
        from questlog.replays.export import copies, reports
        from questlog.replays.history import Filter

        timeline, seat = self._reading(seat)
        match Path(path).suffix.lower(), dispute:
            case ".jsonl", None:
                rows = copies.json_lines(timeline, seat, progress)
                return write_new(path, rows, private=seat == GM)  # It holds the dice secret.
            case ".html", None:
                from questlog.pages.cards import Lore
                from questlog.pages.share import page

                lore = Lore()
                with suppress(QuestlogError):  # A game can be shared without its packs.
                    lore = Lore.of(self.table(seat))
                return write_new(path, page(timeline, seat, lore, self.receipt(), progress))
            case ".db" | ".sqlite", None:
                from questlog.replays.export.tables import write_tables

                if abandoned:
                    raise FileProblem(f"{path} can hold only the line of play, with none undone.")
                return write_tables(timeline, seat, Path(path), progress)
            case ".toml", None:
                lines = iter([self.party(seat).rstrip()])
            case ".md", None:
                lines = reports.transcript(timeline, seat, Filter(abandoned=abandoned), progress)
            case ".md", int(number):
                lines = reports.evidence(timeline, seat, number)
            case _:
                endings = ".md" if dispute else ".jsonl, .md, .html, .db or .toml"
                raise FileProblem(f"{path} must end in {endings}.")
        return write_new(path, (f"{line}\n".encode() for line in lines))
