"""Whatever the GM types, in whatever phase, is played or refused."""

import random
from contextlib import suppress

import pytest
from playing import settle

from questlog import Game, Refused
from questlog.engine.decide import driver
from questlog.engine.notation import split
from questlog.events.parts import GM
from questlog.rules import pack_names

BETWEEN_QUESTS = ("gm won", "gm quest printed", "travel town", "continue")


def one_state_a_phase(pack, positions):
    """From a game of bots, and then from the time after it."""
    game = Game.create(None, pack, seed=1, positions=positions, bots=True)
    game.do("continue")
    moments = [game.at(entry) for entry in range(1, game.last + 1, 1 + game.last // 200)]
    for line in ("gm seat all person", *BETWEEN_QUESTS):
        with suppress(Refused):
            game.do(line)
        moments.append(game.now)
    return game._referee, {at.phase: at.state for at in moments if not at.question}.values()


def some_value(table, figure, param, rng):
    fallback = {"number": ["1"], "place": list(table.state.places.values()), "text": ['"Own"']}
    samples = list(param.samples(table, figure))
    if param.kind == "stat":
        samples = [f"{stat}=2" for stat in samples]
    return rng.choice(samples or fallback.get(param.kind) or ["1"])


def some_lines(table, rng):
    """Each verb once, with arguments that it offers itself."""
    for by, verbs in table.book.verbs.items():
        for verb in (each.at(table) for each in verbs.values()):
            if by == "figure" and not table.figures():
                continue
            figure = rng.choice(table.figures()) if by == "figure" else None
            words = [GM] if by == GM else [GM, "allow", figure.id if figure else ""]
            words.append(verb.name)
            with suppress(Refused):
                for param in verb.params:
                    if param.required or rng.random() < 0.3:
                        words += [param.keyword, some_value(table, figure, param, rng)]
                yield " ".join(words)


@pytest.mark.parametrize("positions", ["engine", "table"])
@pytest.mark.parametrize("pack", pack_names())
def test_every_verb_is_played_or_refused_in_every_phase(pack, positions):
    referee, states = one_state_a_phase(pack, positions)
    rng, played = random.Random(pack), 0
    for state in states:
        for line in some_lines(referee.table(state), rng):
            with suppress(Refused):
                made = driver.command(referee, state, state.entry + 1, GM, split(line))
                list(driver.follow(referee, made[-1].state, bots=False))
                played += 1
    assert played > 20


@pytest.mark.parametrize("setting", ["dice all engine", "dice gm engine", "seat all bot"])
@pytest.mark.parametrize("pack", pack_names())
def test_a_setting_is_taken_at_the_first_question(pack, setting):
    game = Game.create(None, pack, seed=1, dice="table", positions="table")
    game.do(f"gm {setting}")
    if setting == "dice all engine":
        assert {seat.dice for seat in game.now.state.seats.values()} == {"engine"}
        assert not game.now.question or game.now.question.verb != "dice"
    assert game.verify().findings == []


def test_the_rolls_made_before_a_setting_stand():
    game = Game.create(None, "warhammer-quest", seed=1, dice="table", positions="table")
    game.script(["dice 6", "gm dice all engine"])
    assert game.now.state.counters["barbarian"]["wounds"] == 9 + 6
    assert game.verify().findings == []


def test_the_gm_may_allow_a_purchase_in_a_dungeon():
    game = Game.create(None, "warhammer-quest", seed=1, positions="table")
    settle(game, random.Random(1))
    game.script(["gm set barbarian gold 100", "gm allow barbarian buy sword"])
    assert game.now.state.items["barbarian"][-1].name == "sword"
