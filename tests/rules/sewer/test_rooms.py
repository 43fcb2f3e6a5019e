import pytest

SHANTY = "dungeon-cell"


def test_the_smugglers_base(sewer):
    s = sewer("guard-room").play("gm place orc m42")
    assert s.refused("al search rope rope").rule == "sewer.room.smugglers-base"
    s.slay("orc").play("al search rope rope dice 5 4")
    assert (s["al"].items(), s["al"]["gold"], s.game.now.phase) == (
        ["sword", "lantern", "rope"],
        0,
        "power",
    )
    assert s.on().refused("al search axe axe").rule == "sewer.room.smugglers-base"
    assert sewer().refused("al search axe axe").rule == "sewer.room.smugglers-base"


@pytest.mark.parametrize(("ruling", "found"), [("no", []), ("yes", ["spear"])])
def test_stock_of_seven_or_more_is_not_to_be_found(sewer, ruling, found):
    s = sewer("guard-room", options={"smuggler-six-finds": ruling})
    assert s.play("al search spear crossbow dice 6 5")["al"].items()[2:] == found


def test_shanty_town_restores_fatigue_and_has_no_unexpected_events(sewer):
    s = sewer(SHANTY).play("gm set al fatigue 0; al end; dice 1")
    assert (s["al"]["fatigue"], s.question) == (12, None)


def test_but_only_while_everyone_is_inside(sewer):
    s = sewer(SHANTY, "al wizard", "bo wizard", at="m40").play("next; al explore card st10").on()
    assert s.put(bo="n40").to_power().play("dice 1").question.purpose == "event"


def test_no_magic_or_healing_from_it_or_into_it(sewer):
    gear = 'wounds = 3 | spells = ["iron-skin"] | gear = ["bandages", "lime-powder"]'
    s = sewer(SHANTY, f"al wizard | {gear}", "bo wizard | wounds = 3", at="m40")
    s.play("next; al explore card st10").on().play("gm effect al glop-foot")
    lines = ["al cast iron-skin al", "al use bandages", "al use lime-powder"]
    assert {s.refused(line).rule for line in lines} == {"sewer.room.shanty-ban"}
    s.put(al="n40", bo="m40")
    assert s.refused("al cast iron-skin bo").rule == "sewer.room.shanty-ban"
    assert s.refused("al use bandages bo").rule == "sewer.room.shanty-ban"
    s.play("; ".join(lines))
    assert [s["al"][stat] for stat in ("toughness", "wounds", "move", "power")] == [5, 12, 4, 2]


def test_market_order_and_stock(sewer):
    s = sewer(SHANTY, "bo dwarf | gold = 100 | wounds = 2", "al elf | gold = 100").play(
        "market dice 5 1"
    )
    assert s.question.figure == "al"
    s.play("choose lime-powder; dice 3")
    assert "lime-powder" not in s.question.options
    s.play("choose rat-kabob; dice 3; dice 4; choose 4")
    assert (s.each("gold", "al", "bo"), s["bo"].items().count("rat-kabob")) == ([100, 60], 4)
    assert s.refused("bo use rat-kabob").rule == "sewer.room.shanty-ban"
    assert s.refused("market").rule == "sewer.market.order"


@pytest.mark.parametrize(
    ("item", "price", "stock"),
    [
        ("rag-garments", 10, 2),
        ("lime-powder", 20, 4),
        ("sewer-pipe", 10, 3),
        ("metal-shield", 20, 4),
        ("skiff", 100, 6),
    ],
)
def test_the_markets_prices_and_a_success_does_not_exhaust_an_item(sewer, item, price, stock):
    s = sewer(SHANTY, "al wizard | gold = 100", "bo wizard | gold = 100").play("market dice 1 1")
    s.play(f"choose {item}; dice {stock}; choose {item}; dice {stock - 1}")
    assert s.each("gold", "al", "bo") == [100 - price, 100]
    assert (item in s["al"].items(), item in s["bo"].items()) == (True, False)


def test_he_must_be_able_to_pay(sewer):
    s = sewer(SHANTY, "al wizard | gold = 19").play("market dice 1")
    assert s.question.options == ("rat-kabob", "rag-garments", "sewer-pipe", "nothing")


