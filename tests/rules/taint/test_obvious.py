import pytest

ORC_ATTACKS = "gm place orc b3; gm turn orc-1; orc-1 attack barbarian"
DOORWAY = "gm place door e3 f3; gm change e3 open; gm move barbarian e3; gm place orc f3"


@pytest.mark.parametrize("square", ["b3", "b4"])
def test_extra_fingers_cost_a_die_near_and_far(printed, square):
    lines = f"gm place orc {square}; barbarian attack orc-1 0 skulls"
    assert printed("extra-fingers", lines, gear=["crossbow"]).dice("attack") == [2]


@pytest.mark.parametrize("least", [1, 0])
def test_the_floor_of_a_dice_pool(printed, least):
    scene = printed("extra-fingers", options={"minimum-combat-dice": least}, kind="wizard")
    assert scene["wizard"]["attack"] == least


@pytest.mark.parametrize(
    ("gift", "item", "defend"),
    [
        ("tentacle-face", "helmet", 3),
        ("massively-obese", "chain-mail", 4),
        ("massively-obese", "plate", 4),
    ],
)
def test_what_no_longer_fits_comes_off_and_is_kept(printed, gift, item, defend):
    scene = printed(gift, gear=sorted({item, "helmet", "shield"}))
    assert (scene["barbarian"].items("stowed"), scene["barbarian"]["defend"]) == ([item], defend)
    assert scene.refused(f"barbarian equip {item}").rule == f"taint.obvious.{gift}"


@pytest.mark.parametrize("dice", ["0 skulls", "1 skull 0 blocks"])
def test_spines_strike_back_hit_or_miss_with_one_unmodified_die(printed, dice):
    scene = printed("spines nurgling-pets", f"{ORC_ATTACKS} {dice}; dice skull; dice skull white")
    assert (scene.dice("spines"), scene["orc-1"].in_play) == ([1], False)


def test_the_dead_have_no_spines(printed):
    assert printed("spines", f"{ORC_ATTACKS} 1 skull 0 blocks", wounds=7).question is None


def test_spines_ignore_missiles(printed):
    lines = "gm give elf crossbow; gm move elf e2; gm turn elf; elf attack barbarian 0 skulls"
    assert printed("spines", lines).question is None


def test_scaly_skin_stacks_with_armour(printed):
    assert printed("scaly-skin", gear=["chain-mail", "helmet"])["barbarian"]["defend"] == 5


@pytest.mark.parametrize(("penalty", "defence"), [("attack-and-defence", 2), ("attack-only", 4)])
def test_very_tall_stoops_in_a_doorway(printed, penalty, defence):
    scene = printed("very-tall", DOORWAY, {"very-tall-penalty": penalty}, gear=["plate"])
    assert scene.play("barbarian attack orc-1 0 skulls").dice("attack") == [1]
    scene.play("gm turn orc-1; orc-1 attack barbarian 1 skull 1 block")
    assert scene.dice("defence") == [defence]


def test_very_tall_strides_and_fights_freely_in_a_room(printed):
    lines = "gm place orc b3; barbarian attack orc-1 0 skulls; barbarian roll dice 1 1"
    scene = printed("very-tall", lines)
    assert (scene.dice("attack"), scene.rolls("movement")[0].result) == ([3], 4)


def test_the_tail_stings_one_neighbour_or_none(printed):
    scene = printed("scorpion-tail", "gm place orc b3 d4; barbarian attack orc-1 0 skulls")
    assert scene.question.options == ("orc-1", "nobody", "elf")
    assert scene.play("nobody").rolls() == []
    scene.play("gm turn barbarian; barbarian attack orc-1 0 skulls; orc-1; dice s; dice w w")
    assert not scene["orc-1"].in_play


def test_the_option_that_the_tail_stings_all(printed):
    lines = "gm place orc b3; barbarian attack orc-1 0 skulls; dice s; dice s s; dice s; dice s s"
    scene = printed("scorpion-tail", lines, {"scorpion-targets": "all-adjacent"})
    assert (scene["elf"]["body"], scene["orc-1"].in_play) == (5, False)


@pytest.mark.parametrize(
    ("gear", "ruling", "dice"),
    [
        ("broadsword shortsword hand-axe spear", "best-plus-one", 5),
        ("battle-axe shortsword hand-axe", "best-plus-one", 5),
        ("broadsword shortsword hand-axe shield", "best-plus-one", 4),
        ("battle-axe shield shortsword", "best-plus-one", 4),
        ("broadsword shortsword hand-axe", "sum", 7),
    ],
)
def test_tentacles_have_three_hands(printed, gear, ruling, dice):
    scene = printed("tentacles", "gm place orc b3", {"tentacle-dice": ruling}, stowed=gear.split())
    scene.play(";".join(f"barbarian equip {item}" for item in gear.split()))
    assert scene.play("barbarian attack orc-1 0 skulls").dice("attack") == [dice]


def test_tentacles_have_every_weapons_reach(printed):
    lines = "gm place orc c3; barbarian attack orc-1 0 skulls"
    assert printed("tentacles", lines, gear=["broadsword", "spear"]).dice("attack") == [4]


@pytest.mark.parametrize(("total", "squares"), [(2, 1), (4, 1), (9, 6)])
def test_wings_slow_to_no_less_than_one(printed, total, squares):
    assert printed("wings", f"barbarian roll total {total}").rolls()[0].result == squares


def test_wings_block_a_corridor(printed):
    lines = "gm place rubble a2; gm move barbarian b1; gm move elf a1; gm turn elf; elf roll 6"
    assert printed("wings", lines).refused("elf move c1").rule == "taint.obvious.wings-block"


def test_wings_are_attacked_only_from_the_way_of_the_last_step(printed):
    scene = printed("wings", "gm place orc b4 c3; barbarian move b3 total 4; end; elf end")
    assert scene.refused("orc-2 attack barbarian").rule == "taint.obvious.wings-front"
    assert scene.play("orc-1 attack barbarian 1 skull 0 blocks")["barbarian"]["body"] == 7
    assert scene.refused("barbarian face east").rule == "taint.obvious.wings-front"


def test_missiles_must_come_from_the_forward_arc(printed):
    lines = "gm give elf crossbow; gm move elf d4; barbarian face west; gm turn elf"
    scene = printed("wings", lines)
    assert scene.refused("elf attack barbarian").rule == "taint.obvious.wings-front"
    assert scene.play("barbarian face east; elf attack barbarian 0 skulls").dice("attack") == [3]


def test_the_option_that_no_armour_at_all_fits(printed):
    keys = {"gear": ["helmet", "shield", "plate"], "tainted": ["massively-obese"]}
    scene = printed(options={"obese-bans": "all-armour"}, **keys)
    assert scene["barbarian"].items("ready") == []
    assert scene.play("gm purify barbarian; barbarian equip helmet")["barbarian"]["defend"] == 3
