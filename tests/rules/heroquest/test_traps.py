import pytest

WALK = "barbarian move g1 dice 6 6"


@pytest.fixture
def corridor(printed):
    return lambda lines: printed(f"gm move barbarian b1; {lines}")


def test_a_pit_wounds_ends_the_turn_and_hampers(corridor):
    scene = corridor(f"gm place pit d1 hidden; {WALK}")
    hero = scene["barbarian"]
    assert (hero.place, hero["body"], hero["attack"], hero["defend"]) == ("d1", 7, 2, 1)
    assert "dwarf end" in scene.actions
    assert scene.play("gm turn barbarian").refused("barbarian search traps").rule == "hq.trap.pit"
    assert scene.play(WALK)["barbarian"]["defend"] == 2
    assert scene.game.now.state.features["pit-trap-d1"].audience == ""


def test_a_hero_whom_the_gm_moves_is_out_of_the_pit(corridor):
    scene = corridor(f"gm place pit d1 hidden; {WALK}; gm add barbarian gold 1")
    assert scene["barbarian"].effects == {"in-pit"}
    assert scene.play("gm move barbarian e1")["barbarian"].effects == set()


@pytest.mark.parametrize(("face", "body"), [("skull", 7), ("white", 8), ("black", 8)])
def test_a_spear_ends_the_turn_and_works_once(corridor, face, body):
    scene = corridor(f"gm place spear d1 hidden; {WALK}; dice {face}")
    assert (scene["barbarian"].place, scene["barbarian"]["body"]) == ("d1", body)
    scene.play("gm move barbarian z1; gm move dwarf b1; dwarf move g1 dice 6 6")
    assert scene["dwarf"].place == "g1"


@pytest.mark.parametrize("kind", ["pit", "spear", "block"])
def test_monsters_never_spring_a_hidden_trap(corridor, kind):
    scene = corridor(f"gm place {kind} d1 hidden; gm place orc f1; gm turn orc-1; orc-1 move c1")
    assert (scene["orc-1"].place, scene.question) == ("c1", None)


def test_a_block_falls_on_the_marked_square(corridor):
    scene = corridor("gm place block d1 c1 hidden; gm place rubble f1; barbarian move e1 dice 6 6")
    assert (scene["barbarian"].place, scene["barbarian"]["body"]) == ("d1", 8)
    assert scene.play("gm turn barbarian").refused("barbarian move b1").rule == "hq.move.steps"


def test_whoever_is_under_a_block_is_hurt_and_steps_aside(corridor):
    scene = corridor(f"gm place block d1 e1 hidden; gm move elf e1; {WALK}; dice s s w")
    assert (scene["elf"].place, scene["elf"]["body"]) == ("f1", 4)


def test_with_nowhere_to_step_a_block_kills(corridor):
    scene = corridor("gm place block d1 e1 hidden; gm move elf e1; gm move dwarf f1")
    assert not scene.play(f"{WALK}; dice w w w")["elf"].in_play


def test_stepping_aside_into_a_pit_is_a_fall(corridor):
    scene = corridor("gm place block d1 e1 hidden; gm move elf e1; gm place pit f1 hidden")
    elf = scene.play(f"{WALK}; dice w w w")["elf"]
    assert (elf.place, elf["body"], elf.effects) == ("f1", 5, {"in-pit"})


def test_stepping_aside_shows_what_is_round_the_corner(dungeon):
    scene = dungeon('monsters = [{ kind = "orc", at = "a9" }]', "gm move elf d1; gm move dwarf e1")
    assert scene.play("gm spring block elf b1; dice w w w; choose a1")["orc-1"].in_play


@pytest.mark.parametrize(("first", "body"), [("end", 5), ("search traps", 7)])
def test_a_chest_trap_does_what_the_quest_says_unless_found(dungeon, first, body):
    keys = (
        'traps = [{ kind = "chest", at = "e4", wounds = 2 }]\ntreasure = [{ at = "e4", gold = 9 }]'
    )
    dwarf = dungeon(keys, f"barbarian {first}; dwarf search treasure")["dwarf"]
    assert (dwarf["body"], dwarf["gold"]) == (body, 9)


def test_the_dwarf_removes_one_neighbouring_trap_a_turn(printed):
    scene = printed("gm move dwarf d3; gm place pit d2 e3 e4; barbarian end")
    assert scene.refused("dwarf disarm e4").rule == "hq.trap.disarm"
    assert scene.play("dwarf disarm d2").rolls() == []
    assert "pit-trap-d2" not in scene.game.now.state.features
    assert scene.refused("dwarf disarm e3").rule == "hq.trap.disarm"


@pytest.mark.parametrize(("face", "body"), [("skull", 7), ("black", 8)])
def test_a_kit_removes_the_trap_either_way(corridor, face, body):
    scene = corridor("gm place pit c1")
    assert scene.refused("barbarian disarm").rule == "hq.trap.disarm"
    scene.play(f"gm give barbarian trap-kit; barbarian disarm dice {face}")
    assert scene["barbarian"]["body"] == body
    assert "pit-trap-c1" not in scene.game.now.state.features
