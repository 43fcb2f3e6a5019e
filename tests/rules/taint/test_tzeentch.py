import pytest

BLIND = "taint.tzeentch.stormwalker-blind"
PET = "barbarian-familiar"


@pytest.mark.parametrize(
    ("ten", "spells", "placed"),
    [
        ("sensed-model", [], "orc-1 mummy-1"),
        ("hero", [], "orc-1"),
        ("hero", ["fire"], "orc-1 goblin-1 mummy-1"),
    ],
)
def test_a_stormwalker_senses_through_walls(dungeon, ten, spells, placed):
    quest = """monsters = [{ kind = "orc", at = "g2" }, { kind = "goblin", at = "h2" },
        { kind = "mummy", at = "l2", tags = ["magic-user"] }]"""
    scene = dungeon(quest, "stormwalker", "end; end", {"stormwalker-ten": ten}, spells=spells)
    assert [id for id in ("orc-1", "goblin-1", "mummy-1") if scene[id].in_play] == placed.split()
    assert scene["orc-1"].effects == {"dormant"}


def test_a_stormwalker_aims_only_at_the_sensed(printed):
    scene = printed("stormwalker", "gm move barbarian a1; gm place orc g1 a6", gear=["crossbow"])
    assert scene.refused("barbarian attack orc-1").rule == "taint.tzeentch.stormwalker"
    assert scene.play("barbarian attack orc-2 0 skulls").dice("attack") == [3]


@pytest.mark.parametrize("line", ["search traps", "rummage", "open", "disarm e4"])
def test_a_stormwalker_is_blind(printed, line):
    lines = "gm place door e3 f3; gm place pit e4; gm move barbarian e3"
    scene = printed("stormwalker nurgling-pets", lines, gear=["trap-kit"])
    assert scene.refused(f"barbarian {line}").rule == BLIND


def test_a_stormwalker_uses_a_door_that_is_open(printed):
    lines = "gm place door e3 f3; gm change e3 open; barbarian move f3 total 9"
    assert printed("stormwalker", lines)["barbarian"].place == "f3"


def test_channel_casts_any_unspent_card_for_free_and_returns_it(printed):
    scene = printed("channel", "end; elf cast rock-skin; end", wounds=5)
    assert len(scene.question.options) == 11
    assert "rock-skin" not in scene.question.options
    scene.play("card heal-body; barbarian")
    assert (scene["barbarian"]["body"], scene["elf"].items("spent")) == (7, ["rock-skin"])
    assert "barbarian search traps" in scene.actions


def test_the_option_to_channel_at_everyone(printed):
    scene = printed("channel", "gm place orc e4 g3", {"channel-targets": "all-legal"}).next_round()
    scene.play("card rock-skin")
    hit = [id for id in scene.game.now.state.figures if "rock-skinned" in scene[id].effects]
    assert hit == ["barbarian", "elf", "orc-1"]


def test_a_stolen_spell_is_cast_once_and_goes_back_after_the_quest(printed):
    scene = printed("steal-magic", "barbarian steal elf card heal-body", wounds=4)
    assert scene.refused("barbarian steal elf").rule == "taint.tzeentch.steal-magic"
    assert "heal-body" not in scene["elf"].items()
    hero = scene.play("barbarian cast heal-body")["barbarian"]
    assert (hero["body"], hero.items("spent")) == (8, ["heal-body"])
    scene.play("gm won")
    assert (scene["barbarian"].items(), len(scene["elf"].items("ready"))) == ([], 3)


def test_theft_is_offered_at_the_start_of_a_turn_before_channel(printed):
    scene = printed("steal-magic channel").next_round()
    assert scene.question.options == ("nobody", "elf")
    assert scene.play("nobody").question.purpose == "channel"


def test_theft_needs_sight(printed):
    scene = printed("steal-magic", "gm move elf g3").next_round()
    assert scene.refused("barbarian steal elf").rule == "taint.tzeentch.steal-magic"


def test_the_option_to_rob_each_caster_once(printed):
    limit = {"steal-magic-limit": "per-caster-per-quest"}
    scene = printed("steal-magic", "barbarian steal elf card heal-body", limit).next_round()
    assert scene.refused("barbarian steal elf").rule == "taint.tzeentch.steal-magic"


def test_the_familiar_follows_with_the_heros_movement(printed):
    scene = printed("familiar", "barbarian roll total 2; barbarian end")
    pet = scene[PET]
    assert [pet.place, *(pet[s] for s in ("attack", "defend", "body", "mind"))] == [
        "b3",
        1,
        1,
        3,
        5,
    ]
    assert scene.refused(f"{PET} move e3").rule == "hq.move.distance"
    assert scene.refused(f"{PET} search traps").rule == "hq.turn.actions"
    assert scene.play(f"{PET} move d3")[PET].place == "d3"


def test_the_familiar_blocks_with_white_and_returns_next_quest(printed):
    scene = printed("familiar", "gm place orc b4; gm turn orc-1")
    assert scene.play(f"orc-1 attack {PET} dice s s s dice w")[PET]["body"] == 1
    assert not scene.play(f"gm turn orc-1; orc-1 attack {PET} dice s w w dice b")[PET].in_play
    assert scene.play("gm won; gm quest printed; depart; found b2")[PET]["body"] == 3


def test_the_familiar_goes_with_the_taint_that_brought_it(printed):
    scene = printed(tainted=["familiar"])
    assert scene[PET].in_play
    assert not scene.play("gm purify barbarian")[PET].in_play


def test_the_familiar_casts_the_heros_card(printed):
    scene = printed("familiar", f"end total 2; {PET} cast courage elf", spells=["fire"])
    assert scene["barbarian"].items("spent") == ["courage"]


def test_one_spell_a_turn_between_the_two(printed):
    scene = printed("familiar", "barbarian cast rock-skin; end total 2", spells=["earth"])
    assert scene.refused(f"{PET} cast heal-body").rule == "taint.tzeentch.familiar-cast"
