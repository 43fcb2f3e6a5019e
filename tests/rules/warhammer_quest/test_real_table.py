"""Results, the table's own monsters and cards, veterans, and adventures from a book."""

import pytest
from delving import delve, party_of

from questlog import Refused
from questlog.authoring import Pack, PackData, Scene, life
from questlog.events import vocabulary as ev
from questlog.rules import find_pack

WHQ = "warhammer-quest"
FOUR = party_of("al barbarian", "bo dwarf", "cy elf", "di wizard")
SIX = "gm place 6 ghouls wounds=9 ws=3 strength=3 toughness=3 attacks=1"


def book(*heroes, rules=WHQ, **settings):
    party = party_of(*heroes) if heroes else FOUR
    return Scene(rules, **{"quest": "printed", "positions": "table", "party": party, **settings})


def fight(*heroes, monsters="gm place 2 orcs wounds=20"):
    scene = book(*heroes or ["al elf", "bo elf"])
    while scene.question:
        scene.play("6")
    return scene.play(monsters)


def a_round(scene, lines):
    """Every answer is among the lines, so the next Power roll is all that may wait."""
    lines = lines.split(";")
    for line in lines:
        scene.play(line)
    assert (scene.question.purpose, scene["quest"]["round"]) == ("power", 2)
    assert scene.game.verify().findings == []
    return len(lines)


@pytest.mark.parametrize("quest", ["printed", "the-cold-stair"])
@pytest.mark.parametrize("more", ["", "fear=9 ambush=1"])
def test_four_against_six_by_results_in_twelve_lines(quest, more):
    scene = book(quest=quest)
    if quest != "printed":
        scene.play("guard room")
    warriors = "; ".join(
        f"{w} wounds ghoul {n} 2" for n, w in enumerate(["di", "al", "cy", "bo"], 1)
    )
    monsters = "; ".join(f"ghoul {n} wounds {w} 1" for n, w in enumerate(["al", "bo", "cy"] * 2, 1))
    assert a_round(scene, f"4; {SIX} {more}; {warriors}; {monsters}") == 12
    assert [scene[id]["wounds"] for id in ("al", "bo", "cy", "di", "ghoul-4")] == [
        10,
        10,
        10,
        12,
        7,
    ]


def test_four_against_six_with_terror_and_real_dice_in_twelve_lines():
    lines = (
        f"4; {SIX} terror=4 dice 6 6 2 6;"
        "al attacks ghoul 1 dice 2 4 5;"  # Berserk, to hit, and 5 + 4 - 3.
        "cy attacks ghoul 2 dice 4;"  # He needs 3, and his terror takes 2 off the die.
        "bo wounds ghoul 3 4; di misses;"
        "ghoul 1 attacks al dice 4 6; ghoul 2 attacks cy dice 5 6; ghoul 3 misses;"
        "ghoul 4 wounds bo 2; ghoul 5 attacks di dice 3 1; ghoul 6 attacks di dice 1"
    )
    assert a_round(scene := book(), lines) == 12
    ids = ("al", "bo", "cy", "di", "ghoul-1", "ghoul-2", "ghoul-3")
    assert [scene[id]["wounds"] for id in ids] == [6, 10, 12, 11, 3, 9, 5]


def test_a_card_of_monsters_asks_for_no_target_and_no_ambush():
    scene = fight(monsters="gm event giant-bats total 3")
    assert scene.question is None
    scene.play("giant bat 1 ambush al dice 6 1 5")
    assert scene["al"]["wounds"] == 12 - (5 + 2 - 3)
    assert scene.play("al kills giant bat 1")["quest"]["round"] == 1


def test_several_attacks_on_a_line_each():
    scene = fight("al elf|profile = { attacks = 2 }", "bo elf")
    scene.play("al wounds orc-1 3; al attack orc-2 dice 6 4")
    assert (scene["orc-1"]["wounds"], scene["orc-2"]["wounds"]) == (17, 17)
    assert scene.refused("al wounds orc-1 3").code == "phase"


def test_a_result_brings_a_web_and_obeys_the_vetoes():
    scene = fight(monsters="gm place spinner like giant-spider; gm place orc")
    scene.play("gm effect bo levitating")
    assert "levitating" in scene.refused("orc-1 wounds bo 2").reason
    assert "webbed" in scene.play("spinner-1 wounds al 1")["al"].effects


