import pytest
from delving import delve

from questlog.authoring import Scene
from questlog.events import Searched

PARTY = ("al barbarian | gold = 100", "bo wizard")


def test_an_evening_with_no_positions_real_dice_and_the_tables_own_cards(sewer):
    s = sewer("st4", *PARTY, positions="table")
    s.play("al swim 2; bo cross 2 dice 4 3 5")
    assert "Reminder: Bo falls into the water on his right, and his move ends." in s.story
    assert s.each("fatigue", "al", "bo") == [10, 11]

    s.play("bo end; al explore card sunken-chapel; choose ahead; no; card standard")
    assert "Reminder: We do not know sunken-chapel: it counts as a plain dungeon room." in s.story
    s.play("dice 5; dice 1; yes; no; dice 3; yes; dice 4; choose 2")
    assert s.each("fatigue", "al", "bo") == [10, 9]

    s.play("al ashore; bo ashore; enter; next; card rat-ogre-nest")
    assert (
        "Reminder: We do not know rat-ogre-nest. Play it from the card, with `gm` commands."
        in s.story
    )
    s.play("al end").on().play("yes").on()  # Bo has not stayed behind by the pipes.
    s.play('gm add bo wounds -3 "the nest"; gm give al "ogre tooth"')
    s.play("al attack orc-1 dice 2 4 5")
    assert (s["al"]["gold"], s["bo"]["wounds"], s["al"].items()[-1]) == (155, 9, "ogre-tooth")
    assert (s.game.now.state.places, s.game.verify().ok) == ({}, True)


def test_blocks_gates_and_the_urchin_with_no_positions(sewer):
    s = sewer("torture-chamber", *PARTY, positions="table").play("next; al end; dice 6; dice 2 3")
    assert s.question.text == "A block falls in row 2, column 3. Who is under it?"
    assert s.play("bo; dice 3 4")["bo"]["wounds"] == 8
    assert "Al fails: 3 + 3 against 7." in s.play("al push choose 2 dice 3").story
    assert s.play("bo force dice 4").features("gate")[0].state == "open"
    s.next_round().play("gm event sewer-urchin; al approach dice 1 2")
    assert (s["al"]["gold"], "Reminder: Move the urchin 4 squares away." in s.story) == (60, True)


def test_the_skiff_with_no_positions(sewer):
    s = sewer("st1", 'al wizard | wounds = 2 | gear = ["skiff"]', positions="table")
    s.play("al launch; al board; al navigate; gm event razor-fish; al pole")
    assert (s["al"]["wounds"], s["al"]["fatigue"], s["al"].effects) == (10, 12, {"aboard"})


@pytest.mark.parametrize("rules", ["sewer,outdoors", "outdoors,sewer"])
def test_sewer_journey_settlement_and_dungeon_in_one_game(rules):
    s = delve("al elf | gold = 500 | luck = 1", first="st9", rules=rules).put(al="l39")
    s.play("gm event sewer-urchin").put(urchin="l40").play(
        "al climb dice 3 4 choose no; dice 5"
    ).on()
    s.play(
        "gm won; gm quest the-cold-stair; travel village; dice 6 2; dice 1; nobody; nobody; dice 1"
    ).on()
    assert (s["al"]["luck"], s["al"]["luck-tokens"], s.game.now.state.geometry) == (1, 1, "inches")
    s.play('gm move al 5,5; gm terrain cliff "box 5.5,0 9,9"; al climb dice 3')
    assert s["al"].place == "6.0,5.0"
    s.on().play("gm won; dice 2 2; al buy rope dice 5; depart; card hall").on()
    assert (s["al"]["gold"], s.game.now.state.geometry, s.game.verify().ok) == (
        470,
        "squares",
        True,
    )


def from_the_book():
    party = '[[hero]]\nname = "Bo"\nclass = "wizard"\nspells = ["Healing Hands"]'
    return Scene("sewer", quest="printed", positions="table", dice="engine", party=party, seed=2)


@pytest.mark.parametrize(
    ("name", "tile"),
    [
        ("shanty town", "dungeon-cell"),
        ("smugglers-base", "guard-room"),
        ("reservoir", "well-of-doom"),
        ("crumbling room", "torture-chamber"),
        ("ballroom", "ballroom"),
    ],
)
def test_a_room_in_a_book_goes_by_its_name_in_the_sewers(name, tile):
    assert from_the_book().play(f"enter {name}").game.table().features.of("section")[-1].id == tile


def test_shanty_town_bans_a_spell_that_is_known_by_name_alone():
    s = from_the_book().play("enter shanty town")
    assert s.refused('bo cast "Zap"').rule == "sewer.room.shanty-ban"


def test_each_item_sought_in_the_smugglers_base_is_a_search():
    s = from_the_book().play("enter smugglers base; bo search rope bandages")
    assert [event.sought for event in s.game.events(Searched)] == ["rope", "bandages"]