def test_a_kabob_takes_willpower(sewer):
    s = sewer("hall", 'al wizard | wounds = 5 | gear = ["rat-kabob", "rat-kabob"]')
    assert (
        s.play("al use rat-kabob dice 3").refused("al use rat-kabob").rule
        == "sewer.item.rat-kabob-eat"
    )
    s.next_round().play("al use rat-kabob dice 4")
    assert (s["al"]["wounds"], s["al"].items().count("rat-kabob")) == (9, 1)


@pytest.mark.parametrize(("die", "ambushed"), [(5, False), (6, True)])
def test_rags_make_an_ambush_harder(sewer, die, ambushed):
    hero = 'al wizard | gear = ["rag-garments", "rag-garments", "furs"]'
    s = sewer("hall", hero, content="[monsters.orc.profile]\nambush = 5")
    assert bool(s.play(f"gm place orc dice {die}").question) == ambushed


@pytest.mark.parametrize("rank", ["imperial-noble", "lord-of-aenarion"])
def test_the_well_born_carry_rags_and_never_wear_them(sewer, rank):
    s = sewer(SHANTY, f'al wizard | gold = 10 | effects = ["{rank}"]')
    s.play("market dice 1; choose rag-garments; dice 2")
    assert s["al"].items("stowed") == ["rag-garments"]
    assert s.refused("al ready rag-garments").rule == "sewer.item.rag-garments-refusal"


def test_lime_powder_is_not_wasted_and_gives_no_immunity(sewer):
    s = sewer("hall", 'al wizard | gear = ["lime-powder"]')
    assert s.refused("al use lime-powder").rule == "sewer.item.lime-powder"
    s.play("gm event glop-foot; al use lime-powder; gm event glop-foot")
    assert (s["al"]["move"], s["al"].items()) == (3, ["lantern"])


@pytest.mark.parametrize(("ruling", "lost"), [("replaces", 3), ("adds", 6)])
def test_a_length_of_pipe(sewer, ruling, lost):
    s = sewer("hall", 'al dwarf | gear = ["sewer-pipe"]', options={"pipe-weapon-strength": ruling})
    s.play("gm place gigantic-spider n40; al attack gigantic-spider-1 dice 3 6")
    assert s["gigantic-spider-1"]["wounds"] == 20 - lost


def test_a_metal_shield_counts_against_the_blow_that_wrecks_it(sewer):
    s = sewer("hall", 'al wizard | gear = ["metal-shield"]').play("gm place minotaur n40; al end")
    assert "metal-shield" in s.play("minotaur-1 attack al dice 3; dice 1 1")["al"].items()
    s.play("minotaur-1 attack al dice 3; dice 1 6")
    assert (s["al"]["wounds"], s["al"].items()) == (12 - 2 - 7, ["lantern"])


def crumbling(sewer, dice, *heroes, at="k41"):
    """The first die counts columns from j, and the second rows from 39."""
    return sewer("torture-chamber", *heroes, at=at).to_power().play(f"dice 6; dice {dice}")


def rubble(scene):
    return sorted(feature.places[0] for feature in scene.features("rubble"))


@pytest.mark.parametrize(
    ("dice", "fallen"), [("1 4", ["j42"]), ("4 1", ["m39"]), ("5 1", []), ("2 6", [])]
)
def test_where_a_block_falls(sewer, dice, fallen):
    assert rubble(crumbling(sewer, dice)) == fallen


@pytest.mark.parametrize(("dice", "wounds"), [("4", 12), ("3 5", 7)])
def test_a_block_moves_whoever_is_under_it(sewer, dice, wounds):
    s = crumbling(sewer, "2 3").play(f"dice {dice}; choose j42")
    assert (s["al"].place, s["al"]["wounds"], rubble(s)) == ("j42", wounds, ["k41"])
    assert s.refused("al move k41").rule == "whq.move.block"


def test_pushing_a_row_of_blocks(sewer):
    s = crumbling(sewer, "2 3", "al barbarian", at="j41").to_power().play("dice 6; dice 3 3")
    assert rubble(s.play("al push k41 dice 3")) == ["k41", "l41"]
    assert rubble(s.on().play("al push k41 dice 4")) == ["l41", "m41"]
    assert s["al"].place == "j41"
    assert s.on().put(al="k41").refused("al push l41").rule == "sewer.room.crumbling-push"
    assert rubble(s.put(al="l40").play("al push l41 dice 3")) == ["l42", "m41"]
