"""Scenes for Warhammer Quest and its house rules. Every die and card is typed."""

from questlog.scene import Scene

# The first section runs east from j40. This one covers j37 to q44, with its exit at q40 and q41.
HALL = f'rows = {["." * 8] * 8}\nkind = "corridor"\ncopies = 0\n'


class Delve(Scene):
    # Answers with which nothing happens. An empty one takes the first that is offered.
    routine = {  # noqa: RUF012
        "power": "dice 6",
        "inner-power": "dice 2",
        "fatigue": "total 12",
        "rest": "dice 1",
        "extra-door": "dice 6",
        "card-back": "card standard",
        "pipe": "dice 6",
        "reservoir": "dice 1 2",
        "block": "dice 6 6",
    }

    def on(self, but=""):
        """Answer the routine questions. `events` and `story` run on from the last play."""
        while (asked := self.question) and asked.purpose in self.routine and asked.purpose != but:
            events, story = self.events, self.story
            self.play(self.routine[asked.purpose] or f"{asked.verb} {asked.options[0]}")
            self.events, self.story = events + self.events, story + self.story
        return self

    def put(self, **places):
        for id, place in places.items():
            self.play(f"gm move {id.replace('_', '-')} {place}")
        return self

    def to_power(self):
        """Let everyone do nothing more, until the next Power roll is asked for."""
        while not self.on(but="power").question:
            self.play("next")
        assert self.question.purpose == "power", self.question.text
        return self

    def next_round(self):
        this = self["quest"]["round"]
        while self.on()["quest"]["round"] == this:
            self.play("next")
        return self

    def slay(self, kind):
        for id in [f.id for f in self.figures(kind)]:
            self.play(f"gm remove {id}")
        return self

    def hit(self, line):
        """Whether the attack in a line hits. It is taken back."""
        before = self.game.now.entry
        landed = any(text.startswith("A hit") for text in self.play(line).story)
        self.game.undo(to=before)
        return landed

    def figures(self, kind):
        figures = self.game.now.state.figures.values()
        return [self[f.id] for f in figures if f.id.startswith(kind) and not f.status]

    def features(self, kind):
        return [f for f in self.game.now.state.features.values() if f.kind == kind]

    def pile(self, name):
        return self.game.now.state.piles.get(name, ())

    def pool(self, name):
        return sorted(self.game.now.state.pools[name])

    def each(self, counter, *ids):
        return [self[id][counter] for id in ids]


def _hero(text):
    first, *more = text.split("|")
    name, kind = first.split()
    usual = {"starting_wounds": "12", "gear": '["sword"]', "spells": "[]"}
    keys = usual | dict(map(str.strip, line.split("=", 1)) for line in more)
    lines = (f"{key} = {value}" for key, value in keys.items() if value)
    return "\n".join([f'[[hero]]\nname = "{name.title()}"\nclass = "{kind}"', *lines])


def party_of(*heroes):
    """Each hero is "NAME CLASS" and then lines of the party file, parted by bars.

    He has 12 Wounds, a sword and no spells. A key with no value is left to the rules.
    """
    return "\n".join(map(_hero, heroes))


def deal(rules, *heroes, content="", options=(), quest="", **settings):
    """A game at its first question. Monsters are played by hand."""
    setting = "sewer" if "sewer" in rules else "dungeon"
    return Delve(
        rules,
        quest=f'title = "Test"\nsetting = "{setting}"\n{quest}',
        party=party_of(*heroes or ["al dwarf"]),
        content=f"[sections.hall]\n{HALL}\n{content}",
        options={"monsters": "by-hand", **dict(options)},
        **settings,
    )


def delve(*heroes, first="hall", rules="warhammer-quest", **settings):
    """The first Warriors' Phase. The first hero has the lantern, and in the hall is on m40."""
    scene = deal(rules, *heroes, **settings).on().play(f"card {first}").on()
    return scene.put(al="m40") if first == "hall" and "positions" not in settings else scene
