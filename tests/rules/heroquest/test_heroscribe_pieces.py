"""Each of HeroScribe's pieces in play. The heroes start in the room from b2 to e4."""

import pytest
from drawings import EAST_DOOR, STAIRS, drawing, found, piece, told

from questlog.projections.geometry.grid import rectangle, square
from questlog.scene import Scene

# By the kind of feature, whether it blocks, and whether it is seen along with its square.
STOCK = {
    ("furniture", True, True): """AlchemistsBench:3x2 Bookcase:3x1 Cupboard:3x1 Fireplace:3x1
        Rack:2x3 SorcerersTable:3x2 Table:3x2 Throne Tomb:2x3 TreasureChest TreasureChestTrap
        WeaponsRack:3x1 OgreThrone Coffin:1x2 DwarvenForge:3x1 GiantStoneBoulder""",
    ("rubble", True, True): "SingleBlockedSquare DoubleBlockedSquare:2x1",
    ("scenery", False, True): """Stairway:2x2 TrapDoor IceTunnelA IceTunnelB IceTunnelC
        CliffCorridor:8x1 LongStairway:1x5 ShortStairway:1x3 Stairs Fog CrystalKey IceSlide:1x8
        IcyRiver1x3:1x3 IcyRiver1x8:1x8 SlipperyIce1x1 SlipperyIce2x1:2x1 SlipperyIce3x1:3x1
        SlipperyIce2x3:2x3 Barbarian Dwarf Elf Wizard BattleRoom:4x5 CarpetRoom:4x4 ChaosRoom:8x7
        PitRoom:4x5 SunEyeRoom:4x4 Surface:8x5 CloudOfChaos:3x4 RevolvingRoom:4x4 ThroneRoom:5x6
        BottomlessChasm:4x4 CageRoom:4x4 FrozenCryptRoom:3x5 IceCaveEntrance:6x5
        IceGremlinTreasureRoom:3x4 IceLedge:3x5 IceVault2x3:2x3 IceVault3x4:3x4 LivingFogRoom:4x4
        ScepterRoom:4x4 SeatOfPower:5x6 InnerSanctum:5x6 Quicksand:5x6""",
    ("scenery", False, False): "Arrow DarkArrow",
    ("monster", False, True): """ChaosWarrior Fimir Gargoyle Goblin Mummy Orc Skeleton Zombie
        OgreChampion OgreChieftain OgreLord OgreWarrior DeathMist DarkWarrior FrozenHorror:2x1
        IceGremlin PolarWarbear Yeti ElvenArcher ElvenWarrior GiantWolf:2x1
        Crossbowman Halberdier Scout Swordsman""",
    ("door", False, True): """Door:1x2 DoorIn:1x2 DoorOut:1x2 DoubleArrowDoor:1x2 OpenDoor:1x2
        StoneDoorway:1x2 DoorTrap:1x2 Portcullis:1x2""",
    ("secret-door", False, False): "SecretDoor SecretDoorAlternate",
    ("trap", False, False): """FallingRock PitTrap SpearTrap DeepPitTrap SwingingBladeTrap StarBurst
        Stalactite SwingingAxe LongPitTrap:2x1 DeepPitTrapAlternate FireburstTrap HurricaneTrap
        WanderingMonster TeleportTrapA TeleportTrapB""",
    ("note", False, False): """LetterA LetterB LetterC LetterD LetterE LetterF LetterG LetterH
        LetterI LetterJ LetterK LetterL LetterM LetterX Number1-2 Number2-12 Number1 Number2 Number3
        Number4 Number5 Number6 Number7 Number8 Number9 Number10 Number11""",
}
ROWS = [(word, *facts) for facts, words in STOCK.items() for word in words.split()]
ALLIES = ("Crossbowman", "Halberdier", "Scout", "Swordsman")
# Each rotation has a corner of its own, so that one game holds all four.
CORNERS = {"downward": (7, 2), "rightward": (16, 2), "upward": (7, 11), "leftward": (16, 11)}
WALLS = {"downward": "g1 g2", "rightward": "o2 p2", "upward": "g11 g12", "leftward": "p11 q11"}
LONE_HERO = '[[hero]]\nname = "Ann"\nclass = "barbarian"\n'


def stage(*pieces, after="", lines="", **settings):
    scene = Scene(quest=drawing(STAIRS, *pieces, after=after), **settings)
    return scene.play(lines) if lines else scene


def known_to_players(scene):
    return f"{scene.game.at(seat='elf').state} {list(scene.game.log(seat='elf'))}".lower()


