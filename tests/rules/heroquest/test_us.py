"""The US edition. Expected values are those of the rules, not of box.toml."""

from collections import Counter

import pytest

import questlog
from questlog.scene import Scene

US = {"hq-edition": "us"}
ROCKY = """title = "Rock"
stairway = "a1"
board = ["aa#bb", "aa#bb"]
"""


@pytest.fixture
def us(dungeon):
    return lambda lines="", keys="": dungeon(keys, lines, options=US)


def trap(kind, at="d2", more=""):
    return f'traps = [{{ kind = "{kind}", at = "{at}"{more} }}]'


def features(scene):
    return scene.game.now.state.features


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("goblin", [10, 2, 1, 1, 1]),
        ("orc", [8, 3, 2, 1, 2]),
        ("fimir", [6, 3, 3, 2, 3]),
        ("skeleton", [6, 2, 2, 1, 0]),
        ("zombie", [5, 2, 3, 1, 0]),
        ("mummy", [4, 3, 4, 2, 0]),
        ("chaos-warrior", [7, 4, 4, 3, 3]),
        ("gargoyle", [6, 4, 5, 3, 4]),
    ],
)
def test_monsters(us, kind, line):
    monster = us(f"gm place {kind} e4")[f"{kind}-1"]
    assert [monster[stat] for stat in ("move", "attack", "defend", "body", "mind")] == line


def test_heroes_start_armed_unless_their_gear_is_stated(us):
    scene = us()
    weapons = [scene[hero].items()[0] for hero in ("barbarian", "dwarf", "elf", "wizard")]
    assert weapons == ["broadsword", "shortsword", "shortsword", "dagger"]
    party = scene.play("gm take dwarf shortsword").game.party()
    again = Scene(party=party, options=US)
    assert (again["barbarian"].items(), again["dwarf"].items()) == (["broadsword"], [])


def test_a_quest_chooses_the_edition_unless_the_gm_has(dungeon):
    keys, line = 'edition = "us"', "gm place gargoyle e4"
    assert dungeon(keys, line)["gargoyle-1"]["body"] == 3
    assert dungeon(keys, line, options={"hq-edition": "uk"})["gargoyle-1"]["body"] == 1
    later = dungeon(keys, f"gm won; gm quest tallow-cellars; depart; {line}")
    assert later["gargoyle-1"]["body"] == 1


def test_the_treasure_deck(us):
    gold = {f"gold-{n}": 2 for n in (15, 25, 35, 50)}
    potions = {"healing-potion": 3, "heroic-brew": 1, "defence-potion": 1, "strength-potion": 1}
    deck = Counter(us().game.now.state.pools["treasure"])
    assert deck == gold | potions | {"hazard": 4, "wandering-monster": 6}


def test_a_hazard_wounds_ends_the_turn_and_goes_back(us):
    scene = us("barbarian search treasure card hazard")
    assert scene["barbarian"]["body"] == 7
    assert scene.refused("barbarian roll").code == "phase"
    assert len(scene.game.now.state.piles["treasure"]) == 24


@pytest.mark.parametrize(
    ("item", "price"),
    {
        "dagger": 25,
        "staff": 100,
        "shortsword": 150,
        "broadsword": 250,
        "longsword": 350,
        "crossbow": 350,
        "battle-axe": 450,
        "helmet": 125,
        "shield": 150,
        "chain-mail": 500,
        "plate": 850,
        "trap-kit": 250,
    }.items(),
)
def test_prices(us, item, price):
    scene = us(f"gm won; gm quest printed; gm set elf gold 1000; elf buy {item}")
    assert scene["elf"]["gold"] == 1000 - price


def test_each_edition_sells_only_its_own(us, town):
    scene = us("gm won; gm quest printed; gm set wizard gold 1000")
    for item in ("hand-axe", "spear", "bracers", "cloak"):
        assert scene.refused(f"wizard buy {item}").code == "unknown"
    for item in ("dagger", "longsword"):
        assert town.refused(f"elf buy {item}").code == "unknown"


@pytest.mark.parametrize(("item", "change"), [("chain-mail", ("add", 1)), ("plate", ("add", 2))])
def test_armour_adds_dice(us, item, change):
    stat = us(f"gm give elf {item}").game.now.state.stats["elf"]["defend"]
    assert (stat.value, (stat.modifiers[-1].op, stat.modifiers[-1].amount)) == (
        2 + change[1],
        change,
    )


def test_weapons(us):
    scene = us("gm place orc d3; gm turn dwarf")
    assert scene.refused("dwarf attack orc-1").rule == "hq.combat.reach"
    scene.play("gm give dwarf longsword; dwarf attack orc-1 0 skulls")
    assert scene.rolls("attack")[0].count == 3
    scene.play("gm turn wizard; wizard throw dagger orc-1 0 skulls")
    assert "dagger" not in scene["wizard"].items()
    scene.play("gm take elf shortsword; gm give elf shield; gm give elf staff stowed; gm turn elf")
    assert scene.play("elf equip staff")["elf"].items("stowed") == ["shield"]
    assert scene.play("gm give wizard staff")["wizard"]["attack"] == 1


