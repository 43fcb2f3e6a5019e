import os

import pytest
from playing import refusal
from staging import brawl, events, python

from questlog import Game
from questlog.events.vocabulary import DiceRolled


def faces(result):
    return [(roll.figure, roll.purpose, roll.faces) for roll in events(result, DiceRolled)]


def test_an_undone_attack_rolls_the_same_dice_even_with_another_action_between():
    game = brawl()
    start = game.now.entry
    first = faces(game.do("barbarian attack orc-1"))
    game.undo(to=start)
    game.script(["gm turn dwarf", "dwarf attack goblin-1", "gm turn barbarian"])
    assert faces(game.do("barbarian attack orc-1")) == first


def test_a_larger_pool_keeps_its_first_faces():
    game = brawl()
    three = faces(game.do("barbarian attack orc-1"))[0][2]
    game.undo()
    game.do("gm effect barbarian strong")
    five = faces(game.do("barbarian attack orc-1"))[0][2]
    assert (len(five), five[:3]) == (5, three)


def test_fresh_luck_is_a_recorded_choice_that_changes_the_dice():
    game = brawl()
    seen = set()
    for _ in range(8):
        start = game.now.entry
        game.do('gm fresh-luck "the cat moved the dice"')
        seen.add(str(faces(game.do("barbarian attack orc-1"))))
        game.undo(to=start)
    assert len(seen) > 4


def test_fresh_luck_is_fresh_also_while_a_question_waits():
    game = brawl(dice="table")
    game.script(["gm fresh-luck", "barbarian attack orc-1"])
    for _ in range(2):
        entry = game.do("gm fresh-luck").entries[0]
        assert game.now.state.luck == entry.number


def test_undo_takes_the_automatic_entries_and_the_bots_with_it():
    game = brawl()
    game.script(["gm seat monsters bot", "end", "end", "end"])
    before = game.now
    assert {entry.kind for entry in game.do("wizard end").entries} == {"command", "auto", "bot"}
    game.undo()
    assert (game.now.entry, game.now.digest) == (before.entry, before.digest)


def test_bots_wait_for_continue_after_an_undo():
    game = brawl()
    game.script(["gm seat monsters bot", "end", "end", "end"])
    first_bot = next(entry for entry in game.do("end").entries if entry.kind == "bot")
    game.undo(to=first_bot.parent)
    assert [action.line for action in game.actions()] == ["continue"]
    assert game.do("continue").entries[1].line == first_bot.line


def test_redo_walks_back_up_several_undos_and_play_ends_it():
    game = brawl()
    digests = [game.now.digest]
    for _ in range(3):
        game.do("end")
        digests.append(game.now.digest)
    for _ in range(3):
        game.undo()
    game.note("a note does not get in the way")
    for digest in digests[1:]:
        game.redo()
        assert game.now.digest == digest
    assert refusal(game, "redo").code == "nothing-to-redo"
    game.undo()
    game.do("end")
    assert refusal(game, "redo").code == "nothing-to-redo"


def test_a_line_that_ends_the_turn_before_it_is_undone_as_one():
    game = brawl()
    game.do("barbarian attack orc-1")
    before = game.now.digest
    lines = [entry.line for entry in game.do("dwarf attack goblin-1").entries]
    assert (lines[0], lines[-1]) == ("barbarian end", "dwarf attack goblin-1")
    game.undo()
    assert game.now.digest == before


def test_undo_lists_what_to_put_back():
    game = brawl(dice="table")
    game.script(["gm set orc-1 body 1", "gm add barbarian gold 5"])
    start = game.now.entry
    game.script(["attack orc-1 2 skulls 0 blocks", "move e3 dice 7", "gm give elf helmet"])
    assert game.undo(to=start).put_back == [
        "Put Barbarian on d2 (was on e3).",
        "Put Orc-1 on e2.",
        "Barbarian: movement 0 (was 5).",
        "Elf: cross off helmet.",
        "Orc-1: body 1 (was 0).",
    ]


