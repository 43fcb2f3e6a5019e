import pytest

from questlog.scene import Scene


def _entry(text):
    """ "NAME KIND X,Y key=value..." as a row of an army list."""
    name, kind, at, *more = text.split()
    pairs = (pair.split("=") for pair in more)
    keys = "".join(f", {k} = {v if v.isdigit() or v == 'true' else repr(v)}" for k, v in pairs)
    return f'{{ name = "{name}", kind = "{kind}", at = "{at}"{keys} }}'


class Battle(Scene):
    def cast(self, spell, rest="", *, energy=12, by="mira"):
        """Finish a spell on a fresh card, with the store made up to `energy` by a roll of 1."""
        return self.ready(spell, energy, by).play(f"{by} finish {rest}")

    def ready(self, spell, energy=12, by="mira"):
        self.play(f'gm flip {by} spell {spell}; gm set {by} "energy" {energy - 1}')
        return self.play(f"gm turn {by} dice 1")

    def next_turn(self, dice=""):
        """End the turn, with every mage idle."""
        for id, figure in self.game.now.state.figures.items():
            phase = self.game.now.state.phases.get("activation", {}).get(id, "waiting")
            if "mage" in figure.tags and not figure.status and phase == "waiting":
                self.play(f"gm effect {id} dazed")
        return self.play(f"end-turn {dice and 'dice ' + dice}")

    @property
    def reminders(self):
        return [line for line in self.story if line.startswith("Reminder")]


@pytest.fixture
def battle():
    """Mira, a mage of the given school, stands at 10,30 on a 60" by 40" table."""

    def stage(school, foes="", friends="", terrain="", turns=0, **settings):
        pieces = (piece.strip().split(" ", 1) for piece in terrain.split(";") if piece)
        ground = ", ".join(f'{{ kind = "{kind}", shape = "{shape}" }}' for kind, shape in pieces)
        ours, theirs = (", ".join(map(_entry, filter(None, a.split(";")))) for a in (friends, foes))
        quest = f"""title = "Test"
            size = "60,40"
            turns = {turns}
            terrain = [{ground}]
            friends = {{ muster = "10,30", troops = [{ours}] }}
            foes = {{ troops = [{theirs}] }}"""
        party = f'[[hero]]\nname = "Mira"\nclass = "{school}-mage"'
        return Battle("mage", quest=quest, party=party, **settings).play("gm seat all person")

    return stage