def test_potions(us):
    scene = us("gm set barbarian body 1; gm give barbarian healing-potion")
    assert scene.play("barbarian drink healing-potion dice 6")["barbarian"]["body"] == 7
    assert scene.play("gm give elf defence-potion; elf drink defence-potion")["elf"]["defend"] == 4


def test_figures_cut_sight_even_for_missiles_in_a_room(us):
    scene = us("gm give barbarian crossbow; gm place orc e2; gm move wizard e4; gm move elf e3")
    assert scene.refused("barbarian attack orc-1").rule == "hq.los.us"
    assert "barbarian attack orc-1" in scene.play("gm move dwarf b4").actions


def test_grazing_a_figure_does_not_cut_sight(us):
    scene = us("gm give barbarian crossbow; gm place orc d4; gm move wizard e2; gm move elf e3")
    assert "barbarian attack orc-1" in scene.actions


def test_consent_counts_for_nothing(us):
    scene = us("gm move barbarian a1; gm move dwarf b1; gm place orc a2; dwarf consent nobody")
    scene.play("orc-1 consent all; barbarian roll total 4")
    assert {"barbarian move c1", "barbarian move a3"} & set(scene.actions) == {"barbarian move c1"}


def test_the_stairway_and_pits_are_shared(us):
    assert us("barbarian move c2 total 2")["barbarian"].place == "c2"
    scene = us("gm place pit d2; barbarian move d2 total 2; dwarf move d2 total 2")
    assert [(scene[h].place, scene[h]["body"]) for h in ("barbarian", "dwarf")] == [
        ("d2", 7),
        ("d2", 6),
    ]
    assert us("gm move dwarf e2").refused("barbarian move e2").rule == "hq.move.steps"


def test_nobody_dies_of_no_mind(us):
    assert us("gm set elf mind 0")["elf"].in_play


@pytest.mark.parametrize(
    ("answer", "body"), [("healing-potion dice 3", 3), ("heal-body", 4), ("nothing", 0)]
)
def test_a_last_gasp(us, answer, body):
    scene = us("gm give elf healing-potion; gm set elf body 1; gm spring pit elf")
    assert scene.question.options == ("healing-potion", "heal-body", "nothing")
    scene.play(f"choose {answer}")
    assert (scene["elf"]["body"], scene["elf"].in_play) == (body, body > 0)


def test_no_healing_spell_for_one_who_has_acted(us):
    scene = us("gm turn elf; elf search traps; gm set elf body 1; gm spring pit elf")
    assert not scene["elf"].in_play


def test_treasure_is_sought_once_by_each_hero_and_only_in_rooms(us):
    scene = us("barbarian search treasure", 'treasure = [{ at = "e4", gold = 70 }]')
    assert scene.play("gm turn barbarian").refused("search treasure").rule == "hq.search.treasure"
    scene.play("gm turn dwarf; search treasure card gold-15")
    assert (scene["barbarian"]["gold"], scene["dwarf"]["gold"]) == (70, 15)
    scene.play("gm move elf a1; gm turn elf")
    assert scene.refused("search treasure").rule == "hq.search.treasure"


def test_a_monster_in_sight_forbids_all_searches_but_for_treasure(us):
    scene = us("gm move barbarian e3; open f3; gm place orc f3", 'doors = ["e3 f3"]')
    assert [line for line in scene.actions if "search" in line] == ["barbarian search treasure"]
    assert scene.play("gm place orc e4").refused("search treasure").rule == "hq.search.allowed"


def test_secret_doors_have_their_own_search_and_are_found_shut(us):
    scene = us("barbarian search traps", 'secret_doors = ["e3 f3"]\n' + trap("pit"))
    assert features(scene)["door-e3-f3"].audience == "gm"
    door = features(scene.play("dwarf search doors"))["door-e3-f3"]
    assert (door.audience, door.state) == ("", "closed")
    assert features(scene.play("dwarf open f3 total 6"))["door-e3-f3"].state == "open"


def test_a_found_chest_trap_stays_armed(us):
    keys = 'furniture = [{ kind = "chest", at = "d2" }]\n' + trap("chest", more=", wounds = 3")
    scene = us("barbarian search traps", keys)
    assert features(scene)["chest-trap-d2"].details == {}
    assert scene.play("dwarf search treasure card gold-15")["dwarf"]["body"] == 4
    scene = us("barbarian search traps; dwarf disarm d2 dice skull", keys)
    assert scene.play("elf search treasure card gold-15")["elf"]["body"] == 6


@pytest.mark.parametrize(("face", "place", "body"), [("white", "e2", 7), ("skull", "d2", 6)])
def test_a_dodged_spear_lets_the_move_go_on(us, face, place, body):
    dwarf = us(f"gm turn dwarf; move e2 total 2; dice {face}", trap("spear"))["dwarf"]
    assert (dwarf.place, dwarf["body"]) == (place, body)