def test_on_a_map_a_result_needs_reach_or_a_shot():
    scene = delve('al elf|gear = ["sword", "elf-bow"]', "bo dwarf").play("gm place orc q40")
    assert scene.play("al wounds orc-1 1")["orc-1"]["wounds"] == 2
    assert "reach" in scene.refused("bo kills orc-1").reason


def test_a_monster_that_plays_itself_asks_for_what_it_lacks():
    scene = delve(options={"monsters": "automatic"}).play("gm place wyrm n40 wounds=9; al end")
    asked = []
    for answer in ("4", "5", "4", "3", "6"):
        asked.append(scene.question.purpose)
        scene.play(answer)
    assert asked == ["move", "ws", "to-hit", "damage", "strength"]
    assert scene["al"]["wounds"] == 12 - (3 + 6 - 4)


def test_a_hidden_monster_is_seen_on_entering_its_section():
    scene = delve().put(al="q40").play("al end; al explore card guard-room").on()
    scene.play("gm place orc t41 hidden")
    assert not scene["orc-1"].in_play
    assert scene.play("al move r40")["orc-1"].place == "t41"


def test_an_ally_fights_and_dies_without_being_of_the_party():
    scene = fight().play("gm place orc named Tam ally; tam attack orc-1 dice 4 6")
    assert scene["orc-1"]["wounds"] == 20 - (6 + 3 - 4)
    assert not scene.play("orc-2 attack tam dice 4 6")["tam"].in_play
    assert "Tam" not in scene.game.party()


@pytest.mark.parametrize(
    ("stated", "dice", "lost"),
    [
        ("gm add al strength 2 until turn-end", "3 4", 5),
        ("gm add al damage 1", "3 total 9", 8),
        ("gm set al damage 2", "3 +1 die total 14", 13),
        ("gm add al to-hit 1", "2 4", 3),
        ("gm set orc-1 ws 9", "3", 0),
        ("gm set orc-1 armour 2", "3 4", 1),
        ("gm set orc-1 dodge 4", "3 4", 0),
        ("gm add orc-1 fear 9 until round-end", "1 3", 0),
        ('gm give al "Cleaver" damage=2 strength+1', "3 total 9", 9),
    ],
)
def test_stated_numbers_change_an_attack(stated, dice, lost):
    scene = fight().play(f"{stated}; al attack orc-1 dice {dice}")
    assert (scene.question, 20 - scene["orc-1"]["wounds"]) == (None, lost)


def test_own_bows_armour_and_bounties():
    scene = fight().play('gm give al "Horn Bow" bow=6; gm give al "Scales" armour=2')
    scene.play('gm give al "Cap" armour=1; al shoot orc-1 dice 4 3')
    assert (scene["orc-1"]["wounds"], scene["al"]["armour"]) == (15, 3)
    scene.play("gm add orc-1 bounty 45 until quest-end; bo kills orc-1")
    assert scene["bo"]["gold"] == 100


def test_a_spell_of_the_tables_own_costs_power():
    scene = fight('al wizard|spells = ["Mend cost=5 heal=4"]', "bo elf")
    scene.play("gm wound bo 9; al cast mend bo; al cast mend bo")
    assert [scene["bo"]["wounds"], scene["al"]["power"], scene["al"]["inner-power"]] == [11, 0, 3]
    assert scene.refused("al cast mend bo").rule == "whq.power"


@pytest.mark.parametrize(
    ("hero", "complaint"),
    [
        ('al wizard|spells = ["firebal"]', "fireball"),
        ('al wizard|skills = ["Tough toughnes=x"]', "any numbers"),
        ('al wizard|spells = ["Boom cots=3"]', "cost"),
        ('al wizard|starting_wounds = "lots"', "lots"),
        ("al slayer", "class"),
        ("al slayer|profile = { ws = 4 }|starting_wounds =", "Starting Wounds"),
    ],
)
def test_slips_in_a_party_file(hero, complaint):
    with pytest.raises(Refused, match=complaint):
        book(hero)


def test_a_warrior_of_another_class_is_asked_for_what_his_sheet_left_out():
    scene = fight("al slayer|profile = { ws = 4 }", "bo elf").play("al attack orc-1 dice 3 5")
    assert scene.question.text == "Nobody has stated Al's strength. What is it?"
    assert scene.play("4")["orc-1"]["wounds"] == 15


