"""Random games, with how they stood after each command, for `fixtures/stopped`.

Run it with the Python of the release that is to write them. Give it the folder to write to, and
then the games as PACK.MODE.SEED.
"""

import gzip
import json
import random
import re
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from playing import new_game, random_line, settle

from questlog import Game, Refused

COMMANDS = 70
CONTENT = """
[traits.dazzled]
until = "turn-end"
bans = { ready = "" }
"""
NAMED_PARTY = """
[[hero]]
name = "Sigrun"
class = "shieldmaiden"
soulrank = 3
crowns = 15
profile = { hp = 8, armour = 1, defence = 2 }
named.rune-axe = { kind = "weapon" }
named.shield-bash = { activity = "combat", cooldown = 2 }
"""
NAMES = ("Another", "Help", "Everyone", "Quit")  # They are command words after the first release.


def how_it_stands(game):
    now = game.now
    return {
        "sheets": {id: str(sheet) for id, sheet in now.sheets.items()},
        "question": now.question and [now.question.figure, now.question.purpose],
        "verbs": sorted({f"{action.actor} {action.verb}" for action in game.actions()}),
    }


def after_a_quest(path, pack, seed):
    """Bots have played one quest, and people go on from there."""
    game, rng = Game.create(path, pack, seed=seed), random.Random(seed)
    settle(game, rng)
    game.script(["gm seat all bot", "continue", "gm seat all person"])
    game.do(f"gm quest {next(iter(game.rulebook.samples('quest')))}")
    return game, rng


def of_their_own(path, pack, seed):
    """A table with its own names and content, real dice from the start, and some rules off."""
    rng, names = random.Random(seed), iter(NAMES)
    sample = next(iter(Game.create(rules=pack).rulebook.samples("party").values()))()
    unnamed = re.sub(r"(?m)^name = .*\n", "", sample)
    party, content = path.with_name("party.toml"), path.with_name("content.toml")
    party.write_text(re.sub(r"(?m)^(?=class =)", lambda _: f'name = "{next(names)}"\n', unnamed))
    content.write_text(CONTENT)
    game = Game.create(path, pack, seed=seed, party=party, content=[content], dice="table")
    settle(game, rng)
    for rule in rng.sample([id for id, rule in game.rulebook.rules.items() if rule.switch], 3):
        game.do(f"gm rule off {rule}")
        settle(game, rng)
    return game, rng


def by_name_alone(path, pack, seed):
    """Sword & Sorcery with a hero, cards and enemies of which the pack has no data."""
    (party := path.with_name("party.toml")).write_text(NAMED_PARTY)
    game = Game.create(path, pack, seed=seed, party=party, quest="printed", positions="table")
    game.do("gm place ice-troll hp 9 defence 1")
    game.do("gm place sleet-harpy hp 7 tags named")
    return game, random.Random(seed)


def record(path, pack, mode, seed):
    start = {"campaign": after_a_quest, "own": of_their_own, "named": by_name_alone}.get(mode)
    game, rng = start(path, pack, seed) if start else new_game(path, pack, seed, mode)
    stops = {game.last: how_it_stands(game)}
    for n in range(COMMANDS):
        if game.now.over:
            break
        if n == COMMANDS // 2:
            settle(game, rng)
            game.script(["gm dice all table", "gm cards all table"])
        if mode == "own" and n % 10 == 0 and not game.now.question:
            with suppress(Refused):
                game.do("gm effect another dazzled")
        line = random_line(game, rng)
        if mode != "own" or not _with_dice_typed_ahead(game, line):
            game.do(line)
        if rng.random() < 0.06:
            game.undo()
        elif rng.random() < 0.06:
            _amend_to_itself(game)
        stops[game.last] = how_it_stands(game)
    game.close()
    return stops


def _with_dice_typed_ahead(game, line):
    with suppress(Refused):
        return game.do(f"{line} dice 3")
    return None


def _amend_to_itself(game):
    command = [item.entry for item in game.log(tail=30) if item.entry.kind == "command"][-1]
    with suppress(Refused):
        game.accept(game.amend(command.number, replace=command.line))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for pack, mode, seed in (name.split(".") for name in sys.argv[2:]):
        with TemporaryDirectory() as scratch:
            stops = record(path := Path(scratch, "game"), pack, mode, int(seed))
            files = {"questlog": path.read_bytes(), "json": json.dumps(stops).encode()}
        for ending, data in files.items():
            name = f"{pack}.{mode}.{seed}.{ending}.gz"
            (folder / name).write_bytes(gzip.compress(data, mtime=0))
