import pytest

PRICES = {
    "staff": 100,
    "shortsword": 150,
    "hand-axe": 150,
    "spear": 150,
    "broadsword": 250,
    "crossbow": 350,
    "battle-axe": 400,
    "helmet": 120,
    "shield": 100,
    "chain-mail": 450,
    "plate": 850,
    "bracers": 200,
    "cloak": 350,
    "trap-kit": 250,
}
WIZARDS = ("bracers", "cloak")


@pytest.mark.parametrize(("item", "price"), PRICES.items())
def test_prices_and_who_may_buy(town, item, price):
    buyer, other = ("wizard", "elf") if item in WIZARDS else ("elf", "wizard")
    town.play(f"gm set {buyer} gold {price - 1}; gm set {other} gold 1000")
    assert f"That takes {price} gold" in town.refused(f"{buyer} buy {item}").reason
    town.play(f"gm add {buyer} gold 1; {buyer} buy {item}")
    assert (town[buyer]["gold"], item in town[buyer].items("ready")) == (0, True)
    assert (f"{other} buy {item}" in town.actions) == (item in ("staff", "trap-kit"))


@pytest.mark.parametrize(
    ("weapon", "dice", "diagonal"),
    [
        ("staff", 2, True),
        ("shortsword", 2, True),
        ("hand-axe", 2, False),
        ("spear", 2, True),
        ("broadsword", 3, False),
        ("battle-axe", 4, False),
    ],
)
def test_a_weapon_replaces_the_attack_dice(printed, weapon, dice, diagonal):
    scene = printed(f"gm move barbarian e2; gm place orc e3 d3; gm give barbarian {weapon}")
    assert ("barbarian attack orc-2" in scene.actions) == diagonal
    assert scene.play(f"barbarian attack orc-1 with {weapon} 0 skulls").rolls()[0].count == dice


def test_the_crossbow_shoots_at_anyone_but_a_neighbour(printed):
    scene = printed("gm give dwarf crossbow; gm place orc d2 e4; barbarian end")
    assert scene.refused("dwarf attack orc-1 with crossbow").rule == "hq.item.crossbow"
    assert scene.play("dwarf attack orc-2 0 skulls").rolls()[0].count == 3


@pytest.mark.parametrize("weapon", ["hand-axe", "spear"])
def test_a_thrown_weapon_is_lost(printed, weapon):
    scene = printed(f"gm give barbarian {weapon}; gm place orc e4")
    scene.play(f"barbarian throw {weapon} orc-1 0 skulls")
    assert (scene.rolls()[0].count, scene["barbarian"].items()) == (2, [])


@pytest.mark.parametrize(
    ("hero", "items", "defend", "move_dice"),
    [
        ("dwarf", "helmet", 3, 2),
        ("dwarf", "helmet helmet", 3, 2),
        ("dwarf", "shield helmet", 4, 2),
        ("dwarf", "chain-mail", 3, 2),
        ("dwarf", "helmet shield plate", 6, 1),
        ("dwarf", "battle-axe shield", 2, 2),
        ("wizard", "bracers cloak", 4, 2),
    ],
)
def test_armour(town, hero, items, defend, move_dice):
    town.play(f"gm set {hero} gold 2000;" + ";".join(f"{hero} buy {i}" for i in items.split()))
    assert (town[hero]["defend"], town[hero]["move-dice"]) == (defend, move_dice)


def test_taking_up_a_shield_stows_the_battle_axe(town):
    town.play("gm set dwarf gold 500; dwarf buy battle-axe; dwarf buy shield; dwarf equip shield")
    assert town["dwarf"].items("stowed") == ["battle-axe"]
    assert (town["dwarf"]["attack"], town["dwarf"]["defend"]) == (2, 3)


def test_items_and_gold_pass_to_a_neighbour(printed):
    scene = printed("gm give barbarian helmet; gm set barbarian gold 30")
    assert scene.refused("barbarian give helmet wizard").rule == "hq.combat.gear"
    scene.play("barbarian give helmet dwarf; barbarian pay 20 elf")
    assert (scene["dwarf"]["defend"], scene["elf"]["gold"]) == (3, 20)
    assert (
        scene.refused("barbarian pay 20 elf").reason == "That takes 20 gold, and Barbarian has 10."
    )


@pytest.fixture
def drunk(printed):
    stage = "gm move barbarian e2; gm place orc e3 body=9"
    return lambda potion: printed(f"{stage}; gm give barbarian {potion}; barbarian drink {potion}")


@pytest.mark.parametrize(("before", "after"), [(1, 5), (6, 8)])
def test_healing_gives_four_body_up_to_the_starting_value(printed, before, after):
    scene = printed(f"gm set barbarian body {before}; gm give barbarian healing-potion")
    hero = scene.play("barbarian drink healing-potion")["barbarian"]
    assert (hero["body"], hero.items()) == (after, [])


def test_strength_lasts_one_attack(drunk):
    scene = drunk("strength-potion").play("barbarian attack orc-1 0 skulls")
    assert (scene.rolls()[0].count, scene["barbarian"]["attack"]) == (5, 3)


def test_resilience_lasts_one_defence(drunk):
    scene = drunk("resilience-potion").play("gm turn orc-1; orc-1 attack barbarian 1 skull 1 block")
    assert (scene.rolls("defence")[0].count, scene["barbarian"]["defend"]) == (4, 2)


def test_speed_lasts_one_move(drunk):
    hero = drunk("speed-potion").play("barbarian roll 6 6 6 6")["barbarian"]
    assert (hero["movement"], hero["move-dice"]) == (24, 2)


def test_heroic_brew_gives_two_attacks(drunk):
    scene = drunk("heroic-brew").play("barbarian attack orc-1 1 skull 0 blocks;" * 2)
    assert scene["orc-1"]["body"] == 7
    assert scene.refused("barbarian attack orc-1").rule == "hq.turn.structure"


def test_holy_water_kills_one_undead_in_place_of_an_attack(printed):
    scene = printed("gm give barbarian holy-water; gm place mummy e4 body=3; gm place orc e2")
    assert scene.refused("barbarian douse orc-1").rule == "hq.potion"
    scene.play("barbarian douse mummy-1")
    assert (scene["mummy-1"].in_play, scene["barbarian"].items()) == (False, [])
    assert scene.refused("barbarian attack orc-1").rule == "hq.turn.structure"
