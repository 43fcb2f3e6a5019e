import pytest

from questlog.projections.view import state_for

CORRIDOR = "gm move barbarian b1"
PIT = f"{CORRIDOR}; gm place pit d1; gm place rubble a1"


def test_a_hero_moves_up_to_two_dice(printed):
    scene = printed(f"{CORRIDOR}; barbarian roll 2 3")
    assert scene.refused("barbarian move h1").rule == "hq.move.distance"
    assert scene.play("barbarian move d1; barbarian move g1")["barbarian"].place == "g1"
    assert scene.refused("barbarian move h1").rule == "hq.move.distance"


def test_a_move_named_before_the_roll_goes_as_far_as_it_can(printed):
    assert printed(f"{CORRIDOR}; barbarian move z1 total 4")["barbarian"].place == "f1"


def test_a_monster_moves_without_a_roll(printed):
    scene = printed("gm place zombie b1; gm turn zombie-1")
    assert scene.refused("zombie-1 move g1").rule == "hq.move.distance"
    assert scene.play("zombie-1 move f1").rolls() == []


def test_steps_are_not_diagonal(printed):
    assert printed("barbarian move e4 dice 3 3")["barbarian"]["movement"] == 1


def test_the_listed_moves_are_the_squares_in_reach(printed):
    moves = [line for line in printed("barbarian roll 1 1").actions if " move " in line]
    assert sorted(moves) == ["barbarian move b4", "barbarian move d2"]


@pytest.mark.parametrize(
    ("stage", "square", "rule"),
    [
        ("", "f2", "hq.move.steps"),
        ("", "c2", "hq.move.steps"),
        ("gm place door e3 f3", "f3", "hq.move.steps"),
        ("gm place rubble d2 d3 d4", "e3", "hq.move.steps"),
        ("gm place table d3 e3", "d3", "hq.move.furniture"),
        ("gm place orc d2 d3 d4", "e3", "hq.move.through"),
        ("dwarf consent nobody; elf consent nobody", "e3", "hq.move.through"),
    ],
)
def test_what_stops_a_move(printed, stage, square, rule):
    assert printed(stage).refused(f"barbarian move {square}").rule == rule


def test_an_enemy_may_consent(printed):
    scene = printed("gm place orc d2 d3 d4; orc-1 consent all; barbarian move e2 dice 2 1")
    assert scene["barbarian"].place == "e2"


def test_a_short_roll_never_ends_on_a_friend(printed):
    assert printed("gm move elf d2; barbarian move e2 dice 1 1")["barbarian"].place == "b2"


def test_only_the_first_edition_forbids_a_square_twice(printed):
    lines = "barbarian move d2 dice 6 6; barbarian move e2"
    assert printed(lines).play("barbarian move d2")["barbarian"].place == "d2"
    first = printed(lines, options={"revisit": "forbidden"})
    assert first.refused("barbarian move d2").rule == "hq.move.revisit"


def test_a_door_opens_free_in_mid_move_and_shows_the_room(dungeon):
    scene = dungeon("""doors = ["e2 f2"]
        monsters = [{ kind = "orc", at = "i4" }]
        furniture = [{ kind = "table", at = "g4 h4" }]
        traps = [{ kind = "pit", at = "h2" }]
        secret_doors = ["i3 j3"]
        treasure = [{ at = "g4", gold = 5 }]""")
    assert not scene["orc-1"].in_play
    scene.play("barbarian open f2 dice 3 3")
    assert (scene["barbarian"]["movement"], scene["orc-1"].place) == (3, "i4")
    shown = state_for(scene.game.now.state, "elf").features.values()
    assert {feature.kind for feature in shown} == {"stairway", "door", "furniture"}
    assert scene.play("barbarian move g2")["barbarian"].place == "g2"


def test_a_move_pauses_when_a_monster_comes_into_view(dungeon):
    scene = dungeon('monsters = [{ kind = "orc", at = "a9" }]', "gm move barbarian d1")
    assert not scene["orc-1"].in_play
    scene.play("barbarian move a5 dice 6 6")
    assert (scene["barbarian"].place, scene["barbarian"]["movement"]) == ("a1", 9)


