"""Were the dice fair? Checking engine rolls against their secret, and any rolls against chance."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import MAX_EMAX, Decimal, localcontext
from math import exp, lgamma, log

from attrs import define, field, frozen

from questlog.engine import dice
from questlog.engine.decide.referee import Decision
from questlog.events import vocabulary as ev
from questlog.events.entry import SECRET, Entry
from questlog.events.errors import Refused
from questlog.events.parts import EVERYONE, GM
from questlog.projections.chronicle.luck import faces_of
from questlog.replays.opening import new_secret
from questlog.replays.timeline import Timeline, asks

FALSE_ALARMS = 0.01  # At most this share of reports on fair dice flags anything.


@define
class Proof:
    """Fed entries in order, it checks each engine roll whose secret is known."""

    secrets: dict[int, str] = field(factory=dict)
    commitments: dict[int, str] = field(factory=dict)
    checked: int = 0
    unchecked: int = 0
    _dice: dict[str, tuple[str, ...]] = field(factory=dict)
    _highest: Counter[tuple[str, str]] = field(factory=Counter)

    def problems(self, entry: Entry) -> Iterator[str]:
        for event in entry.events:
            match event:
                case ev.PackAdded():
                    self._dice |= event.dice
                case ev.SecretCommitted():
                    if (
                        self.commitments.setdefault(event.number, event.commitment)
                        != event.commitment
                    ):
                        yield f"commits to dice secret {event.number} a second time"
                case ev.SecretKept() | ev.SecretRevealed():
                    self.secrets[event.number] = event.secret
                    if dice.commitment(event.secret, event.salt) != self.commitments.get(
                        event.number
                    ):
                        yield f"holds a dice secret {event.number} that breaks its commitment"
                case ev.DiceRolled(key=key) if key:
                    yield from self._roll(event)

    def _roll(self, roll: ev.DiceRolled) -> Iterator[str]:
        number, nth = dice.secret_number(roll.key), int(roll.key.rpartition(".")[2])
        highest = self._highest[roll.purpose, roll.figure]
        self._highest[roll.purpose, roll.figure] = max(nth, highest)
        if nth > highest + 1 or number not in self.commitments:
            yield f"has a {roll.purpose} roll whose key is out of turn"
        if (secret := self.secrets.get(number)) is None:
            self.unchecked += 1
            return
        if not (sides := faces_of(self._dice, roll.die)):
            raise ValueError(roll.die)
        self.checked += 1
        count = min(roll.count, dice.MOST_DICE)
        faces = dice.keyed_faces(secret, roll.purpose, roll.figure, roll.key, sides, count)
        if (faces, dice.score(faces, roll.counted)) != (roll.faces, roll.natural):
            yield f"has a {roll.purpose} roll that does not come from the dice secret"


def reveal(timeline: Timeline, seat: str, *, confirmed: bool = False) -> Decision:
    """Publish the secret in use, and commit to a new one."""
    if seat != GM:
        raise Refused("seat", "Only the GM may reveal the dice secret.", "core.seats")
    kept = timeline.kept_secrets()[-1]
    if not confirmed and (hidden := _first_hidden(timeline, kept.number)):
        reason = (
            f"The secret would give away the hidden result in entry {hidden}. Confirm to go on."
        )
        raise Refused("needs-confirming", reason, "core.dice")
    revealed = ev.SecretRevealed(
        "core.dice", EVERYONE, EVERYONE, kept.number, kept.secret, kept.salt
    )
    return timeline.record(SECRET, seat, "reveal", [revealed, *new_secret(kept.number + 1)])


def _first_hidden(timeline: Timeline, secret: int) -> int:
    since = max(timeline.log.find_kind(SECRET), default=1)  # Where this secret came into use.
    for entry in timeline.log.entries(since, timeline.last):
        for event in entry.events:
            if event.audience and getattr(event, "key", "").startswith(f"{secret}."):
                return entry.number
    return 0


@frozen
class Tally:
    """How often a face came up, or with the face "total", what dice entered as sums came to.

    `chance` is that of a result at least this far from `expected`, with fair dice.
    """

    seat: str
    die: str
    source: str
    face: str
    dice: int
    observed: int
    expected: float
    chance: float
    suspect: bool = False


@frozen
class DiceReport:
    rolls: list[tuple[int, str, ev.DiceRolled]]  # entry, seat, roll
    tallies: list[Tally]

    @property
    def suspects(self) -> list[Tally]:
        return [tally for tally in self.tallies if tally.suspect]


def _rolls(
    entries: Iterable[Entry], sides: dict[str, tuple[str, ...]]
) -> Iterator[tuple[int, str, ev.DiceRolled]]:
    """Every roll on any line, but not the copies that an amend made of entered ones."""
    seats: dict[str, str] = {}
    answering = False
    for entry in entries:
        for event in entry.events:
            if isinstance(event, ev.PackAdded):
                sides |= event.dice
            elif isinstance(event, ev.FigurePlaced):
                seats[event.figure.id] = event.figure.seat
            elif isinstance(event, ev.DiceRolled) and event.count:
                if event.key or not entry.origin or answering:
                    yield entry.number, seats.get(event.figure, GM), event
                answering = False
        answering = asks(entry)


def report(entries: Iterable[Entry]) -> DiceReport:
    """An engine die that was undone and rolled again is one die, and is counted once."""
    sides: dict[str, tuple[str, ...]] = {}
    rolls = list(_rolls(entries, sides))
    thrown: Counter[tuple[str, ...]] = Counter()
    scored: Counter[tuple[str, ...]] = Counter()
    counted_before: Counter[tuple[str, ...]] = Counter()
    for _, seat, roll in rolls:
        faces = sides[roll.die] = faces_of(sides, roll.die)
        if not faces or not (roll.faces or roll.counted in (*faces, dice.TOTAL)):
            continue  # A count of symbols, whose chances the record does not hold.
        whose, new = (seat, roll.die, "engine" if roll.key else "table"), roll.faces
        if roll.key:
            key = roll.purpose, roll.figure, roll.key
            new, counted_before[key] = (
                new[counted_before[key] :],
                max(counted_before[key], len(new)),
            )
        for face in dict.fromkeys(faces) if roll.faces else [roll.counted]:
            thrown[(*whose, face)] += len(new) if roll.faces else roll.count
            scored[(*whose, face)] += new.count(face) if roll.faces else roll.natural
    tests = sorted(key for key in thrown if thrown[key])
    return DiceReport(
        rolls, [_tally(key, thrown[key], scored[key], sides, len(tests)) for key in tests]
    )


def _tally(
    key: tuple[str, ...],
    thrown: int,
    observed: int,
    sides: Mapping[str, tuple[str, ...]],
    tests: int,
) -> Tally:
    """Dividing the rate among the tests (Bonferroni) keeps it for the report as a whole."""
    seat, die, source, face = key
    if face == dice.TOTAL:
        values = [int(side) for side in sides[die]]
        expected = thrown * sum(values) / len(values)
        chance = 2 * _tail_of_a_sum(values, thrown, observed)
    else:
        p = sides[die].count(face) / len(sides[die])
        expected, chance = thrown * p, 2 * _tail(thrown, observed, p)
    chance = min(chance, 1.0)
    return Tally(
        seat, die, source, face, thrown, observed, expected, chance, chance <= FALSE_ALARMS / tests
    )


def _tail_of_a_sum(values: Sequence[int], n: int, total: int) -> float:
    """The chance that n dice make this total or more; or this or less, if it is below the mean.

    The ways to make each sum are the coefficients of the die's polynomial to the power n. Miller's
    recurrence gives each from the last few, so the work grows only in step with n.
    """
    if total * len(values) >= n * sum(values):
        values, total = [-value for value in values], -total
    least = min(values)
    faces = Counter(value - least for value in values)
    lowest_faces = faces.pop(0)
    with localcontext(prec=60, Emax=MAX_EMAX):
        ways = Decimal(lowest_faces) ** n
        latest, tail = deque([ways], maxlen=max(faces, default=1)), ways
        for k in range(1, total - n * least + 1):
            terms = (latest[-j] * count * (j * (n + 1) - k) for j, count in faces.items() if j <= k)
            ways = sum(terms, Decimal()) / (k * lowest_faces)
            latest.append(ways)
            tail += ways
        return float(tail / Decimal(len(values)) ** n)


def _tail(n: int, k: int, p: float) -> float:
    """The exact binomial chance of k or more; or of k or fewer, if k is below the mean."""
    if not 0 < p < 1:
        return 1.0
    counts = range(k, n + 1) if k >= n * p else range(k + 1)
    ways = lgamma(n + 1)
    return sum(
        exp(ways - lgamma(i + 1) - lgamma(n - i + 1) + i * log(p) + (n - i) * log(1 - p))
        for i in counts
    )
