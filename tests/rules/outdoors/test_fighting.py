import pytest

ARCHER = 'al elf | gear = ["elf-bow"]'
HEDGE = "hedge line 10.6,0 10.6,36"
RIDER = 'al dwarf | gear = ["sword", "warhorse"] | stowed = ["lance"]'
MAGE = 'al wizard | spells = ["confuse", "fireball"]'


def test_range_and_cover(field):
    s = field(ARCHER).lay("woods box 23,0 30,36").foe("orc", 24, 10)
    assert [s.hit(f"al shoot orc-1 dice {die}") for die in (5, 6)] == [False, True]
    assert s.put(al=(11, 10)).hit("al shoot orc-1 dice 5")


def test_pistol_and_wall(field):
    content = "[warriors.elf.profile]\nbs = 3"
    s = field('al elf | gear = ["pistol-crossbow", "quarrels"]', content=content)
    s.lay("low-wall line 14.4,0 14.4,36").foe("orc", 15, 10)
    assert [s.hit(f"al shoot orc-1 dice {die}") for die in (4, 5)] == [False, True]
    assert s.put(al=(8.9, 10)).refused("al shoot orc-1").rule == "outdoors.missile.maximum"


def test_a_natural_six_need_not_hit(field):
    s = field('al wizard | gear = ["short-bow", "arrows"]').foe("orc", 20, 10)
    assert s.hit("al shoot orc-1 dice 6")
    assert not s.play("gm option natural-six-hits no").hit("al shoot orc-1 dice 6")


def test_what_blocks_a_shot(field):
    s = field(ARCHER).foe("orc", 20, 10).foe("orc", 10, 20).foe("orc", 10, 15).foe("orc", 2, 10)
    s.lay("hedge line 15,5 15,15", "woods box 3,0 5.1,36")
    rules = [s.refused(f"al shoot orc-{n}").rule for n in (1, 2, 4)]
    assert rules == [f"outdoors.sight.{rule}" for rule in ("low-obstacle", "models", "woods")]
    s.lay("hill circle 10,10 2").play("gm option models-block-missiles no")
    assert s.hit("al shoot orc-1 dice 4")
    assert s.hit("al shoot orc-2 dice 4")


def test_contact_and_reach(field):
    s = field("al dwarf", 'bo dwarf | gear = ["spear"]').foe("orc", 11.1, 10).put(bo=(13.2, 10))
    assert s.refused("al attack orc-1").rule == "outdoors.melee.base-contact"
    assert s.play("gm turn bo").refused("bo attack orc-1").rule == "outdoors.melee.reach"
    assert s.put(bo=(13.1, 10)).hit("bo attack orc-1 dice 3")
    assert s.lay("wall line 12,0 12,36").refused("bo attack orc-1").rule == "outdoors.melee.reach"


def test_fighting_over_a_hedge(field):
    s = field().lay(HEDGE).foe("orc", 11.2, 10.6)
    assert s.refused("al attack orc-1").rule == "outdoors.melee.base-contact"
    assert s.put(orc_1=(11.2, 10.5)).hit("al attack orc-1 dice 3")
    assert not s.play("al move 8,10").question


def test_fortifying_and_allies(field):
    s = field("al dwarf", "bo dwarf").lay(HEDGE).foe("orc", 11.2, 10).foe("orc", 11.2, 14)
    s.play("al fortify; bo end; orc-1 attack al dice 1").next_round()
    assert not s["al"].effects
    s.play("al fortify").next_round().put(bo=(9, 14)).play("al end; bo move 10,14; bo end")
    assert [s.hit(f"orc-2 attack bo dice {die}") for die in (5, 6)] == [False, True]
    s.next_round().play("al move 8,10; next")
    assert s.hit("orc-2 attack bo dice 5")


def test_an_ally_who_has_stayed_a_turn_holds_on(field):
    s = field("al dwarf", "bo dwarf").lay(HEDGE).put(bo=(10, 14)).foe("orc", 11.2, 14)
    s.play("al fortify").next_round().play("al move 8,10; next")
    assert not s.hit("orc-1 attack bo dice 5")


def test_lance_and_defended_hedge(field):
    content = "[monsters.orc.profile]\nwounds = 7"
    s = field(RIDER + '| effects = ["knight-panther"]', content=content)
    s.lay("hedge line 15.1,0 15.1,36").foe("orc", 15.7, 10).foe("orc", 15.7, 11)
    s.play("gm effect orc-1 fortified; al move 14,10")
    assert not s.hit("al attack orc-1 dice 5")
    s.play("al attack orc-1 dice 6 3 3")
    assert "11 damage, less Toughness 4, makes 7." in s.story
    assert (s["orc-1"].in_play, s["orc-2"]["wounds"], s.question) == (False, 7, None)


def test_lance_on_a_plain_horse_and_then_its_butt(field):
    s = field(RIDER.replace("warhorse", "horse")).foe("gigantic-spider", 13.5, 10)
    s.play("al move 12,10; al attack gigantic-spider-1 dice 4 2 5")
    assert s["gigantic-spider-1"]["wounds"] == 16
    assert (
        s.next_round().play("al attack gigantic-spider-1 dice 4 6")["gigantic-spider-1"]["wounds"]
        == 11
    )


def test_dropping_a_lance(field):
    s = field(RIDER)
    assert s.refused("al ready sword").rule == "outdoors.lance.drop"
    assert s.play("al drop-lance")["al"].items("ready") == ["sword", "warhorse"]
    assert "lance" in s.slay("brigand")["al"].items()


def test_a_lance_needs_a_mount(field):
    s = field('al dwarf | gear = ["lance", "horse"]', options={"lance-mount": "warhorse-only"})
    assert s.foe("orc", 11.5, 10).refused("al attack orc-1").rule == "outdoors.lance.mounted-only"


