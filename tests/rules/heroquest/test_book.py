import pytest


def search(printed, sought, answer):
    return printed(f"barbarian search {sought}; found {answer}")


def test_gold_and_a_poison_needle(printed):
    scene = search(printed, "treasure", "120 gold and a poison needle")
    assert "poison needle" in scene.question.text
    hero = scene.play("2")["barbarian"]
    assert (hero["gold"], hero["body"], hero.items()) == (120, 6, [])


@pytest.mark.parametrize(
    ("answer", "gold", "body", "items"),
    [
        ("nothing", 0, 8, []),
        ("1,000 gold coins", 1000, 8, []),
        ("50 gold, 1 body", 50, 7, []),
        ("a Potion of Healing and a battleaxe", 0, 8, ["healing-potion", "battle-axe"]),
        ("two potions of healing", 0, 8, ["healing-potion"] * 2),
        ("2 speed potions", 0, 8, ["speed-potion"] * 2),
        ("the brass key; 0", 0, 8, ["brass-key"]),
        ("card; card gold-20", 20, 8, []),
    ],
)
def test_answers_to_a_search_for_treasure(printed, answer, gold, body, items):
    hero = search(printed, "treasure", answer)["barbarian"]
    assert (hero["gold"], hero["body"], hero.items()) == (gold, body, items)


@pytest.mark.parametrize(
    ("answer", "pieces"),
    [
        ("nothing", set()),
        ("a spear trap at d4", set()),
        ("pit trap at d4 and a falling block e3 e4", {"pit-trap-d4", "block-trap-e3"}),
        ("pits at d4, d3 and e4", {"pit-trap-d4", "pit-trap-d3", "pit-trap-e4"}),
        ("a secret door between e3 and f3", {"door-e3-f3"}),
    ],
)
def test_answers_to_a_search_for_traps(printed, answer, pieces):
    assert set(search(printed, "traps", answer).game.now.state.features) == {"stairway", *pieces}


def test_the_wandering_monster_is_asked_for_once(printed):
    scene = search(printed, "treasure", "wandering monster").play("fimir; gm remove fimir-1")
    scene.play("gm turn barbarian; barbarian search treasure found wandering monster")
    assert scene["fimir-2"].in_play


def test_a_named_monster_with_its_own_stats(printed):
    ulag = printed("gm place orc e4 named ulag attack=4 body=2")["ulag"]
    assert (ulag["attack"], ulag["defend"], ulag["body"]) == (4, 2, 2)


def test_a_hidden_monster_waits_for_its_door(printed):
    scene = printed("gm place door e2 f2; gm place orc h3 hidden")
    assert not scene["orc-1"].in_play
    assert scene.play("barbarian open f2 dice 3 3")["orc-1"].place == "h3"


@pytest.mark.parametrize(
    "line",
    [
        "place door d2 e2",
        "place door e2",
        "place table e2 f2",
        "place pit",
        "place block d2 e4",
        "place block d2 d3 d4",
        "spring block elf d2 e4",
    ],
)
def test_a_piece_must_fit(printed, line):
    assert printed().refused(f"gm {line}").rule == "hq.board"


def test_a_monster_needs_a_square(printed):
    assert printed().refused("gm place orc").reason == "Say where it goes."


@pytest.mark.parametrize("line", ["place orc b2", "place rubble b2", "spring pit elf b2"])
def test_a_square_must_be_free(printed, line):
    assert printed().refused(f"gm {line}").code == "occupied"


@pytest.mark.parametrize("line", ["place orc", "spring block elf", "spring pit elf"])
def test_there_is_no_board_in_town(town, line):
    assert town.refused(f"gm {line}").code == "phase"


def test_a_trap_is_sprung_after_the_hero_has_walked_past(printed):
    scene = printed("barbarian move e2 dice 6 6; gm spring pit barbarian d2")
    assert (scene["barbarian"].place, scene["barbarian"]["body"]) == ("d2", 7)
    assert "dwarf end" in scene.actions


@pytest.mark.parametrize("outcome", ["won", "lost"])
def test_the_gm_declares_the_end(printed, outcome):
    scene = printed(f"gm {outcome}")
    assert (scene.game.now.state.outcome, scene.actions) == (outcome, [])


@pytest.mark.parametrize("name", ["quest", "gm", "d2", "elf"])
def test_a_monster_is_numbered_if_its_name_means_something_else(printed, name):
    assert printed(f"gm place orc e4 named {name}")[f"{name}-1"].place == "e4"


@pytest.mark.parametrize(("answer", "last"), [("3 orcs", "orc-3"), ("two mummies", "mummy-2")])
def test_the_book_may_bring_several_monsters(printed, answer, last):
    scene = printed(
        f"gm dice monsters engine; gm dice barbarian engine; search treasure found {answer}"
    )
    assert scene[last].in_play
    assert len(scene.game.now.state.figures) == 4 + int(last[-1])