class TestAPlayer:
    def test_may_take_back_a_move_of_their_own(self):
        game = brawl()
        game.do("barbarian roll", "barbarian")
        before = game.now.digest
        game.do("barbarian move d3", "barbarian")
        game.undo(seat="barbarian")
        assert game.now.digest == before
        assert refusal(game, "redo", "elf").code == "seat"
        game.redo("barbarian")

    def test_cannot_undo_the_action_of_another(self):
        game = brawl()
        game.do("barbarian end", "barbarian")
        assert refusal(game, "undo", "dwarf").code == "seat"
        assert refusal(game, "undo to 3", "barbarian").code in ("seat", "revealed")

    def test_cannot_undo_a_roll(self):
        game = brawl()
        game.do("barbarian attack orc-1", "barbarian")
        assert refusal(game, "undo", "barbarian").code == "revealed"

    def test_cannot_undo_a_reveal(self):
        game = brawl()
        game.do("gm place door d4 d5")
        game.script(["barbarian end", "dwarf open"], "gm")
        game.undo()
        game.do("dwarf open", "dwarf")
        assert refusal(game, "undo", "dwarf").code == "revealed"

    def test_cannot_jump_to_an_abandoned_line(self):
        game = brawl()
        other = game.do("barbarian end").now.entry
        game.undo()
        game.do("barbarian consent all", "barbarian")
        assert refusal(game, f"undo to {other}", "barbarian").code == "seat"

    def test_acts_only_for_their_own_figure(self):
        game = brawl()
        assert refusal(game, "barbarian end", "elf").rule == "core.seats"
        assert refusal(game, "gm set elf body 9", "elf").rule == "core.seats"
        assert refusal(game, "barbarian attack orc-1 3 skulls", "barbarian").rule == "core.entered"


class TestAPrompt:
    @pytest.fixture
    def path(self, tmp_path):
        with brawl(tmp_path / "game.questlog", dice="table") as game:
            game.script(["barbarian attack orc-1", "dice skull skull white"])
        return tmp_path / "game.questlog"

    def test_survives_a_restart(self, path):
        with Game.open(path) as game:
            assert game.now.question.text == "Orc-1 rolls 2 combat dice for defence."
            assert [a.line for a in game.actions()] == [
                f"dice {n}" for n in ("0 blocks", "1 block", "2 blocks")
            ]
            game.do("black skull")
            assert game.now.sheets["orc-1"].counters["body"] == "19/20"

    def test_takes_nothing_but_its_answer(self, path):
        with Game.open(path) as game:
            for line in ("dwarf end", "gm set elf body 1", "continue"):
                assert refusal(game, line).rule == "core.prompt"
            assert refusal(game, "1 block", "barbarian").code == "prompt"
            assert refusal(game, "dice black pink").code == "impossible-dice"
            assert refusal(game, "3 blocks").code == "impossible-dice"
            assert refusal(game, "dice black black black").code == "unasked"

    def test_is_undone_one_answer_at_a_time_or_cancelled(self, path):
        with Game.open(path) as game:
            game.undo()
            assert game.now.question.purpose == "attack"
            game.redo()
            game.do("gm cancel")
            assert game.now.digest == brawl(dice="table").now.digest


def test_the_same_seed_and_lines_give_the_same_digest_in_any_process():
    code = """
from questlog import Game
game = Game.create(None, "taint", seed="same", bots=True)
game.script(["gm taint elf 3", "continue"])
print(game.last, game.at(game.last // 2).digest, game.now.digest)
"""
    printed = {python(code, env={**os.environ, "PYTHONHASHSEED": seed}) for seed in ("1", "2")}
    assert len(printed) == 1


def test_a_state_once_handed_out_never_changes():
    game = brawl()
    before = game.now
    digest = before.digest
    game.script(["attack orc-1", "end", "gm give elf helmet", "undo", "undo"])
    assert before.digest == digest