def is_in_a_pit(scene, id):
    return any(effect.name == "in-pit" for effect in scene.game.now.state.effects.get(id, ()))


def test_the_table_has_every_stock_piece():
    assert len({word for word, *_ in ROWS}) == 141


@pytest.mark.parametrize(("word", "kind", "blocks", "seen"), ROWS, ids=[row[0] for row in ROWS])
def test_a_stock_piece(word, kind, blocks, seen):
    id, _, size = word.partition(":")
    drawn = (piece(id, *corner, rotation) for rotation, corner in CORNERS.items())
    scene = stage(*drawn, party=LONE_HERO)
    assert "unknown" not in told(scene)
    assert list(scene.game.at(seat="ann").state.features) == ["stairway"]

    footprints = {}
    for rotation, (left, top) in CORNERS.items():
        wide, high = map(int, (size or "1x1").split("x"))
        if rotation in ("rightward", "leftward"):
            wide, high = high, wide
        covered = rectangle(square(left - 1, top - 1), square(left + wide - 2, top + high - 2))
        footprints[rotation] = set(WALLS[rotation].split() if kind == "secret-door" else covered)
    features = [f for f in scene.game.now.state.features.values() if f.kind == kind]
    assert {place for f in features for place in f.places} == set().union(*footprints.values())
    assert {bool(feature.blocks) for feature in features} == {blocks}

    scene.play("gm move ann g2" if kind == "scenery" else "gm move ann f2")
    if scene.question:
        scene.play(scene.question.options[0])
    view = scene.game.at(seat="ann").state
    shown = [f for f in view.features.values() if "g2" in f.places]
    figures = [view.figures[id] for id, place in view.places.items() if place == "g2"]
    if kind == "monster":
        assert [f.side for f in figures] == ["heroes" if id in ALLIES else "monsters"]
    elif not seen:
        assert not shown
    else:
        assert [feature.kind for feature in shown] == [kind]


@pytest.mark.parametrize(
    "id", ["Door", "DoorIn", "DoorOut", "DoubleArrowDoor", "StoneDoorway", "Portcullis", "DoorTrap"]
)
def test_the_room_behind_a_door_can_be_reached(id):
    scene = stage(piece(id, 5, 3, "rightward"), piece("TreasureChest", 9, 2))
    assert "No way leads" not in told(scene)
    assert scene.refused("barbarian move g3").rule == "hq.move.steps"
    scene.play("barbarian open f3 total 12")
    if id == "DoorTrap":
        assert scene.play("2; gm turn barbarian")["barbarian"]["body"] == 6
        scene.play("roll total 4")
    assert scene.play("barbarian move g3")["barbarian"].place == "g3"


def test_an_open_door_and_a_secret_one_can_be_passed():
    scene = stage(piece("OpenDoor", 5, 3, "rightward"), piece("SecretDoorAlternate", 2, 5))
    assert scene.play("barbarian move g3 total 12")["barbarian"].place == "g3"
    assert scene.play("end; search traps; move b6 total 12")["dwarf"].place == "b6"


def test_a_trapped_door_looks_like_any_other_until_a_search_makes_it_harmless():
    scene = stage(piece("DoorTrap", 5, 3, "rightward"))
    assert scene.game.at(seat="elf").state == stage(EAST_DOOR).game.at(seat="elf").state
    scene.play("search traps; open f3 total 12; move g3")
    assert (scene["barbarian"].place, scene["barbarian"]["body"]) == ("g3", 8)


def test_in_the_us_a_trapped_door_is_disarmed_from_the_doorway():
    scene = stage(piece("DoorTrap", 5, 3, "rightward"), options={"hq-edition": "us"})
    scene.play("search traps; end; move e3 total 4; disarm; 0 black-shields")
    assert (found(scene, "trap"), scene["dwarf"].place) == (set(), "e3")


@pytest.mark.parametrize("id", ["SwingingAxe", "Stalactite", "StarBurst", "DeepPitTrapAlternate"])
def test_a_trap_is_unknown_to_players_until_it_springs(id):
    scene = stage(piece(id, 4, 2))
    assert scene.game.at(seat="elf").state == stage().game.at(seat="elf").state
    scene.play("end; move e2 total 4; 3")
    assert (scene["dwarf"].place, scene["dwarf"]["body"]) == ("d2", 4)
    assert is_in_a_pit(scene, "dwarf") == ("Pit" in id)


def test_a_long_pit_is_one_pit():
    scene = stage(piece("LongPitTrap", 4, 2), lines="end; move e2 total 4")
    assert scene.game.at(seat="elf").state.features["pit-trap-d2"].places == ("d2", "e2")
    scene.play("gm turn dwarf; move e2 total 2")
    assert (scene["dwarf"]["body"], is_in_a_pit(scene, "dwarf")) == (6, True)


