import pytest
from delving import delve

TWO = ("al dwarf | gold = 1000", "bo dwarf | gold = 1000")
QUIET = "dice 2 2"


def bound_for(settlement, *heroes):
    return delve(*heroes or TWO).play(f"gm won; gm quest the-cold-stair; travel {settlement}")


def arrived(settlement, *heroes):
    s = bound_for(settlement, *heroes)
    while s.question:
        s.play(QUIET)
    return s


@pytest.mark.parametrize(("settlement", "weeks"), [("village", 2), ("town", 4), ("city", 6)])
def test_one_hazard_a_week(settlement, weeks):
    s = bound_for(settlement).play(";".join([QUIET] * (weeks - 1)))
    assert (s.game.now.phase, s.play(QUIET).game.now.phase) == ("journey", "settlement")


def test_the_uneventful_weeks():
    s = bound_for("city")
    for dice in ("2 2", "2 4", "3 3", "4 4", "5 1", "5 6"):
        assert "An uneventful week." in s.play(f"dice {dice}").story
    assert s.each("gold", "al", "bo") == [1000, 1000]


@pytest.mark.parametrize(
    ("answers", "gold", "weeks"),
    [
        ("no", [1000, 1000], 1),
        ("yes; dice 2 3 4", [970, 960], 1),
        ("yes; dice 3 3 4", [1060, 1080], 1),
        ("yes; dice 5", [1100, 1100], 2),
    ],
)
def test_the_prisoner(answers, gold, weeks):
    s = bound_for("village").play(f"dice 2 5; {answers}")
    assert s.each("gold", "al", "bo") == gold
    assert s.play(";".join([QUIET] * weeks)).game.now.phase == "settlement"


@pytest.mark.parametrize(
    ("dice", "gold", "armed"),
    [
        ("1 3 4", 300, False),
        ("2 3 4", 300, True),
        ("3", 1000, False),
        ("4 3", 1030, True),
        ("5 3", 1150, True),
        ("6 3", 1300, True),
    ],
)
def test_the_ambush(dice, gold, armed):
    s = bound_for("village", TWO[0]).play(f"dice 4 6; dice {dice}")
    assert (s["al"]["gold"], "sword" in s["al"].items()) == (gold, armed)


@pytest.mark.parametrize(
    ("answers", "gold"),
    [
        ("yes; dice 2 5", [960, 900]),
        ("no; dice 3 4; dice 4 3", [1000, 1000]),
        ("no; dice 3 4; dice 3 3; dice 2 5", [900, 750]),
    ],
)
def test_the_brigands(answers, gold):
    assert bound_for("village").play(f"dice 6 2; {answers}").each("gold", "al", "bo") == gold


@pytest.mark.parametrize(("settlement", "dice"), [("village", 1), ("town", 2), ("city", 3)])
def test_the_stock_roll(settlement, dice):
    assert arrived(settlement).play("al buy rope").question.dice == dice


WARES = """provisions 50 5, bandages 50 7, rope 30 5, sword 200 5, axe 150 4, dagger 75 4,
spear 200 8, battle-axe 500 8, halberd 250 7, short-bow 150 5, longbow 300 8, crossbow 1000 9,
pistol-crossbow 1500 10, arrows 20 3, quarrels 30 3, leather-armour 40 5, chain-mail 500 5,
light-armour 1000 7, heavy-armour 4000 8, shield 300 4, open-helmet 500 7"""


def test_every_price_and_stock_number():
    s = arrived("town", "al dwarf | gold = 20000 | gear = []", "bo dwarf | gold = 20000")
    for item, price, stock in map(str.split, WARES.split(",")):
        purse = s["al"]["gold"]
        s.play(f"bo buy {item} total {int(stock) - 1}; al buy {item} total {stock}")
        assert (s["al"].items()[-1], s.each("gold", "al", "bo")) == (
            item,
            [purse - int(price), 20000],
        )
        assert s.refused(f"bo buy {item}").rule == "whq.stock"


def test_nobody_buys_on_credit():
    assert "4000" in arrived("city").refused("al buy heavy-armour").reason


def test_the_party_goes_on_to_the_next_dungeon_and_is_written_out_the_same():
    s = arrived("village").play("al buy shield dice 4; depart; card hall").on()
    assert (s.game.now.phase, s["al"]["armour"], s["al"]["gold"]) == ("warriors", 1, 700)
    assert (
        type(s)("warhammer-quest", party=s.game.party()).play("card stairway").game.party()
        == s.game.party()
    )


@pytest.mark.parametrize("typed", ["51", "dice 51", "5 1", "dice 5, 1"])
def test_a_hazard_roll_is_typed_as_its_dice_or_as_the_number_in_the_table(typed):
    assert "An uneventful week." in bound_for("city").play(typed).story


def test_a_hazard_roll_asks_for_the_tens_first_and_offers_every_result():
    s = bound_for("city")
    assert s.question.text.endswith("Give the tens first.")
    assert {f"{tens} {units}" for tens in "123456" for units in "123456"} == set(s.question.options)
    assert s.refused("27").reason == "A d6 die has no face '7'."
