"""What each figure did and suffered, with its life and money over time."""

from collections import Counter

from attrs import define, field, frozen

from questlog.events import vocabulary as ev
from questlog.events.parts import IN_PLAY, OVERRIDE
from questlog.projections.chronicle.company import Company, Step, is_foe
from questlog.projections.chronicle.luck import Dice, Luck, LuckTally
from questlog.projections.fold import counter_change

MOST_POINTS = 400  # In one series. A longer one is thinned out evenly.
_DEALINGS = ev.LifeChanged, ev.MoneyFound, ev.Bought, ev.Sold  # Never part of a first sheet.


@frozen
class When:
    """An entry, and the Unix time at which it was played."""

    entry: int
    time: int


@frozen
class Point:
    entry: int
    time: int
    value: int


@define
class Account:
    """Life or money, from where the summary starts or the figure arrives.

    `other` is the change that no total explains, as when a new figure takes an old one's ID.
    `series` is kept for heroes only.
    """

    start: int = 0
    end: int = 0
    other: int = 0
    series: list[Point] = field(factory=list)
    _stride: int = field(default=1, repr=False, eq=False)
    _pending: int = field(default=0, repr=False, eq=False)

    def plot(self, when: When) -> None:
        """The last point is always the latest value, and gives way until a stride has passed."""
        series = self.series
        if series and series[-1].value == self.end:
            return
        if series and (series[-1].entry == when.entry or self._pending):
            series.pop()
        series.append(Point(when.entry, when.time, self.end))
        self._pending = (self._pending + 1) % self._stride
        if len(series) > MOST_POINTS:
            self.series, self._stride = series[::2], self._stride * 2


@define
class Totals:
    """Life balances as start - taken + healed + overridden + grown + other = end.

    Money balances as start + gold - spent + other = end. `mended` is the healing that it gave,
    and `grown` the life that came with a higher maximum, or that a ghost will return with.
    """

    name: str = ""
    kind: str = ""
    side: str = ""
    status: str = ""
    hero: bool = False
    foe: bool = False
    kills: int = 0
    kills_by_kind: Counter[str] = field(factory=Counter)
    deaths: int = 0
    dealt: int = 0
    taken: int = 0
    healed: int = 0
    mended: int = 0
    overridden: int = 0
    grown: int = 0
    gold: int = 0
    spent: int = 0
    spells: int = 0
    spells_by_name: Counter[str] = field(factory=Counter)
    searches: int = 0
    luck: Luck = field(factory=lambda: LuckTally().luck())
    life: Account = field(factory=Account)
    purse: Account = field(factory=Account)


@define
class Uncredited:
    """What no figure is named for, such as a trap's work."""

    damage: int = 0
    kills: int = 0


class Ledger:
    """Figures that share an ID, one after another, share their totals."""

    def __init__(self, company: Company, when: When, dice: Dice) -> None:
        self.uncredited = Uncredited()
        self._dice = dict(dice)
        self._company = company
        self._totals: dict[str, Totals] = {}
        self._luck: dict[str, LuckTally] = {}
        self._opening: set[str] = set()  # Figures whose first sheet is still being filled in.
        for id in company.cast:
            self._read_sheet(id, when, opening=True)

    def count(self, step: Step, when: When) -> None:
        event = step.event
        if step.changed in self._company:
            self._count_change(event, step.changed, when)
        match event:
            case ev.Wounded():
                self._of(event.figure).taken += event.amount
                if event.by:
                    self._of(event.by).dealt += event.amount
                else:
                    self.uncredited.damage += event.amount
            case ev.Healed() if event.counter == self._company.life_counter:
                self._of(event.figure).healed += event.amount
                if event.by:
                    self._of(event.by).mended += event.amount
            case ev.Killed():
                self._count_kill(event)
            case ev.SpellCast():
                self._of(event.figure).spells += 1
                self._of(event.figure).spells_by_name[event.spell] += 1
            case ev.Searched():
                self._of(event.figure).searches += 1
            case ev.DiceRolled() if event.figure in self._company.cast:
                if event.figure not in self._luck:
                    self._luck[event.figure] = LuckTally()
                self._luck[event.figure].add(event, self._dice)
            case ev.PackAdded():
                self._dice |= event.dice

    def _of(self, id: str) -> Totals:
        if id not in self._totals:
            self._totals[id] = Totals()
        return self._totals[id]

    def _count_kill(self, killed: ev.Killed) -> None:
        self._of(killed.figure).deaths += 1
        if not killed.by:
            self.uncredited.kills += 1
            return
        victim = self._company.cast.get(killed.figure)
        self._of(killed.by).kills += 1
        self._of(killed.by).kills_by_kind[victim.kind if victim else killed.figure] += 1

    def _count_change(self, event: ev.Event, id: str, when: When) -> None:
        company = self._company
        filling_in = id in company.arriving and not isinstance(event, _DEALINGS)
        if id not in self._totals:
            self._opening.add(id)
        elif not filling_in or isinstance(event, ev.FigurePlaced):
            self._opening.discard(id)
        totals = self._of(id)
        had = totals.life.end
        self._read_sheet(id, when, opening=id in self._opening)
        if filling_in:
            return
        if not (change := counter_change(event)):
            totals.grown += totals.life.end - had
        elif change.counter == company.purse:
            totals.gold += max(change.by, 0)
            totals.spent += max(-change.by, 0)
        elif change is event and change.counter == company.life_counter:
            gain = -change.by if company.counts_up else change.by
            if event.rule == OVERRIDE:
                totals.overridden += gain
            elif company.cast[id].status != IN_PLAY:
                totals.grown += gain

    def _read_sheet(self, id: str, when: When, *, opening: bool) -> None:
        company, totals = self._company, self._of(id)
        for account, value in (totals.life, company.life(id)), (totals.purse, company.money(id)):
            account.end = value
            if opening:
                account.start = value
            if company.is_hero(id):
                account.plot(when)

    def figures(self) -> dict[str, Totals]:
        company = self._company
        for id, totals in self._totals.items():
            totals.name, totals.hero = company.name(id), company.is_hero(id)
            if figure := company.cast.get(id):
                totals.kind, totals.side, totals.status = figure.kind, figure.side, figure.status
            totals.foe = not figure or is_foe(figure)
            if id in self._luck:
                totals.luck = self._luck[id].luck()
            life, purse = totals.life, totals.purse
            gains = totals.healed + totals.overridden + totals.grown
            life.other = life.end - (life.start - totals.taken + gains)
            purse.other = purse.end - (purse.start + totals.gold - totals.spent)
        return self._totals
