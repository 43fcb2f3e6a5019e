"""Staging for Sword & Sorcery and its expansion."""

from questlog.scene import Scene


class Quest(Scene):
    def next_round(self):
        """Pass every turn that is left, and spend no Soul Points."""
        began = self["quest"]["round"]
        while self["quest"]["round"] == began or self.game.now.phase != "battle":
            passes = [a for a in self.actions if a.endswith(" end") or a in ("end-round", "battle")]
            self.play(passes[0])
        return self

    def wounds(self, *ids):
        return [self[id]["wounds"] for id in ids]

    def cited(self):
        return {event.rule for event in self.events}


def stage(rules, heroes="warden", lines="", quest="", **settings):
    """A hall a1 to e1, with a2 and b2 below it. The GM runs the enemies unless told otherwise."""
    rows = (hero.strip().partition(" ") for hero in heroes.split(";"))
    party = "".join(
        f'[[hero]]\nclass = "{c}"\n{more.replace("|", chr(10))}\n' for c, _, more in rows
    )
    text = f'title = "Test"\nmap = ["AAAAA", "AA"]\n{quest}\n'
    text += "" if "decks" in quest else "decks = false\n"
    options = {"enemy-turns": "gm", **settings.pop("options", {})}
    scene = Quest(rules, party=party, quest=text, options=options, **settings)
    return scene.play(f"gm cards all table; {lines}")
