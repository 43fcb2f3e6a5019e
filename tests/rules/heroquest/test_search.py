from collections import Counter

import pytest

SEARCH = "barbarian search treasure"


def deck(scene):
    return Counter(scene.game.now.state.pools["treasure"])


@pytest.mark.parametrize("sought", ["treasure", "traps"])
@pytest.mark.parametrize(
    "stage",
    [
        "gm place orc e4",
        "gm move barbarian b1; gm place orc z1",
        "gm move barbarian e2; gm place secret-door e2 f2; gm place orc f2",
    ],
)
def test_no_search_near_a_monster(dungeon, stage, sought):
    assert dungeon("", stage).refused(f"barbarian search {sought}").rule == "hq.search.allowed"


def test_a_monster_in_the_next_room_does_not_matter(dungeon):
    assert SEARCH in dungeon("", "gm place secret-door e2 f2; gm place orc f2").actions


def test_quest_treasure_comes_first_and_then_cards(dungeon):
    scene = dungeon('treasure = [{ at = "e4", gold = 70, items = ["helmet"] }]', SEARCH)
    assert (scene["barbarian"]["gold"], scene["barbarian"]["defend"]) == (70, 3)
    assert scene.play(f"gm turn barbarian; {SEARCH} card gold-25")["barbarian"]["gold"] == 95


def test_a_corridor_may_be_searched(dungeon):
    assert dungeon("", f"gm move barbarian b1; {SEARCH} card gold-10")["barbarian"]["gold"] == 10


def test_the_deck(dungeon):
    gold = {"gold-10": 1, "gold-20": 1, "gold-25": 2, "gold-50": 3, "gold-100": 1, "gold-hoard": 1}
    singles = ["heroic-brew", "holy-water", "resilience-potion", "speed-potion", "strength-potion"]
    others = {"healing-potion": 2, "nothing": 1, "trap": 3, "wandering-monster": 5}
    assert deck(dungeon()) == gold | dict.fromkeys(singles, 1) | others


@pytest.mark.parametrize("gold", [10, 20, 25, 50, 100])
def test_gold_cards_stay_out(dungeon, gold):
    scene = dungeon("", f"{SEARCH} card gold-{gold}")
    assert (scene["barbarian"]["gold"], deck(scene).total()) == (gold, 24)


def test_a_card_that_is_out_cannot_be_drawn(dungeon):
    scene = dungeon("", f"{SEARCH} card holy-water; dwarf search treasure")
    assert scene["barbarian"].items() == ["holy-water"]
    assert scene.refused("card holy-water").rule == "hq.treasure.uk"


def test_the_hoard_costs_the_next_turn(dungeon):
    scene = dungeon("", f"{SEARCH} card gold-hoard; dice 4; dwarf search traps; elf search traps")
    assert scene.play("elf end; wizard end")["barbarian"]["gold"] == 40
    assert "dwarf end" in scene.actions


def test_a_trap_card_costs_one_body_and_goes_back(dungeon):
    scene = dungeon("", f"{SEARCH} card trap")
    assert (scene["barbarian"]["body"], deck(scene)["trap"]) == (7, 3)


def test_the_wandering_monster_attacks_at_once(dungeon):
    scene = dungeon("", f"gm move elf e4; {SEARCH} card wandering-monster; 2 skulls 0 blocks")
    assert (scene["orc-1"].place, scene["barbarian"]["body"]) == ("b3", 6)
    assert deck(scene)["wandering-monster"] == 5


def test_with_no_room_the_wandering_monster_does_not_attack(dungeon):
    scene = dungeon("", f"{SEARCH} card wandering-monster")
    assert (scene["orc-1"].place in ("d2", "b4"), scene.question) == (True, None)


@pytest.mark.parametrize(("start", "end"), [("e2", "f2"), ("f2", "e2")])
def test_a_secret_door_is_found_open_from_either_side(dungeon, start, end):
    scene = dungeon('secret_doors = ["e2 f2"]', f"gm move barbarian {start}")
    scene.play(f"barbarian search traps; barbarian move {end} dice 1 1")
    assert scene["barbarian"].place == end


def test_a_search_sets_out_pits_and_blocks_and_spoils_the_rest(dungeon):
    traps = {"pit": "d2", "block": "d3", "spear": "d4", "chest": "e4"}
    rows = "".join(f'[[traps]]\nkind = "{kind}"\nat = "{at}"\n' for kind, at in traps.items())
    scene = dungeon(f'{rows}[[traps]]\nkind = "spear"\nat = "f2"', "barbarian search traps")
    left = {f.places[0]: f.audience for f in scene.game.now.state.features.values()}
    assert left == {"b2": "", "d2": "", "d3": "", "f2": "gm"}
