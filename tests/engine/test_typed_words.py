"""Every word of a line is used or refused, with the rights of whoever typed it."""

import pytest
from playing import new_game, random_line, refusal
from staging import brawl, events, run

from questlog import Game, Refused
from questlog.cli.table import LOOKING
from questlog.events.vocabulary import CardDrawn, DiceRolled
from questlog.rules import pack_names
from questlog.scene import Scene
from questlog.session import RECORD_USAGE


def searching(**settings):
    return Scene(quest="printed", **settings).play("found b2; gm set barbarian gold 30")


@pytest.mark.parametrize(
    "typed",
    [
        "1 banana",
        "banana",
        "1 skull 1 block 1 banana",
        "0 skulls 1 banana",
        "2 skulls 2 skulls",
        "2 skulls 1 block 1 block",
        "0 skulls 0 blocks 0 blocks",
        "0 skulls 0 hits",
        "about 2 skulls 1 block",
        "2 skulls or 1 block",
        "2 skulls 1 block and",
        "2 skulls 1 block choose",
        "dice dice 2 1",
    ],
)
@pytest.mark.parametrize("seat", ["gm", "barbarian"])
def test_a_word_that_no_roll_can_use_is_refused(typed, seat):
    game = brawl(dice="table")
    last = game.last
    refusal(game, f"attack orc-1 {typed}", seat)
    game.do("attack orc-1", seat)
    refusal(game, typed, seat)
    assert game.last == last + 1


@pytest.mark.parametrize("typed", ["3 dice", "+1 die", "1 skull 3 dice", "-1 die 1 skull 1 block"])
def test_a_player_cannot_have_other_dice(typed):
    game = brawl(dice="table")
    assert refusal(game, f"attack orc-1 {typed}", "barbarian").code == "seat"
    game.do("attack orc-1", "barbarian")
    assert refusal(game, typed, "barbarian").code == "seat"


def test_a_number_of_dice_is_not_taken_for_what_they_show():
    scene = Scene(positions="table").play("attack orc-1 3 dice 1 skull 1 block")
    assert ([roll.result for roll in scene.rolls()], scene["orc-1"]["body"]) == ([1, 1], 1)


@pytest.mark.parametrize("line", ["open banana", "roll 7 1 block"])
def test_stray_words_are_refused_with_no_positions_too(line):
    assert Scene(positions="table").refused(line).code in ("malformed", "unasked")


@pytest.mark.parametrize("line", ["search treasure card gold-100", "search treasure dice 6"])
def test_a_seat_with_engine_luck_cannot_type_it_ahead(line):
    assert searching(dice="engine").refused(line, "barbarian").code == "seat"


def test_a_value_typed_ahead_is_judged_by_its_typist_when_it_is_used():
    scene = searching().play("search treasure card gold-100", "barbarian")
    scene.game.undo()
    scene.play("gm dice monsters engine; gm wandering orc; gm move barbarian e4")
    scene.play("search treasure dice s s s", "barbarian")
    result = scene.game.do("found wandering monster")
    assert events(result, DiceRolled)[0].key
    assert scene.game.verify().ok


def test_what_the_gm_types_ahead_outlasts_a_question():
    scene = searching(dice="engine").play("search treasure card gold-100; card")
    assert scene["barbarian"]["gold"] == 130


def test_an_impossible_value_typed_ahead_is_asked_for_again():
    scene = searching().play("search treasure card gold-7", "barbarian").play("card")
    assert scene.question.verb == "card"
    assert not any(isinstance(event, CardDrawn) for event in scene.events)
    assert scene.play("gold-20", "barbarian")["barbarian"]["gold"] == 50


def test_a_value_that_was_never_needed_is_reported():
    scene = searching().play("search treasure card gold-100; nothing")
    assert "Typed ahead, and not used: card gold-100." in "\n".join(scene.story)
    assert scene["barbarian"]["gold"] == 30


