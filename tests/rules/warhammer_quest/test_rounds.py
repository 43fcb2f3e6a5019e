"""The order of play, and what the record says of it."""

import pytest
from delving import delve

from questlog import Refused
from questlog.authoring import Pack, PackData, events
from questlog.rules import find_pack

TWO = ("al dwarf", "bo dwarf")


def recorded(scene, kind):
    return [e for item in scene.game.log() for e in item.entry.events if isinstance(e, kind)]


@pytest.mark.parametrize("positions", ["engine", "table"])
def test_an_empty_action_cannot_be_given_twice(positions):
    pack = Pack(PackData("idler", "Idler", "1", base=("warhammer-quest",)))
    pack.verb("idle", "core.house-rules", step="act")(lambda table, figure: None)
    s = delve(
        *TWO,
        rules="idler",
        library=lambda name: pack if name == "idler" else find_pack(name),
        positions=positions,
    )
    assert s.play("al idle").refused("al idle").code == "phase"
    assert "al idle" in s.next_round().actions


def test_with_no_positions_warriors_go_in_any_order():
    s = delve(*TWO, "cy dwarf", positions="table").play("cy attack orc-1 dice 1; al move; no")
    assert s.play("bo attack orc-1 dice 1").game.now.phase == "monsters"


def test_a_warrior_who_is_held_still_has_his_whole_turn():
    s = delve(*TWO).play("gm place orc n40; al move k40 dice 1")
    assert s.game.now.state.phases["turn"]["al"] == "ready"
    assert s.hit("al attack orc-1 dice 6")


def test_gear_is_not_changed_between_attacks():
    s = delve('al dwarf | profile = { attacks = 2 } | stowed = ["axe"]', "bo dwarf")
    s.play("gm place orc n40; al attack orc-1 dice 1")
    for line in ("al ready axe", "al equip axe", "al stow sword"):
        assert "between attacks" in s.refused(line).reason
    assert s.play("al end; al ready axe")["al"].items("stowed") == ["sword"]


def test_nobody_is_given_a_turn_in_the_exploration_phase():
    assert delve().put(al="q40").play("next").refused("gm turn al").rule == "whq.turn"


def test_a_death_is_credited_to_whoever_felled_the_warrior_even_once_he_is_slain():
    s = delve(*TWO).play("gm place orc n40; gm set al wounds 1; gm place orc q44; next")
    s.play("orc-1 attack al dice 4 6").slay("orc").to_power()
    assert [(e.figure, e.by) for e in recorded(s, events.Killed)][-1] == ("al", "orc-1")


def test_a_kill_names_its_weapon_and_pays_its_gold():
    s = delve().play("gm place orc n40; al attack orc-1 dice 3 6")
    (wound,), (death,) = recorded(s, events.Wounded), recorded(s, events.Killed)
    assert (wound.by, wound.cause, wound.amount, death.by) == ("al", "sword", 3, "al")
    assert [(e.owner, e.by) for e in recorded(s, events.MoneyFound)] == [("al", 55)]


def test_a_trap_and_a_doorway_are_on_the_record():
    s = delve().put(al="q40").play("gm event dart-trap dice 1 2; next; al explore card passageway")
    assert [(e.figure, e.trap) for e in recorded(s, events.TrapSprung)] == [("al", "dart")]
    assert [e.cause for e in recorded(s, events.Wounded)] == ["dart-trap"]
    assert [(e.figure, e.feature) for e in recorded(s, events.Opened)] == [("al", "door-1")]


@pytest.mark.parametrize(
    ("old", "new"),
    [("own-turn", "turn-end"), ("next-turn-end", "next-round-end"), ("adventure", "quest-end")],
)
def test_a_former_duration_is_refused_with_its_new_name(old, new):
    with pytest.raises(Refused, match=f'Write "{new}"'):
        delve(content=f'[traits.jinxed]\nuntil = "{old}"')
