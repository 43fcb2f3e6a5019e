"""What the machines allow, and what the log tells of it."""

from functools import partial

import pytest
from souls import stage

from questlog.authoring import Pack, PackData, events
from questlog.rules import find_pack

quest = partial(stage, "sword-sorcery")
SCRIPTED = {"enemy-turns": "scripted"}


def with_prayer(heroes="warden; mender", lines="", **settings):
    """A stranger's pack, whose one verb does nothing but be the Action."""
    pack = Pack(PackData("prayer", "Prayer", "1", base=("northwind",)))
    pack.verb("pray", "core.house-rules", step="act")(lambda table, hero: None)

    def library(name):
        return pack if name == "prayer" else find_pack(name)

    return stage("prayer", heroes, lines, library=library, **settings)


def told(scene, kind):
    return [event for event in scene.events if type(event) is kind]


@pytest.mark.parametrize("positions", ["engine", "table"])
def test_an_empty_verb_is_the_action(positions):
    s = with_prayer(positions=positions).play("warden pray")
    for line in ("warden pray", "warden focus"):
        assert s.refused(line).rule == "ss.activity.budget"
    assert "warden pray" in s.next_round().actions


def test_what_forbids_actions_forbids_an_empty_verb():
    s = with_prayer(lines="gm inflict warden exhaust")
    assert s.refused("warden pray").rule == "northwind.incapacitated.exhausted"


def test_a_second_action_is_allowed_and_a_third_is_not():
    s = with_prayer("warden profile = {action = 2}").play("warden pray; warden pray")
    assert s.refused("warden pray").rule == "ss.activity.budget"


def test_a_hero_who_dies_in_their_turn_is_followed_by_an_enemy():
    lines = "gm place cave-gnawer a1; gm wound kindler 5"
    s = quest("kindler; mender", lines, options=SCRIPTED).play("kindler move b1 0 shields")
    assert "Cave gnawer 1 attacks Mender." in s.story


def test_an_enemy_that_dies_in_its_turn_is_followed_by_a_hero():
    lines = "gm move mender b1; gm place ogre b1 hp 1 tags master; gm place cave-gnawer e1"
    s = quest("warden; mender", lines, options=SCRIPTED).play("warden provoke ogre-1; end")
    assert (s["ogre-1"].in_play, s["cave-gnawer-1"].place) == (False, "e1")


def test_a_stun_outlasts_being_given_another_turn():
    s = quest(
        "warden; mender", "cave-gnawer-1 end; gm inflict cave-gnawer-1 stun", positions="table"
    )
    assert s.refused("cave-gnawer-1 attack warden").rule == "ss.condition.stun"


def test_a_body_condition_that_a_turn_would_end_is_carried_on_a_journey():
    s = stage("northwind", "warden; mender", "gm inflict warden slow", positions="table")
    assert s.play("gm won; gm quest printed; warden end; depart")["warden"].effects == {"slow"}
    assert s.play("warden end")["warden"].effects == set()


def test_one_action_reorganises_and_a_weapon_taken_up_goes_to_the_off_hand():
    s = quest("warden cards = ['maul', 'longblade']", "gm place dummy a1 hp 9")
    s.play("warden stow maul; equip maul")
    assert s.refused("warden focus").rule == "ss.activity.budget"
    s.play("warden attack dummy-1 0 hits 0 bolts")
    assert told(s, events.Attacked)[0].weapon == "longblade"


def test_things_are_handed_only_to_heroes_and_for_an_action():
    s = quest("warden crowns = 5; mender", "gm place wolf a1 hp 4 tags companion")
    assert s.refused("warden give longblade wolf-1").rule == "ss.activity.actions"
    assert s.play("warden pay 2 mender")["mender"]["crowns"] == 2
    assert s.refused("warden give longblade mender").rule == "ss.activity.budget"


def test_a_fire_kills_in_the_name_of_whoever_lit_it():
    s = quest("kindler", "gm place cave-gnawer b1; kindler attack cave-gnawer-1 1 hit 1 bolt")
    (blow,) = told(s, events.Wounded)
    assert (blow.by, blow.cause, blow.amount) == ("kindler", "ash-staff", 2)
    (death,) = told(s.play("kindler end; cave-gnawer-1 end"), events.Killed)
    assert (death.figure, death.by, death.cause) == ("cave-gnawer-1", "kindler", "fire")


def test_an_enemy_taken_off_the_table_is_worth_no_soul_points():
    assert (
        quest(lines="gm place rime-wight b1; gm remove rime-wight-1")["party"]["soul-points"] == 0
    )


def test_a_card_with_a_price_is_sold_on_a_journey():
    s = quest("warden crowns = 9", content="cards.whetstone.price = 4", positions="table")
    assert s.refused("warden buy whetstone").code == "phase"
    assert s.play("gm won; gm quest printed; warden buy whetstone")["warden"]["crowns"] == 5


def test_a_players_script_can_set_out_and_go_on():
    s = quest(positions="table").play("gm won; gm quest printed")
    s.game.script(["depart", "warden focus"], "warden")
    assert s["warden"].effects == {"focused"}