def test_going_up_a_level():
    scene = fight()
    assert "between adventures" in scene.refused("gm level-up al ws=5").reason
    scene.play("gm won")
    assert "new numbers" in scene.refused("gm level-up al").reason
    assert "takes 50 gold" in scene.refused("gm level-up al ws=5 for 50").reason
    scene.play("gm level-up al wounds=17 attacks+1")
    assert [scene["al"][stat] for stat in ("level", "wounds", "attacks")] == [2, 17, 2]


def test_dice_as_books_print_them():
    content = """
        [monsters.brute]
        profile = { wounds = 5, ws = 3, strength = 1 }
        damage = "D6+D3"
        [events.den]
        monsters = { brute = "1D3 + 1" }
        gold = "1D6 \u00d7 10"
        wounds = "2 + D3"
    """
    quest = 'title = "Den"\nbook = true\nreward = "3d6*3"\n'
    scene = book('al dwarf|starting_wounds = "9+2d6"', quest=quest, content=content)
    scene.play("total 11; 6; gm event den dice 3 4 1; brute 2 attack al dice 6 5 6")
    assert scene["al"]["wounds"] == 20 - 4 - (5 + 3 + 1 - 4)
    assert scene.play("gm won total 10")["al"]["gold"] == 40 + 30


@pytest.mark.parametrize("first", ["al end", "al move; al end"])
def test_the_others_pass_when_the_bearer_explores(first):
    scene = book(quest="the-cold-stair").play(f"passageway; 4; {first}; al explore card guard room")
    assert "guard-room" in scene.game.now.state.features


def test_a_book_on_a_map_asks_for_sections_and_deals_nothing():
    scene = book("al dwarf", positions="engine").play("guard room; 4; gm move al m40; al end")
    scene.play("al explore; Great Hall; left ahead; 4; al move n40; al end")
    features = scene.game.now.state.features
    assert (features["great-hall"].state, scene.game.now.state.piles) == ("entered", {})
    assert scene.question.purpose == "power"


def test_a_journey_from_the_book_halts_for_its_own_hazards():
    scene = fight().play("gm won; gm quest printed; travel village; Rockfall")
    scene.play("gm add quest weeks-to-go 1; gm add heroes gold 30; next; none")
    scene.play("toll bridge; al 1, bo 2; al sell sword")
    assert (scene["al"]["gold"], scene["bo"]["gold"]) == (30 - 5 + 100, 30 - 10)


def test_with_no_positions_the_dungeon_is_still_dealt_unless_a_book_is_asked_for():
    assert book(quest="").game.now.state.quest == "The Cold Stair"


def test_a_line_waits_for_the_power_roll_while_a_monster_has_yet_to_act():
    scene = fight().play("orc-1 misses")
    assert scene.refused("al kills nobody-at-all").code == "unknown"
    assert scene.play("al kills orc-1").question.purpose == "power"
    assert (scene.play("4")["orc-1"].in_play, scene["quest"]["round"]) == (False, 2)
    assert scene.game.verify().findings == []


def test_a_warrior_who_sits_out_leaves_the_lantern_with_the_party():
    scene = Scene("warhammer-quest", positions="table", dice="engine", quest="printed")
    scene.play("gm won; gm quest printed; gm sit-out barbarian; depart")
    held = scene.game.now.state.items.values()
    assert [item.name for items in held for item in items].count("lantern") == 1


def test_a_warrior_who_dies_of_his_wounds_was_killed_by_what_felled_him():
    pack = Pack(PackData("pits", "Pits", "1", base=("warhammer-quest",)))

    @pack.verb("trip", "core.house-rules", step="act")
    def trip(table, warrior):
        life.wound(table, warrior, 99, cause="pit")

    library = {"pits": pack}
    scene = Scene("pits", dice="engine", library=lambda name: library.get(name) or find_pack(name))
    scene.play("barbarian trip; next; next")
    assert [(e.figure, e.cause) for e in scene.game.events(ev.Killed)] == [("barbarian", "pit")]


def test_a_monster_ambushes_once():
    scene = fight(monsters="gm event giant-bats total 3").play("giant bat 1 ambush al dice 6 1 5")
    assert scene.refused("giant-bat-1 ambush bo").reason == "Giant-bat-1 has had its ambush."