def test_a_long_pit_in_a_corridor_is_jumped_a_square_at_a_time():
    scene = stage(piece("LongPitTrap", 4, 1), lines="gm move barbarian c1; search traps")
    assert scene.play("move f1 via d1 e1 total 3; 0 skulls; 0 skulls")["barbarian"].place == "f1"


def test_a_wandering_monster_trap_is_not_found_and_brings_the_monster():
    scene = stage(piece("WanderingMonster", 4, 2), after="<note>Wandering monster: Orc</note>")
    assert "trap-d2" not in known_to_players(scene.play("search traps; end"))
    scene.play("move e2 total 4; 1 hit; 0 blocks")
    assert (scene["dwarf"].place, scene["dwarf"]["body"], scene["orc-1"].in_play) == ("d2", 6, True)
    assert not found(scene, "trap")


@pytest.mark.parametrize("name", ["e4", "fountain"])
def test_an_unknown_piece_is_hidden_until_the_gm_shows_it(name):
    scene = stage(piece("Fountain", 5, 4), lines="move e4 total 8; search traps")
    assert "fountain" not in known_to_players(scene)
    assert "fountain" not in str(scene.refused("gm reveal x", "elf"))
    assert "`gm reveal e4` shows it" in told(scene)
    view = scene.play(f"gm reveal {name}").game.at(seat="elf").state
    assert view.features["fountain-e4"].places == ("e4",)


def test_the_gm_is_asked_once_for_a_monster_with_no_stats():
    scene = stage(EAST_DOOR, piece("DeathMist", 7, 3), piece("DeathMist", 8, 3))
    scene.play("open f3 total 8")
    assert (scene.question.seat, scene.question.options[0]) == ("gm", "chaos-warrior")
    assert "death" not in known_to_players(scene).replace("hq.death", "")
    assert scene.play("mummy").question is None
    assert [scene[f"death-mist-{n}"]["move"] for n in (1, 2)] == [4, 4]


def test_a_monster_may_have_stats_of_its_own_and_keeps_them_in_the_next_quest(tmp_path):
    scene = stage(piece("Yeti", 4, 2), lines="own-stats; 5; end; attack yeti-1 2 hits")
    assert "defend" in scene.question.text
    assert scene.play("3; 1 block")["yeti-1"]["body"] == 4
    (path := tmp_path / "next.xml").write_text(drawing(STAIRS, piece("Yeti", 5, 2)), "utf-8")
    assert scene.play(f'gm won; gm quest "{path}"; depart').question is None


def test_asking_for_the_wandering_monster_names_no_hidden_kind():
    scene = stage(piece("Yeti", 20, 3), lines="search treasure card wandering-monster")
    assert "yeti" in scene.question.options
    assert "yeti" not in known_to_players(scene)


@pytest.mark.parametrize(("id", "body"), [("Abomination", 2), ("DreadWarrior", 3)])
def test_the_2021_names_are_the_fimir_and_the_chaos_warrior(id, body):
    scene = stage(piece(id, 5, 2), options={"hq-edition": "us"})
    name = {"Abomination": "abomination-1", "DreadWarrior": "dread-warrior-1"}[id]
    assert (scene.question, scene[name]["body"]) == (None, body)


def stats(name, icon, numbers='attack="5" defend="4" move="10" body="6" mind="4"'):
    return f'<monsterstat name="{name}" {numbers} heroscribe_symbol_id="{icon}"/>'


@pytest.mark.parametrize(
    ("name", "icon", "id"),
    [
        ("Yeti", "Yeti", "yeti-1"),
        ("Old Lich", "my_icon", "old-lich-1"),
        ("Old Lich", "Mummy", "old-lich-1"),
        ("Orc", "Orc", "special-orc-1"),
    ],
)
def test_the_stats_that_a_file_states_are_used(name, icon, id):
    scene = stage(piece(icon, 5, 2), after=stats(name, icon))
    assert [scene[id][stat] for stat in ("attack", "defend", "move", "body")] == [5, 4, 10, 6]
    assert scene.play("gm place orc e4")["orc-1"]["attack"] == 3


def test_a_stated_monster_may_wander():
    after = stats("Old Lich", "x") + "<note>Wandering monster: Old Lich</note>"
    scene = stage(after=after, lines="search treasure card wandering-monster")
    assert scene["old-lich-1"]["body"] == 6