@pytest.mark.parametrize(
    ("answer", "gold", "body"),
    [
        ("lose 20 gold", 10, 8),
        ("-20 gold", 10, 8),
        ("lose 50 gold", 0, 8),
        ("3 gems worth 50 gold each", 180, 8),
        ("two rubies worth 70 gold in all", 100, 8),
        ("a gem worth 35 gold coins", 65, 8),
        ("no gold", 30, 8),
        ("lose 2 body points and 5 gold", None, None),
        ("5 gold and lose 2 body points", 35, 6),
        ("3 gems worth 50 gold", None, None),
        ("gems worth 50 gold each", None, None),
        ("gain 2 body", None, None),
        ("twenty gold", None, None),
        ("1.5 gold", None, None),
        ("50 gold 2 body", None, None),
        ("not 50 gold", None, None),
        ("nothing and 50 gold", None, None),
        ("2 rubies", None, None),
        ("and", None, None),
    ],
)
def test_the_answer_to_a_search_is_read_rightly_or_refused(answer, gold, body):
    scene = searching().play("search treasure")
    if gold is None:
        assert "lose 20 gold" in scene.refused(answer).allowed
    else:
        hero = scene.play(answer)["barbarian"]
        assert (hero["gold"], hero["body"], hero.items(), scene.question) == (gold, body, [], None)


@pytest.mark.parametrize("answer", ["50 gold", "pit", "no pit at d4", "nothing and a pit at d4"])
def test_an_answer_that_places_no_trap_is_refused(answer):
    assert "pit at d4" in searching().play("search traps").refused(answer).allowed


@pytest.mark.parametrize("name", [*RECORD_USAGE, *LOOKING, "exit", "not", "attack", "with"])
def test_no_figure_is_named_after_a_word_of_the_notation(name):
    with pytest.raises(Refused, match="mistaken for part of a command"):
        Scene(party=f'[[hero]]\nname = "{name.title()}"\nclass = "elf"')
    assert searching().play(f"gm place orc e4 named {name}")[f"{name}-1"].place == "e4"


def test_a_course_goes_by_way_of_its_via():
    ends = []
    for course in ("{x},{far} via {side},{near}", "via {side},{near} to {x},{far}"):
        game = Game.create(None, "outdoors", seed=1)
        while not (moves := [a for a in game.actions() if a.verb == "move"]):
            game.do(game.actions()[0])
        x, y = map(float, game.now.state.places[moves[0].actor].split(","))
        words = course.format(x=f"{x:g}", far=f"{y - 2:g}", side=f"{x:g}", near=f"{y - 1:g}")
        place = game.do(f"{moves[0].actor} move {words}").now.state.places[moves[0].actor]
        ends.append(tuple(map(float, place.split(","))))
    assert ends == [(x, y - 2)] * 2


@pytest.mark.parametrize(
    ("pack", "name"),
    [("heroquest", "2nd"), ("mage", "North"), ("mage", "Battle"), ("outdoors", "Contact")],
)
def test_no_hero_is_named_after_a_word_of_its_pack(pack, name):
    with pytest.raises(Refused, match="mistaken for part of a command"):
        Scene(pack, party=f'[[hero]]\nname = "{name}"\nclass = "elf"')


def test_a_monster_whose_name_starts_with_a_digit_is_commanded_by_its_kind():
    assert searching().play("gm place orc e4 named 3rd")["orc-1"].place == "e4"


@pytest.mark.parametrize("mode", ["table-dice", "no-positions"])
@pytest.mark.parametrize("pack", pack_names())
def test_no_listed_command_swallows_stray_words(pack, mode):
    game, rng = new_game(None, pack, 1, mode)
    for _ in range(15):
        if game.now.over:
            break
        line = random_line(game, rng)
        if not game.now.question:
            for stray in ("banana", "1 banana", '"banana"'):
                assert "would be refused" in str(game.why_not(f"{line} {stray}"))
        game.do(line)


@pytest.mark.parametrize("positions", ["engine", "table"])
@pytest.mark.parametrize("where", ["banana", "9", "9,9 12,12"])
def test_a_command_that_takes_one_point_refuses_anything_else(positions, where):
    game = Game.create(None, "mage", seed=1, positions=positions)
    kind = next(f.kind for f in game.now.state.figures.values() if "unit" in f.tags)
    assert "one point" in refusal(game, f"gm enlist reserve {kind} foe {where}").reason


def test_the_reason_for_cancelling_is_kept():
    game = brawl(dice="table")
    game.do("attack orc-1")
    result = game.do('gm cancel "wrong orc"')
    assert result.entries[0].line == 'note "Cancelled: wrong orc"'
    assert result.now.question is None
    assert game.verify().ok


@pytest.mark.parametrize("line", ["show elf", "log banana", "log 3 4", "help me", "quit now"])
def test_the_interactive_table_refuses_words_that_it_has_no_use_for(tmp_path, line):
    Game.create(path := tmp_path / "g.questlog", seed=1).close()
    reply = run("play", path, input=line).output.partition("`quit` leaves.")[2]
    assert f"{line.partition(' ')[2]!r}" in reply
