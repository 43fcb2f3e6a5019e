"""Whatever is on the board and is not a figure: doors, traps, furniture, hidden monsters."""

from collections.abc import Collection, Mapping, Sequence

from attrs import evolve

from questlog.engine.table.recorder import Recorder
from questlog.events import vocabulary as ev
from questlog.events.parts import EVERYONE, Feature, Figure
from questlog.projections.derived import derived


@derived
def _of_kinds(
    features: Mapping[str, Feature], kinds: tuple[str, ...], hidden: bool
) -> Sequence[Feature]:
    return [
        feature
        for feature in features.values()
        if (not kinds or feature.kind in kinds) and hidden == (feature.audience != EVERYONE)
    ]


class Features:
    def __init__(self, table: Recorder) -> None:
        self._table = table

    def of(self, *kinds: str, hidden: bool = False) -> list[Feature]:
        """Those that everyone knows of, or else the `hidden` ones. With no kinds, of any kind."""
        return list(_of_kinds(self._table.state.features, kinds, hidden))

    def at(self, places: Collection[str], *kinds: str, hidden: bool = False) -> list[Feature]:
        found = _of_kinds(self._table.state.features, kinds, hidden)
        there = set(places)
        return [feature for feature in found if not there.isdisjoint(feature.places)]

    def put(self, feature: Feature) -> Feature:
        with self._table.secretly(feature.audience):
            return self._table.record(ev.FeaturePlaced, feature).feature

    def reveal(self, feature: Feature, state: str | None = None) -> Feature:
        """Show a hidden feature to everyone, without the details that are the GM's alone."""
        details = {k: text for k, text in feature.details.items() if not k.startswith("_")}
        shown = feature.state if state is None else state
        return self.put(evolve(feature, audience=EVERYONE, state=shown, details=details))

    def change(self, feature: Feature, state: str) -> None:
        with self._table.secretly(feature.audience):
            self._table.record(ev.FeatureChanged, feature.id, state)

    def open(self, feature: Feature, figure: Figure, state: str = "open") -> None:
        """A figure opens a door, a chest or the like."""
        with self._table.secretly(feature.audience):
            self._table.record(ev.Opened, feature.id, state, figure.id)

    def remove(self, feature: Feature) -> None:
        with self._table.secretly(feature.audience):
            self._table.record(ev.FeatureRemoved, feature.id)
