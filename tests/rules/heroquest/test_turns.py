from types import SimpleNamespace

import pytest

from questlog import rules
from questlog.authoring import Pack, PackData, Scene
from questlog.engine.rulebook.chapter import RuleRow

ROUND = "barbarian end; dwarf end; elf end; wizard end"


def test_heroes_play_in_order_and_then_the_monsters(printed):
    scene = printed("gm place orc e4")
    assert scene.refused("dwarf end").code == "phase"
    assert scene.refused("orc-1 move e3").code == "phase"
    assert scene.play(ROUND).game.now.phase == "monsters"
    scene.play("orc-1 end")
    assert (scene.game.now.phase, scene["quest"]["round"]) == ("heroes", 2)


def test_an_action_cannot_split_a_move(printed):
    scene = printed("gm place orc e3; barbarian move e2 dice 6 6; barbarian attack orc-1 0 skulls")
    assert scene.refused("barbarian move d2").rule == "hq.turn.structure"


def test_the_move_may_follow_the_action_but_no_second_action(printed):
    scene = printed("gm move barbarian e2; gm place orc e3; barbarian attack orc-1 0 skulls")
    assert scene.refused("barbarian attack orc-1").rule == "hq.turn.structure"
    assert scene.refused("barbarian search traps").rule == "hq.turn.structure"
    assert scene.play("barbarian move d2 dice 1 1")["barbarian"].place == "d2"


def test_the_next_hero_takes_over_from_one_who_has_begun(printed):
    scene = printed("barbarian move e2 dice 6 6; dwarf move d2 dice 1 1")
    assert scene.refused("barbarian move e3").code == "phase"


def test_monsters_act_one_at_a_time(printed):
    scene = printed(f"gm place orc e2 e4; {ROUND}; orc-1 move d2; orc-2 move d4")
    assert scene.refused("orc-1 attack dwarf").code == "phase"


def test_monsters_neither_search_nor_open(printed):
    scene = printed(f"gm place orc e3; gm place door e3 f3; {ROUND}")
    assert scene.refused("orc-1 search treasure").rule == "hq.turn.actions"
    assert scene.refused("orc-1 open").rule == "hq.door.open"


@pytest.mark.parametrize("line", ["move e4 dice 1 1", "search traps found nothing", "end"])
def test_gm_turn_gives_a_fresh_turn(printed, line):
    scene = printed(f"barbarian {line}; gm turn barbarian; barbarian roll 3 4")
    assert scene["barbarian"]["movement"] == 7


def test_the_turn_comes_back_after_gm_turn(printed):
    scene = printed("gm turn wizard; wizard end; barbarian end; dwarf end; elf end")
    assert scene["quest"]["round"] == 2


def test_gm_allow_lets_one_refused_action_through(printed):
    scene = printed("gm place orc e4")
    assert scene.refused("barbarian attack orc-1").rule == "hq.combat.reach"
    scene.play('gm allow barbarian attack orc-1 1 skull 0 blocks "a thrown stool"')
    assert not scene["orc-1"].in_play


def test_gm_allow_stretches_a_move(printed):
    scene = printed("barbarian roll 1 1; gm allow barbarian move e4")
    assert (scene["barbarian"].place, scene["barbarian"]["movement"]) == ("e4", 0)


@pytest.fixture
def stranger(monkeypatch):
    """A house rule whose one verb is the action, and does nothing."""
    data = PackData("idler", "Idler", "1", base=("heroquest",), rules={"idle": RuleRow("Idle.")})
    pack = Pack(data)
    pack.verb("idle", "idle", step="act")(lambda table, figure: None)
    point = SimpleNamespace(load=lambda: pack)
    monkeypatch.setattr(rules, "_installed", lambda: {"idler": point})
    yield pack.name
    rules.find_pack.cache_clear()


@pytest.mark.parametrize("positions", ["engine", "table"])
def test_an_empty_action_cannot_be_given_twice(stranger, positions):
    scene = Scene(stranger, positions=positions).play("barbarian idle")
    assert scene.refused("barbarian idle").code == "phase"
    assert scene.refused("barbarian search traps").code == "phase"


def test_a_roll_is_not_yet_a_move(printed):
    scene = printed("gm move barbarian e2; gm place orc e3; barbarian roll 1 1")
    scene.play("barbarian attack orc-1 0 skulls; barbarian move d2")
    assert (scene["barbarian"].place, scene["barbarian"]["movement"]) == ("d2", 1)


def test_next_passes_over_the_heroes_who_are_left(printed):
    assert printed("gm place orc e4; barbarian end; next").game.now.phase == "monsters"


def test_a_sleeper_who_misses_the_turn_does_not_roll_to_wake(printed):
    scene = printed("gm effect dwarf asleep; gm effect dwarf storm-bound; barbarian end")
    assert (scene.question, scene["dwarf"].effects) == (None, {"asleep"})