@pytest.mark.parametrize(
    "hidden",
    [
        'traps = [{ kind = "pit", at = "d2" }, { kind = "spear", at = "d3" }]',
        'secret_doors = ["e2 f2"]',
        'monsters = [{ kind = "orc", at = "f2" }]',
        'furniture = [{ kind = "table", at = "f2" }]',
        'rubble = ["f2"]',
    ],
)
def test_hidden_things_steer_no_list_and_no_refusal(dungeon, hidden):
    def seen(keys):
        scene = dungeon(keys, "barbarian roll 6 6")
        lines = ("move f2", "open f2", "disarm d2", "attack orc-1")
        return scene.actions, [str(scene.refused(f"barbarian {line}")) for line in lines]

    assert seen(hidden) == seen("")


def test_a_route_avoids_a_known_pit_but_not_a_hidden_one(printed):
    known = printed("gm place pit d2; barbarian move e2 dice 6 6")["barbarian"]
    hidden = printed("gm place pit d2 hidden; barbarian move e2 dice 6 6")["barbarian"]
    assert (known.place, known["body"], hidden.place, hidden["body"]) == ("e2", 8, "d2", 7)


@pytest.mark.parametrize(("face", "place", "body"), [("white", "e1", 8), ("skull", "d1", 7)])
def test_a_jump_counts_one_square_and_fails_on_a_skull(printed, face, place, body):
    hero = printed(f"{PIT}; barbarian roll 1 2; barbarian move e1 dice {face}")["barbarian"]
    assert (hero.place, hero["body"]) == (place, body)


def test_a_jump_needs_a_free_landing(printed):
    assert printed(f"{PIT}; gm move elf e1").refused("barbarian move f1").rule == "hq.trap.jump"


def test_monsters_roll_to_jump_too(printed):
    scene = printed(f"{PIT}; gm place orc e1; gm turn orc-1; orc-1 move c1 dice skull")
    assert not scene["orc-1"].in_play


def test_pass_through_rock_enters_an_unseen_room_once(dungeon):
    scene = dungeon('monsters = [{ kind = "orc", at = "i4" }]', "gm turn elf")
    scene.play("elf cast pass-through-rock; elf move f3 dice 6 6")
    assert (scene["elf"].place, scene["orc-1"].place) == ("f3", "i4")
    assert scene.play("elf end; gm turn elf").refused("elf move e3").rule == "hq.move.steps"


@pytest.mark.parametrize(
    "hidden",
    ['monsters = [{ kind = "orc", at = "f3" }]', 'furniture = [{ kind = "tomb", at = "f3" }]'],
)
def test_pass_through_rock_stops_short_of_what_stands_behind_the_wall(dungeon, hidden):
    scene = dungeon(hidden, "gm turn elf; elf cast pass-through-rock; elf move g3 dice 6 6")
    assert (scene["elf"].place, scene["elf"]["movement"]) == ("e3", 9)


def test_a_move_that_gets_nowhere_leaves_a_hero_in_the_pit(dungeon):
    scene = dungeon('monsters = [{ kind = "orc", at = "f3" }]', "gm spring pit elf e3; gm turn elf")
    scene.play("elf cast pass-through-rock; elf move g3 dice 6 6")
    assert (scene["elf"].place, scene["elf"]["defend"]) == ("e3", 1)


def test_veil_of_mist_passes_through_monsters_once(printed):
    scene = printed("gm place orc d2 d3 d4; gm turn wizard; wizard cast veil-of-mist")
    assert scene.play("wizard move e3 dice 6 6; wizard end")["wizard"].place == "e3"
    assert scene.play("gm turn wizard").refused("wizard move c3").rule == "hq.move.through"


def test_six_heroes_start_on_and_beside_the_stairway(dungeon):
    scene = dungeon(party="".join(f'[[hero]]\nname = "{n}x"\nclass = "dwarf"\n' for n in "abcdef"))
    places = set(scene.game.now.state.places.values())
    assert len(places) == 6
    assert {"b2", "c2", "b3", "c3"} < places < {"b2", "c2", "b3", "c3", "d2", "d3", "b4", "c4"}