def test_a_block_falls_on_the_trap(us):
    keys = trap("block", more=', lands = "d3"')
    scene = us("gm turn dwarf; move d2 total 2; dice skull skull white", keys)
    assert scene.question.options == ("e2", "c2")
    assert (scene.play("e2")["dwarf"]["body"], features(scene)["rubble-d2"].blocks) == (5, "sight")


@pytest.mark.parametrize(("dice", "place"), [("white", "e1"), ("skull; dice skull", "d1")])
def test_any_known_trap_can_be_jumped(us, dice, place):
    scene = us("gm move barbarian c1; gm place spear d1; roll total 3")
    assert scene.play(f"move e1 via d1; dice {dice}")["barbarian"].place == place


def test_monsters_always_clear_pits(us):
    scene = us("gm place orc c1; gm place pit d1; gm turn orc-1; orc-1 move e1 via d1")
    assert (scene["orc-1"].place, scene.rolls()) == ("e1", [])


def test_a_pit_leaves_one_die_and_is_a_room_of_its_own(us):
    keys = 'treasure = [{ at = "e4", gold = 70 }]'
    scene = us("gm place pit d3; gm turn wizard; move d3 total 2; gm turn wizard", keys)
    assert (scene["wizard"]["attack"], scene["wizard"]["defend"]) == (1, 1)
    assert scene.play("search treasure card gold-15")["wizard"]["gold"] == 15


@pytest.mark.parametrize(
    ("hero", "face", "lost"),
    [("dwarf", "skull", 0), ("dwarf", "black", 1), ("elf", "black", 0), ("elf", "skull", 1)],
)
def test_disarming_is_an_action_on_the_trap(us, hero, face, lost):
    scene = us(f"gm give elf trap-kit; gm move {hero} e2; gm place pit d2; gm turn {hero}")
    before = scene[hero]["body"]
    scene.play(f"disarm dice {face}")
    assert (scene[hero].place, before - scene[hero]["body"]) == ("d2", lost)
    assert ("pit-trap-d2" in features(scene)) == bool(lost)
    assert scene.refused(f"{hero} search traps").code == "phase"


@pytest.mark.parametrize(
    ("spell", "dice", "body"),
    [
        ("ball-of-flame", "4 1", 1),
        ("ball-of-flame", "5 4", 2),
        ("ball-of-flame", "5 6", 3),
        ("fire-of-wrath", "4", 2),
        ("fire-of-wrath", "5", 3),
    ],
)
def test_fire_is_resisted_on_five_or_six(us, spell, dice, body):
    scene = us(f"gm place gargoyle e3; gm turn wizard; cast {spell} gargoyle-1 dice {dice}")
    assert scene["gargoyle-1"]["body"] == body


@pytest.mark.parametrize("spell", ["fire-of-wrath", "genie"])
def test_no_spell_strikes_out_of_sight(us, spell):
    assert us("gm place orc h3; gm turn wizard").refused(f"cast {spell} orc-1").rule == "hq.los.us"


def test_courage_is_for_one_attack_and_rock_skin_one_die(us):
    scene = us("gm place orc d3; gm turn wizard; cast courage; gm turn wizard")
    assert scene.play("attack orc-1 0 skulls").rolls("attack")[0].count == 3
    assert scene["wizard"].effects == set()
    assert scene.play("gm turn elf; cast rock-skin")["elf"]["defend"] == 3


def test_sleep_is_broken_only_by_a_six(us):
    scene = us("gm place fimir d3; gm turn wizard; cast sleep fimir-1 dice 5 5 1")
    scene.play("gm turn wizard; attack fimir-1 1 skull")
    assert (scene["fimir-1"]["body"], scene["fimir-1"].effects) == (1, {"asleep"})
    scene.play("wizard end; barbarian end; dwarf end; elf end; dice 1 2 6")
    assert scene["fimir-1"].effects == set()


@pytest.mark.parametrize("target", ["orc-1 dice 1 6", "zombie-1"])
def test_sleep_fails_on_a_six_and_on_the_undead(us, target):
    scene = us(f"gm place orc d3; gm place zombie c4; gm turn wizard; cast sleep {target}")
    assert scene[target.split()[0]].effects == set()


def test_the_veil_passes_monsters(us):
    scene = us("gm move wizard a1; gm place orc b1; gm turn wizard; cast veil-of-mist")
    assert scene.play("move c1 total 2")["wizard"].place == "c1"


@pytest.mark.parametrize(("to", "lives"), [("d2", True), ("c2", False)])
def test_whoever_stops_in_rock_is_lost(to, lives):
    scene = Scene(quest=ROCKY, options=US).play("gm turn elf; cast pass-through-rock")
    assert scene.play(f"move {to} total 9; elf end")["elf"].in_play == lives


def test_in_the_uk_nobody_stops_in_rock():
    scene = Scene(quest=ROCKY).play("gm turn elf; cast pass-through-rock")
    assert scene.refused("move c2").rule == "hq.spell.pass-through-rock"


def test_bots_finish():
    summary = questlog.simulate("heroquest", 2, options=US, save_in=None)
    assert (summary.finished, summary.failures) == (2, [])
