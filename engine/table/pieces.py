"""What rules do to the pieces: figures, counters, effects, items, markers and features."""

from collections.abc import Collection, Mapping, Sequence

from attrs import evolve

from questlog.engine.pack import Moment, moment
from questlog.engine.table.modifiers import Reckoner
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import EVERYONE, GM, IN_PLAY, READY, Feature, Figure
from questlog.projections.state import Effect, Item, Seat

Owner = Figure | str  # A figure, or a name such as "party" or "quest".
MOST_FIGURES = 500
_NONE: Mapping[str, int] = {}


@moment
class Gained(Moment):
    effect: str


@moment
class Lost(Moment):
    effect: str


def id_of(owner: Owner) -> str:
    return owner if isinstance(owner, str) else owner.id


class Pieces(Reckoner):
    touched: tuple[str, ...] = ()  # Whose sheets may be out of date.

    def touch(self, owner: Owner) -> None:
        if id_of(owner) not in self.touched:
            self.touched += (id_of(owner),)

    # Figures

    def figures(self, side: str = "") -> list[Figure]:
        """The figures in play, in the order in which they first came."""
        figures = self.state.figures.values()
        return [f for f in figures if f.status == IN_PLAY and side in ("", f.side)]

    def in_play(self, figure: Figure) -> bool:
        current = self.state.figures.get(figure.id)
        return current is not None and current.status == IN_PLAY

    def others(self, figure: Figure) -> list[Figure]:
        return [other for other in self.figures() if other.id != figure.id]

    def enemies(self, figure: Figure) -> list[Figure]:
        return [other for other in self.figures() if other.side != figure.side]

    def next_id(self, kind: str) -> str:
        """Monsters are numbered as they appear, so a number gives no hidden one away."""
        ids = (f"{kind}-{n}" for n in range(1, len(self.state.figures) + 2))
        return next(id for id in ids if id not in self.state.figures)

    def place_of(self, figure: Figure) -> str:
        return self.state.places.get(figure.id, "")

    def place(self, figure: Figure, place: str = "") -> Figure:
        """Bring a figure into play, or back into it."""
        if len(self.state.figures) >= MOST_FIGURES:
            reason = f"A table holds at most {MOST_FIGURES} figures."
            raise Refused("too-large", reason, "core.override")
        self.add_seat(figure.seat)
        self.touch(figure)
        return self.record(ev.FigurePlaced, evolve(figure, status=IN_PLAY), place).figure

    def move(self, figure: Figure, to: str, via: Sequence[str] = ()) -> None:
        self.record(ev.FigureMoved, figure.id, to, " ".join(via))

    def remove(self, figure: Figure, status: str) -> None:
        self.record(ev.FigureRemoved, figure.id, status)

    def add_seat(self, name: str, player: str = "person") -> None:
        """A new seat rolls and draws as the GM does, and is a bot if the GM is."""
        if name not in self.state.seats:
            gm = self.state.seats.get(GM, Seat())
            player = "bot" if gm.player == "bot" else player
            with self.citing("core.seats"):
                self.record(ev.SeatSet, name, player, gm.dice, gm.cards)

    # Counters

    def counter(self, owner: Owner, name: str) -> int:
        return self.state.counters.get(id_of(owner), _NONE).get(name, 0)

    def set_counter(self, owner: Owner, name: str, value: int) -> None:
        self.add(owner, name, value - self.counter(owner, name))

    def add(self, owner: Owner, name: str, amount: int) -> int:
        """Change a counter, and return its new value."""
        id = owner if isinstance(owner, str) else owner.id
        value = self.state.counters.get(id, _NONE).get(name, 0) + amount
        if amount:
            self.record(ev.CounterChanged, id, name, amount, value)
        return value

    # Effects

    def effects(self, owner: Owner) -> tuple[Effect, ...]:
        return self.state.effects.get(id_of(owner), ())

    def effect(self, owner: Owner, name: str) -> Effect | None:
        return next((effect for effect in self.effects(owner) if effect.name == name), None)

    def gain(
        self, owner: Owner, name: str, until: str | None = None, value: int = 0, source: str = ""
    ) -> None:
        """Give an effect, in place of any of that name. A trait supplies its rule and `until`."""
        trait = self.book.traits.get(name)
        if until is None:
            until = trait.until if trait else ""
        rule = trait.rule if trait else self.rule
        # An effect keeps its rule in the state, so an open one must not keep a secret rule.
        with self.citing(
            "core.sheet" if self.rule_audience and not trait and not self.audience else rule
        ):
            self.record(ev.EffectGained, id_of(owner), name, until, value, source)
        self.touch(owner)
        if isinstance(owner, Figure):
            with self.secretly(EVERYONE):
                self.announce(Gained(owner, name))

    def lose(self, owner: Owner, name: str) -> bool:
        """End an effect. Returns whether the owner had it."""
        if effect := self.effect(owner, name):
            with self.citing(effect.rule), self.secretly(effect.audience):
                self.record(ev.EffectLost, id_of(owner), name)
            self.touch(owner)
            if isinstance(owner, Figure):
                self.announce(Lost(owner, name))
        return bool(effect)

    def expire(self, owner: Owner, *moments: str) -> None:
        """End the effects that last until any of these moments."""
        for effect in self.effects(owner):
            if effect.until in moments:
                self.lose(owner, effect.name)

    # Items, and cards in the hand

    def items(self, owner: Owner, kind: str = "", state: str = "") -> list[Item]:
        held = self.state.items.get(id_of(owner), ())
        return [item for item in held if kind in ("", item.kind) and state in ("", item.state)]

    def item(self, owner: Owner, name: str, state: str = "") -> Item | None:
        return next((item for item in self.items(owner, "", state) if item.name == name), None)

    def give(self, owner: Owner, name: str, state: str = READY, kind: str = "") -> None:
        trait = self.book.traits.get(name)
        self.record(
            ev.ItemGained, id_of(owner), name, kind or (trait.kind if trait else "item"), state
        )
        self.touch(owner)

    def turn(self, owner: Owner, item: Item, state: str) -> None:
        if item.state != state:
            self.record(ev.ItemChanged, id_of(owner), item.name, item.state, state)
            self.touch(owner)

    def take(self, owner: Owner, item: Item) -> None:
        self.record(ev.ItemLost, id_of(owner), item.name, item.state)
        self.touch(owner)

    def tags(self, name: str) -> tuple[str, ...]:
        trait = self.book.traits.get(name)
        return trait.tags if trait else ()

    # Markers

    def markers(self, owner: Owner) -> Mapping[str, str]:
        return self.state.markers.get(id_of(owner)) or {}

    def mark(self, owner: Owner, marker: str, side: str) -> None:
        """Put a marker down with this side up, or flip it to that side."""
        showing = self.markers(owner).get(marker)
        if showing != side:
            kind = ev.MarkerPlaced if showing is None else ev.MarkerFlipped
            self.record(kind, id_of(owner), marker, side)

    def unmark(self, owner: Owner, marker: str) -> None:
        if marker in self.markers(owner):
            self.record(ev.MarkerRemoved, id_of(owner), marker)

    # Features

    def features(self, *kinds: str, hidden: bool = False) -> list[Feature]:
        """Features that everyone knows of, or else the `hidden` ones."""
        return [
            feature
            for feature in self.state.features.values()
            if (not kinds or feature.kind in kinds) and hidden == (feature.audience != EVERYONE)
        ]

    def features_at(
        self, places: Collection[str], *kinds: str, hidden: bool = False
    ) -> list[Feature]:
        found = self.features(*kinds, hidden=hidden)
        return [feature for feature in found if any(p in places for p in feature.places)]

    def put(self, feature: Feature) -> Feature:
        with self.secretly(feature.audience):
            return self.record(ev.FeaturePlaced, feature).feature

    def reveal(self, feature: Feature, state: str | None = None) -> Feature:
        """Show a hidden feature to everyone, without the details that are the GM's alone."""
        details = {k: text for k, text in feature.details.items() if not k.startswith("_")}
        shown = feature.state if state is None else state
        return self.put(evolve(feature, audience=EVERYONE, state=shown, details=details))

    def change(self, feature: Feature, state: str) -> None:
        with self.secretly(feature.audience):
            self.record(ev.FeatureChanged, feature.id, state)

    def clear(self, feature: Feature) -> None:
        with self.secretly(feature.audience):
            self.record(ev.FeatureRemoved, feature.id)
