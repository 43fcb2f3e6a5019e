"""Random legal play, for the property tests."""

import random

from questlog import Game, Refused
from questlog.events.parts import GM


def random_line(game, rng):
    """A verb is picked first, so that a hundred squares to move to do not crowd out the rest."""
    actions = game.actions()
    assert actions, f"stuck at entry {game.now.entry}"
    verb = rng.choice(sorted({action.verb for action in actions}))
    return rng.choice([action for action in actions if action.verb == verb]).line


def play_randomly(game, rng, steps):
    """Returns the lines played."""
    lines = []
    while len(lines) < steps and not game.now.over:
        lines.append(random_line(game, rng))
        game.do(lines[-1])
    return lines


def into_the_thick(game, rng):
    """Let bots play, then go back to a random early entry and hand every seat to a person."""
    settle(game, rng)
    game.do("gm seat all bot")
    game.do("continue")
    game.undo(to=rng.randrange(game.last // 5, game.last // 2))
    if game.now.question:
        game.do("gm cancel")
    game.do("gm seat all person")


def mutate(game, rng):
    """Give the heroes a random set of mutations and Rewards."""
    traits = game.rulebook.traits
    kinds = ("subtle", "obvious", "khorne", "nurgle", "tzeentch", "slaanesh")
    gifts = [n for n, t in traits.items() if t.rule.split(".")[1] in kinds and not t.until]
    for hero in [
        f.id for f in game.now.state.figures.values() if "hero" in f.tags and not f.status
    ]:
        for gift in rng.sample(gifts, rng.randrange(2, 9)):
            settle(game, rng)
            if not game.now.over:
                game.do(f"gm effect {hero} {gift}")


def settle(game, rng):
    while game.now.question:
        game.do(random_line(game, rng))


def new_game(path, pack, seed, mode):
    rng = random.Random(f"{pack} {seed} {mode}")
    positions = "table" if mode == "no-positions" else "engine"
    game = Game.create(path, pack, seed=seed, positions=positions)
    if mode in ("fight", "table-dice"):
        into_the_thick(game, rng)
    if pack == "taint":
        mutate(game, rng)
    if mode in ("table-dice", "no-positions"):
        settle(game, rng)
        game.script(["gm dice all table", "gm cards all table"])
    return game, rng


def refusal(game, line, seat=GM):
    try:
        game.do(line, seat)
    except Refused as refused:
        return refused
    raise AssertionError(f"{line!r} was accepted")