def test_a_stat_that_is_no_number_is_asked_for():
    scene = stage(piece("Yeti", 5, 2), after=stats("Yeti", "Yeti", 'attack="5" body="1d6"'))
    assert "'1d6'" in told(scene)
    assert [scene.play("own-stats; 2")["yeti-1"]["attack"], scene["yeti-1"]["body"]] == [5, 2]


def test_a_man_at_arms_joins_the_heroes_and_does_not_stop_a_walk():
    scene = stage(piece("OpenDoor", 5, 3, "rightward"), piece("Scout", 9, 2))
    scene.play("barbarian move g3 total 12; orc")
    assert scene["barbarian"].place == "g3"
    assert scene.play("end; end; end; end; scout-1 move h4")["scout-1"].place == "h4"


@pytest.mark.parametrize(("rotation", "rear"), [("downward", "e3"), ("leftward", "d4")])
def test_a_large_monster_covers_two_squares_until_it_dies(rotation, rear):
    scene = stage(piece("GiantWolf", 4, 3, rotation), lines="orc")
    assert found(scene, "scenery") == {("giant-wolf", f"d3 {rear}")}
    assert scene.refused(f"barbarian move {rear}")
    assert scene.refused(f"gm move barbarian {rear}").code == "occupied"
    scene.play("gm move barbarian e4; attack giant-wolf-1 1 hit 0 blocks")
    assert (scene["giant-wolf-1"].in_play, found(scene, "scenery")) == (False, set())


def test_a_large_monster_takes_its_second_square_along():
    scene = stage(piece("FrozenHorror", 4, 2), lines="orc; gm seat monsters person")
    scene.play("gm turn frozen-horror-1; frozen-horror-1 move d4")
    assert found(scene, "scenery") == {("frozen-horror", "d4 d3")}
    assert scene.play("attack wizard 1 hit 0 blocks")["wizard"]["body"] == 3


def test_a_room_tile_replaces_the_walls_under_it_and_is_secret_until_seen():
    scene = stage(piece("Surface", 2, 5), piece("Door", 2, 4))
    assert scene.game.at(seat="elf").state == stage(piece("Door", 2, 4)).game.at(seat="elf").state
    assert scene.play("open b5 total 12; move h6")["barbarian"].place == "h6"


def test_a_walk_stops_at_the_wall_of_a_room_tile_that_lies_across_a_corridor():
    scene = stage(piece("ChaosRoom", 10, 7), lines="gm move barbarian k1; move m7 total 12")
    assert scene["barbarian"].place == "m6"


@pytest.mark.parametrize("id", ["TrapDoor", "IceTunnelB"])
def test_a_pair_is_a_way_through(id):
    scene = stage(piece(id, 4, 4), piece(id, 20, 3), piece("Orc", 21, 5))
    assert "No way leads" not in told(scene)
    assert scene.game.at(seat="elf").state == stage(piece(id, 4, 4)).game.at(seat="elf").state
    scene.play("move d4 total 8")
    assert "travel" in [command.verb for command in scene.game.actions("barbarian")]
    scene.play("travel", "barbarian")
    assert (scene["barbarian"].place, scene["orc-1"].place) == ("t3", "u5")
    assert scene.refused("barbarian move t4")
    assert scene.play("gm turn barbarian; travel")["barbarian"].place == "d4"


def test_the_gm_says_whether_stairs_lead_to_others():
    scene = stage(piece("Stairs", 20, 3), lines="travel")
    assert (scene.question.seat, list(scene.question.options)) == ("gm", ["t3", "nowhere"])
    assert "t3" not in known_to_players(scene)
    assert scene.play("nowhere")["barbarian"].place == "b2"
    assert scene.play("travel; t3")["barbarian"].place == "t3"


def test_a_lone_tunnel_leads_nowhere():
    scene = stage(piece("IceTunnelA", 4, 4), piece("IceTunnelB", 20, 3))
    assert scene.play("move d4 total 8; travel")["barbarian"].place == "d4"
    assert "stands on nothing" in scene.play("move e4").refused("travel").reason


@pytest.mark.parametrize(("answer", "place"), [("yes", "t3"), ("no", "d2")])
def test_a_teleport_is_offered_to_whoever_steps_on_it(answer, place):
    scene = stage(piece("TeleportTrapA", 4, 2), piece("TeleportTrapB", 20, 3))
    assert "teleport" not in known_to_players(scene)
    assert scene.play(f"end; move e2 total 4; {answer}")["dwarf"].place == place
    assert scene.play("gm turn dwarf; travel")["dwarf"].place in {"t3", "d2"} - {place}
