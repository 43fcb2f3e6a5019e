"""The kinds of figure in a drawing: the game's, those whose stats it states, and the rest."""

from collections.abc import Collection, Iterator

from attrs import evolve

from questlog.engine.api import GM, Statement, listed, slug
from questlog.engine.tabletop.bestiary import STAND_IN
from questlog.engine.tabletop.placing import LONGEST_NAME
from questlog.rules.heroquest.components import Components
from questlog.rules.heroquest.geometry import LARGE
from questlog.rules.heroquest.heroscribe.catalogue import FIGURES, Entry, bare, look_up
from questlog.rules.heroquest.heroscribe.drawing import Drawing, Stats


class Cast:
    """`box` has the kinds that the GM has stated too, and `printed` names those it had before."""

    def __init__(self, drawing: Drawing, box: Components, printed: Collection[str]) -> None:
        self.box, self.printed = box, printed
        self.statements: dict[str, Statement] = {}
        self._told: list[str] = []
        self._stated: dict[str, Entry] = {}  # By the name in the file, and by the icon.
        for stats in drawing.stats:
            self._state(stats)

    def look_up(self, id: str) -> Entry:
        return self._stated.get(bare(id)) or look_up(id, self.box)

    def enlist(self, entry: Entry) -> str:
        """The kind of a figure, which is made known to the game if it is new."""
        if entry.label not in self.box.monsters and entry.label not in self.statements:
            self._add(entry, entry.same_as, {})
        return entry.label

    def is_large(self, kind: str) -> bool:
        return LARGE in (self.statements.get(kind) or self.box.monsters[kind]).tags

    def remarks(self) -> Iterator[str]:
        yield from self._told
        if unsure := [kind for kind, each in self.statements.items() if STAND_IN in each.tags]:
            yield f"The file has no stats for {listed(unsure)}. You are asked when each appears."

    def _add(self, entry: Entry, like: str, numbers: dict[str, int]) -> None:
        tags = [LARGE] if entry.width > 1 else []
        if not like and "body" not in numbers:
            like = entry.stand_in
            tags.append(STAND_IN)
        statement = Statement(entry.label, "figure", like, numbers, (), tuple(tags), GM)
        self.statements[entry.label] = statement

    def _state(self, stats: Stats) -> None:
        """An icon of a figure, or one that we do not know, then stands for the stated monster."""
        icon = look_up(stats.icon or stats.name, self.box)
        entry = icon if icon.role in FIGURES else Entry("monster")
        kind = slug(stats.name)[:LONGEST_NAME] if slug(stats.name)[:1].isalpha() else icon.label
        if bare(kind) == bare(entry.label):
            kind = entry.label
        like = entry.label if entry.label in self.printed else entry.same_as
        if kind in self.printed:
            if stats.numbers.items() <= self.box.monsters[kind].profile.items():
                return
            like, kind = kind, f"special-{kind}"  # The game's own kind outlasts this quest.
        entry = evolve(entry, label=kind, known=True)
        self._add(entry, like, stats.numbers)
        self._stated[bare(stats.name or stats.icon)] = entry
        numbers = ", ".join(f"{stat} {value}" for stat, value in stats.numbers.items())
        self._told.append(f"The file states the {kind}: {numbers}.")
        takes_icon = icon.role in FIGURES or not icon.known or icon.label in self.box.heroes
        if takes_icon and stats.icon and self._stated.setdefault(bare(stats.icon), entry) is entry:
            self._told.append(f"Assumed: each {stats.icon} on the map is one.")