def test_a_knight_panther_is_given_one_lance(field):
    s = field('al dwarf | effects = ["knight-panther"]')
    s.play("gm effect al warhorse-skill; gm clear al warhorse-skill; gm effect al warhorse-skill")
    assert s["al"].items().count("lance") == 1


def test_armour_and_barding(field):
    hero = 'al elf | gear = ["heavy-armour", "warhorse", "heavy-barding"]'
    s = field(hero, content="[warriors.elf.profile]\nws = 5").foe("orc", 11.5, 10)
    assert s["al"]["move"] == 6
    s.play("al end dice 1")
    assert [s.hit(f"orc-1 attack al dice {die}") for die in (4, 5)] == [False, True]


def test_a_warhorse_fights_and_fears_for_itself(field):
    s = field('al dwarf | gear = ["warhorse"]').foe("minotaur", 11.5, 10).play("al end dice 5 5 3")
    assert (s["minotaur-1"]["wounds"], s["al-warhorse"].effects) == (11, {"afraid-of-minotaur"})
    s.play("gm remove minotaur-1").foe("orc", 11.5, 10)
    assert s.play("gm turn al; al end dice 4 2")["al"]["gold"] == 55


def test_blows_may_fall_on_the_mount(field):
    s = field('al dwarf | gear = ["horse"]', options={"mount-targeting": "separate"})
    s.foe("orc", 11.5, 10).play("gm set al-horse wounds 6; al end; orc-1 attack al dice 3 3 6")
    assert (s["al"].effects, s["al"].items(), s["al"]["wounds"]) == (set(), [], 12)


def test_a_rider_breaks_away_more_easily(field):
    s = field('al dwarf | gear = ["horse"]').foe("orc", 11.5, 10).play("al move 2,10 dice 4")
    assert s["al"].place == "2.0,10.0"


def test_mounting_and_stunts(road, field):
    s = road("brigands", 'al dwarf | gear = ["horse"]').play("dice 1; nobody; dice 1; al").on()
    assert s.play("al mount")["al"]["move"] == 8
    assert s.next_round().play("al stunt dice 4 3")["al"]["wounds"] == 9
    assert s.next_round().play("al stunt dice 5")["al"].effects == {"mounted"}
    assert not s.play("al dismount").next_round()["al"].effects
    assert s.play("al mount")["al"].effects == {"mounted"}
    assert field('al dwarf | gear = ["mule"]').refused("al mount").rule == "outdoors.mount.mule"


def test_a_horse_kicks_when_the_gm_says(field):
    s = field('al dwarf | gear = ["horse"]').play("gm kick al brigand-1 dice 3")
    assert s["brigand-1"]["wounds"] == 1
    assert field().refused("gm kick al brigand-1").rule == "outdoors.mount.horse"


def test_a_rider_defends_at_one_more_weapon_skill(field):
    s = field('al wizard | gear = ["horse"]').foe("orc", 11.5, 10)
    assert s["al"]["move"] == 8
    s.play("al end")
    assert [s.hit(f"orc-1 attack al dice {die}") for die in (3, 4)] == [False, True]


def test_spell_sight_and_woods(field):
    s = field(MAGE + '| effects = ["druid"]', "bo dwarf").put(bo=(14, 10)).foe("orc", 19, 10)
    assert s["al"]["mana"] == 3
    assert s.lay("woods box 8,0 12,36").next_round()["al"]["mana"] == 8
    assert s.play("al cast confuse orc-1")["orc-1"].effects == {"confused"}
    assert s.put(orc_1=(19.1, 10)).refused("al cast confuse orc-1").rule == "outdoors.spell.range"
    s.put(orc_1=(19, 10)).lay("woods box 11,0 12.1,36")
    assert s.refused("al cast confuse orc-1").rule == "outdoors.spell.sight"


def test_a_spell_known_by_name_alone_is_left_to_the_gm(field):
    s = field(MAGE).foe("orc", 30, 10)
    for line in ('al cast "Frostbite" orc-1', 'al cast "Frostbite"'):
        assert "The GM states what it does." in " ".join(s.game.do(f"gm allow {line}").story)


def test_a_fireball_is_a_two_inch_circle(field):
    s = field(MAGE).foe("orc", 30, 10).foe("orc", 31.4, 10).foe("orc", 30, 11.5)
    s.play("al cast fireball orc-1 dice 4 4")
    assert [s[f"orc-{n}"]["wounds"] for n in (1, 2, 3)] == [2, 2, 3]


@pytest.mark.parametrize(("dice", "wounds"), [("5 4 3", 10), ("5 5 3 3", 7)])
def test_a_crushing_blow_on_a_protector(field, dice, wounds):
    content = (
        '[creatures.ogre]\nprofile = { wounds = 9, ws = 3, strength = 3 }\ntags = ["crushing"]'
    )
    s = field("al dwarf", "bo dwarf", content=content).put(bo=(11, 10)).foe("ogre", 12, 10)
    assert s.play(f"al protect bo; next; ogre-1 attack bo dice {dice}")["al"]["wounds"] == wounds


def test_with_a_tape_measure(field):
    s = field(ARCHER, positions="table").play("al move; al shoot brigand-1")
    assert s.question.text == 'Is Brigand-1 more than 12" away? The limit is 24".'
    assert not s.hit("choose yes choose soft dice 5")
    assert s.hit("choose no choose soft dice 5")
    assert not s.game.now.state.places


@pytest.mark.parametrize("target", ["", "al"])
def test_a_spell_known_by_name_alone_is_cast_in_the_open(field, target):
    scene = field().play(f'al cast "Dazzle" {target}')
    assert "Reminder: The GM states what it does." in scene.story
