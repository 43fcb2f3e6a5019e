"""With no positions, a gift asks only what it needs, once, and what it compels is a reminder."""

import pytest

from questlog.events import vocabulary as ev

A_ROUND = "barbarian attack orc-1 0 skulls; elf attack orc-1 0 skulls; orc-1 attack elf 0 skulls"
QUIET = """atrophied-limbs dulled-vision voices acute-hearing powerful-limbs springheels
    extra-fingers forked-tongue tentacle-face four-eyes massively-obese spines scaly-skin tentacles
    bloodthirst might bellow breathe-fire wither pustules resist-pain maggot-sac nurgling-pets
    bird-head screech crab-claw long-tongue burning-gaze"""


def reminders(scene):
    return [event.rule for event in scene.events if isinstance(event, ev.Reminded)]


def asked(scene):
    return [event.text for event in scene.events if isinstance(event, ev.Asked)]


@pytest.mark.parametrize("gift", QUIET.split())
def test_most_gifts_add_nothing_to_a_plain_round(unmapped, gift):
    scene = unmapped(gift, f"{A_ROUND}; orc-1 end; end")
    assert (asked(scene), reminders(scene), scene["quest"]["round"]) == ([], [], 2)


@pytest.mark.parametrize(
    ("gift", "rules"),
    [
        ("acute-vision", "subtle.acute-vision"),
        ("acute-smell", "subtle.acute-smell"),
        ("warpsense", "subtle.warpsense"),
        ("wings", "obvious.wings-block obvious.wings-front"),
        ("rage", "khorne.rage"),
        ("fetid-breath", "nurgle.fetid-breath"),
        ("stormwalker", "tzeentch.stormwalker"),
        ("steal-magic", "tzeentch.steal-magic"),
        ("crave-pain", "slaanesh.crave-pain"),
    ],
)
def test_what_needs_the_board_is_one_reminder_a_round(unmapped, gift, rules):
    scene = unmapped(gift, f"{A_ROUND}; orc-1 end; end")
    assert (asked(scene), reminders(scene)) == ([], [f"taint.{rule}" for rule in rules.split()])


def test_allure_is_a_reminder_and_a_question_for_each_attacker(unmapped):
    scene = unmapped("allure", A_ROUND)
    assert reminders(scene) == ["taint.slaanesh.allure"]
    assert (
        scene.question.text == "Did Orc-1 begin its turn out of combat and in sight of Barbarian?"
    )


def test_the_dead_are_not_reminded(unmapped):
    scene = unmapped("relish-pain rage crave-pain", wounds=7).next_round().play("dice 1; yes")
    assert (scene["barbarian"].in_play, reminders(scene)) == (False, [])


def test_lungs_ask_how_far_unless_the_roll_settles_it(unmapped):
    scene = unmapped("misshapen-lungs", "barbarian attack orc-1 0 skulls; barbarian end; 9")
    assert (asked(scene), scene["barbarian"]["body"]) == (["How far did Barbarian move?"], 6)
    assert asked(unmapped("misshapen-lungs", "barbarian roll 8; barbarian end")) == []


def test_a_spring_is_the_move_and_leaves_a_pit(unmapped):
    scene = unmapped("springheels misshapen-lungs", "gm effect barbarian in-pit; barbarian spring")
    assert "in-pit" not in scene["barbarian"].effects
    assert scene.refused("barbarian spring").rule == "taint.subtle.springheels"
    assert asked(scene.play("barbarian end")) == []


def test_listening_is_a_reminder(unmapped):
    assert reminders(unmapped("acute-hearing", "barbarian listen")) == [
        "taint.subtle.acute-hearing"
    ]


def test_a_winged_hero_is_turned_on_the_real_board(unmapped):
    assert unmapped("wings").refused("barbarian face east").rule == "core.positions"


def test_very_tall_asks_once_about_the_doorway(unmapped):
    scene = unmapped("very-tall", "barbarian attack orc-1 0 skulls; yes")
    assert (len(asked(scene)), scene.dice("attack")) == (1, [1])


def test_horns_ask_about_the_charge(unmapped):
    scene = unmapped("horns", "barbarian attack orc-1; yes; dice skull; dice skull skull")
    assert (scene["orc-1"].in_play, scene.question) == (False, None)


def test_spines_and_pustules_trust_a_close_attack(unmapped):
    scene = unmapped(
        "spines pustules", "orc-1 attack barbarian 1 skull 0 blocks; 1 block; 0 skulls"
    )
    assert [roll.purpose for roll in scene.rolls()] == ["attack", "defence", "defence", "spines"]


def test_the_tail_can_sting_a_monster_not_yet_named(unmapped):
    lines = "barbarian attack orc-1 1 skull 0 blocks; another; goblin-1; dice skull; dice skull"
    scene = unmapped("scorpion-tail", lines)
    assert scene.game.now.state.figures["goblin-1"].status == "dead"


def test_channel_can_hit_a_monster_not_yet_named(unmapped):
    scene = unmapped("channel").next_round().play("card tempest; another; orc-1")
    assert scene["orc-1"].effects == {"storm-bound"}


def test_channel_at_everyone_asks_who_is_in_sight(unmapped):
    scene = unmapped("channel", options={"channel-targets": "all-legal"}).next_round()
    scene.play("card rock-skin; no")
    assert (scene["barbarian"]["defend"], scene["elf"]["defend"]) == (4, 2)


@pytest.mark.parametrize("roar", ["bellow", "screech"])
def test_a_roar_asks_once_who_is_in_the_room(unmapped, roar):
    scene = unmapped(roar, f"gm place orc; gm place orc; barbarian {roar}; orc-2; dice black")
    assert [bool(scene[id].effects) for id in ("elf", "orc-1", "orc-2")] == [False, False, True]


def test_sweet_breath_asks_once_a_round(unmapped):
    lines = "barbarian attack orc-1 0 skulls; elf attack orc-1 0 skulls; all"
    scene = unmapped("sweet-breath", f"{lines}; orc-1 attack elf 0 skulls")
    assert (len(asked(scene)), scene.dice("attack")) == (1, [2, 1, 2])


def test_relish_pain_asks_whether_the_hero_is_in_combat(unmapped):
    scene = unmapped("relish-pain").next_round()
    assert scene.question.text == "Is any enemy beside Barbarian?"
    assert (scene.play("yes")["barbarian"]["body"], scene.question) == (7, None)


def test_fire_theft_and_rummaging_are_trusted(unmapped):
    lines = "barbarian steal elf card rock-skin; barbarian breathe orc-1 0 shields"
    scene = unmapped("steal-magic breathe-fire nurgling-pets", lines)
    assert (asked(scene), scene["orc-1"].in_play) == ([], False)
    scene.play("gm turn barbarian; barbarian rummage; nothing; 30 gold")
    assert scene["barbarian"]["gold"] == 30


def test_the_familiar_needs_no_movement_roll(unmapped):
    scene = unmapped("familiar", "barbarian-familiar attack orc-1 1 skull 0 blocks")
    assert (asked(scene), scene["orc-1"].in_play) == ([], False)
