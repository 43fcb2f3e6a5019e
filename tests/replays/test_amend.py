import pytest
from playing import refusal
from staging import brawl, events, run

from questlog import Game, Refused
from questlog.events.vocabulary import DiceRolled

ROUND = [
    "barbarian attack orc-1",
    "dwarf attack goblin-1",
    "end",
    "end",
    "end",
    "orc-1 attack barbarian",
    "end",
]


def first(game, line):
    return next(x.entry.number for x in game.log() if x.entry.line.startswith(line))


def body(game, figure):
    return game.now.state.counters[figure]["body"]


def test_an_inserted_command_gives_the_game_that_should_have_been_played():
    game, right = brawl(), brawl()
    game.script(["gm set barbarian body 50", *ROUND * 4])
    right.script(["gm set barbarian body 50", "gm give barbarian helmet", *ROUND * 4])
    target = first(game, "barbarian attack")
    assert game.last - target > 50
    preview = game.amend(target, insert="gm give barbarian helmet")
    assert preview.new_rolls
    assert all("3 combat dice for defence" in roll for roll in preview.new_rolls)
    game.accept(preview)
    assert game.now.digest == right.now.digest
    for each in (game, right):
        each.script(ROUND)
    assert (game.now.digest, game.verify().ok) == (right.now.digest, True)


def test_later_rolls_keep_their_keys_and_new_rolls_take_unused_ones():
    game = brawl()
    game.script(ROUND * 2)
    before = [e for x in game.log() for e in x.entry.events if isinstance(e, DiceRolled)]
    attacks = [roll for roll in before if (roll.figure, roll.purpose) == ("barbarian", "attack")]
    removed = game.accept(game.amend(first(game, "barbarian attack"), replace="barbarian end"))
    assert [r for r in events(removed, DiceRolled) if r in attacks] == attacks[1:]
    added = game.accept(game.amend(first(game, "barbarian end"), replace="barbarian attack orc-1"))
    keys = [
        r.key for r in events(added, DiceRolled) if (r.figure, r.purpose) == ("barbarian", "attack")
    ]
    assert keys == ["1.0.3", "1.0.2"]
    assert game.verify().ok


def test_a_real_die_that_was_never_rolled_is_asked_for():
    game = brawl(dice="table")
    game.script(["end"] * 4 + ["orc-1 attack barbarian 3 skulls 1 block", "gm add elf gold 5"])
    target, last = first(game, "orc-1 attack"), game.last
    preview = game.amend(target, insert="gm give barbarian helmet")
    assert preview.needed == [f"For entry {target}: Barbarian rolls 3 combat dice for defence."]
    with pytest.raises(Refused, match="needs more"):
        game.accept(preview)
    with pytest.raises(Refused, match="cannot score 4"):
        game.amend(target, insert="gm give barbarian helmet", answers=["4 blocks"])
    assert game.last == last
    preview = game.amend(target, insert="gm give barbarian helmet", answers=["2 blocks"])
    assert preview.table == ["Barbarian: body 7 (was 6); write in helmet."]
    game.accept(preview)
    assert (body(game, "barbarian"), game.verify().ok) == (7, True)


def test_a_mistyped_answer_is_replaced():
    game = brawl(dice="table")
    game.script(["barbarian attack orc-1", "1 skull", "0 blocks", "end", "gm add elf gold 5"])
    game.accept(game.amend(first(game, "dice 1 skull"), replace="3 skulls"))
    assert (body(game, "orc-1"), game.now.state.counters["elf"]["gold"]) == (17, 5)
    assert game.verify().ok


def test_no_later_command_is_dropped_unless_the_gm_says_so():
    game = brawl()
    game.script(["gm give elf helmet", "gm take elf helmet", "gm add elf gold 5"])
    give, take, last = first(game, "gm give"), first(game, "gm take"), game.last
    preview = game.amend(give, remove=True)
    assert [(c.entry, c.dropped) for c in preview.illegal] == [(take, False)]
    with pytest.raises(Refused, match=f"Entries {take} would be illegal"):
        game.accept(preview)
    assert game.last == last
    game.accept(game.amend(give, remove=True, drop=[take]))
    assert game.now.state.counters["elf"]["gold"] == 5
    assert [x.entry.number for x in game.log(abandoned=True) if x.abandoned] == [give, take, last]


def test_an_amend_is_one_step_for_undo_and_redo_even_under_later_play():
    game = brawl()
    game.script(ROUND)
    original = game.now
    game.accept(game.amend(first(game, "dwarf attack"), insert="gm add elf gold 5"))
    amended = game.now.digest
    game.script(["end", "undo", "undo"])
    assert (game.now.entry, game.now.digest) == (original.entry, original.digest)
    game.redo()
    assert game.now.digest == amended != original.digest
    assert refusal(game, "undo", "elf").code == "seat"


def test_a_question_that_was_waiting_still_waits():
    game = brawl(dice="table")
    game.script(["gm add elf gold 5", "barbarian attack orc-1 2 skulls"])
    game.accept(game.amend(first(game, "gm add"), replace="gm add elf gold 6"))
    game.do("1 block")
    assert (body(game, "orc-1"), game.verify().ok) == (19, True)


def test_a_preview_goes_stale_and_only_the_current_line_is_amended():
    game = brawl()
    target = game.do("gm add elf gold 5").now.entry
    preview = game.amend(target, remove=True)
    game.undo()
    with pytest.raises(Refused, match="moved on"):
        game.accept(preview)
    with pytest.raises(Refused, match="not a command on the current line"):
        game.amend(target, remove=True)
    with pytest.raises(Refused, match="not a command that one can remove"):
        game.amend(2, remove=True)


def test_the_command_line_writes_nothing_until_told_to(tmp_path):
    with brawl(path := tmp_path / "game.questlog") as game:
        target = game.do("gm add elf gold 5").now.entry
    before = path.read_bytes()
    amend = ("amend", path, target, "--replace", "gm add elf gold 50")
    assert "Elf: gold 50 (was 5)." in run(*amend).output
    assert run(*amend, "--yes", "--as", "elf").exit_code == 1
    assert path.read_bytes() == before
    assert run(*amend, "--yes").exit_code == 0
    with Game.open(path) as game:
        assert game.now.state.counters["elf"]["gold"] == 50
