"""The summary of a stretch of play, and how it reads as text."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import fill

from attrs import frozen

from questlog.projections.chronicle.biography import Milestone
from questlog.projections.chronicle.prose import card, clock, counted, day, listing, period
from questlog.projections.chronicle.story import Chapter
from questlog.projections.chronicle.totals import Totals, Uncredited
from questlog.projections.narration import one_line, words

WIDTH = 88
Section = tuple[str, list[str]]  # A heading, and its paragraphs.


@frozen
class Summary:
    """Covers the entries `first` to `last`, played from `began` to `ended` in Unix seconds.

    `life_name` and `money_name` are the game's counters. `lines` are the packs' own, and `caveats`
    say what could not be counted. With a `figure`, its `milestones` stand in place of `chapters`.
    """

    title: str
    seat: str
    figure: str
    first: int
    last: int
    began: int
    ended: int
    life_name: str
    money_name: str
    chapters: list[Chapter]
    milestones: list[Milestone]
    figures: dict[str, Totals]
    uncredited: Uncredited
    lines: list[str]
    caveats: list[str]

    @property
    def party(self) -> list[Totals]:
        """Those whose totals are shown: the one figure, or the heroes and any ally that fought."""
        if self.figure:
            return list(self.figures.values())
        return [t for t in self.figures.values() if t.hero or (not t.foe and (t.dealt or t.taken))]

    def sections(self) -> Iterator[Section]:
        """The story."""
        for chapter in self.chapters:
            yield chapter.title, chapter.paragraphs()
        for (date, quest), found in groupby(self.milestones, lambda m: (day(m.time), m.quest)):
            heading = f"{date}: {quest}" if quest else date
            yield heading, [f"{clock(milestone.time)} {milestone.text}" for milestone in found]

    def table(self) -> list[list[str]]:
        """A row of headings, and a row for each of the party."""
        money = words(self.money_name).capitalize()
        rows = [["", "Kills", "Dealt", "Taken", "Healed", money, "Spells", "Searches", "Luck"]]
        for t in self.party:
            numbers = t.kills, t.dealt, t.taken, t.healed, t.gold, t.spells, t.searches
            luck = f"{t.luck.percentile}%" if t.luck.percentile else "-"
            rows.append([one_line(t.name), *(f"{n:,}" for n in numbers), luck])
        return rows if self.party else []

    def remarks(self) -> list[str]:
        """The sentences that go under the table."""
        told = [f"{t.name} killed {counted(t.kills_by_kind)}." for t in self.party if t.kills]
        if self.figure:
            told += [_spells(totals) for totals in self.party if totals.spells]
        return [one_line(text) for text in (*told, *self._luck(), *self.lines, *self.caveats)]

    def _luck(self) -> Iterator[str]:
        if rolled := [totals for totals in self.party if totals.luck.percentile]:
            best = max(rolled, key=lambda totals: totals.luck.percentile or 0)
            whose = f"{best.name} had the best of the dice" if len(rolled) > 1 else "Luck"
            yield f"{whose}: {best.luck.percentile}% of players would have rolled lower."

    def __str__(self) -> str:
        blocks = [self.title]
        for heading, paragraphs in self.sections():
            if heading:
                blocks.append(f"{heading}\n{'-' * len(heading)}")
            joint = "\n" if self.figure else "\n\n"
            blocks.append(joint.join(map(_wrapped, paragraphs)))
        blocks.append("\n".join(_aligned(self.table())))
        blocks.append("\n".join(map(_wrapped, self.remarks())))
        return "\n\n".join(filter(None, blocks))


def title_of(name: str, began: int, ended: int) -> str:
    return one_line(f"{name}: {period(began, ended)}") if name else period(began, ended)


def _spells(totals: Totals) -> str:
    cast = totals.spells_by_name.most_common()
    return f"{totals.name} cast {listing(f'{card(spell)} ({n})' for spell, n in cast)}."


def _wrapped(text: str) -> str:
    return fill(text, WIDTH, break_on_hyphens=False)


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *numbers in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])])
