"""Quests drawn in HeroScribe, which counts squares from 1: left 2, top 3 is b3."""

import random
import re
from contextlib import suppress

import pytest
from drawings import EAST_DOOR, STAIRS, drawing, found, piece, told
from playing import play_randomly

from questlog import Game, Refused
from questlog.scene import Scene


def mistake(text):
    with pytest.raises(Refused) as refusal:
        Scene(quest=f"{text}\n")
    return refusal.value.reason


def test_pieces_are_placed_by_corner_and_rotation():
    scene = Scene(
        quest=drawing(
            STAIRS,
            EAST_DOOR,
            piece("Door", "3.0", "4.0", "upward"),
            piece("Bookcase", 9, 2, "leftward"),
            piece("DoubleBlockedSquare", 13, 1),
            piece("ChaosWarrior", 7, 3),
            piece("PitTrap", 4, 4),
            piece("SpearTrap", 5, 4),
            piece("FallingRock", 5, 2),
            piece("TreasureChestTrap", 6, 2),
        )
    )
    assert found(scene, "stairway") == {("stairway", "b2 c2 b3 c3")}
    assert found(scene, "door") == {("door", "e3 f3"), ("door", "c4 c5")}
    assert found(scene, "furniture") == {("bookcase", "i2 i3 i4"), ("chest", "f2")}
    assert found(scene, "rubble") == {("rubble", "m1"), ("rubble", "n1")}
    assert found(scene, "monster") == {("chaos-warrior", "g3")}
    assert found(scene, "trap") == {
        ("pit", "d4"),
        ("spear", "e4"),
        ("block", "e2"),
        ("chest", "f2"),
    }
    assert "1 monster, 2 doors, 0 secret doors, 4 traps" in told(scene)


@pytest.mark.parametrize(
    ("rotation", "places"),
    {"downward": "g4 g5", "upward": "g5 g6", "rightward": "f5 g5", "leftward": "g5 h5"}.items(),
)
def test_a_secret_door_is_in_the_wall_that_its_rotation_picks(rotation, places):
    scene = Scene(quest=drawing(STAIRS, piece("SecretDoor", 7, 5, rotation)))
    assert found(scene, "secret-door") == {("secret-door", places)}


def test_dark_squares_do_not_give_the_shape_of_the_quest_away():
    dark, plain = (
        Scene(quest=drawing(STAIRS, '<dark left="18" top="2" width="4" height="4"/>')),
        Scene(quest=drawing(STAIRS)),
    )
    assert dark.game.at(seat="elf").state == plain.game.at(seat="elf").state


def test_a_walk_into_rock_that_nobody_has_seen_stops_short_of_it():
    scene = Scene(quest=drawing(STAIRS, '<dark left="5" top="10" width="1" height="1"/>'))
    scene.play("gm move barbarian a7; barbarian move g10 12")
    assert scene["barbarian"].place == "d10"
    assert scene.refused("barbarian move e10").rule == "hq.move.steps"


def test_dark_squares_cannot_be_entered():
    scene = Scene(quest=drawing(STAIRS, '<dark left="5" top="2" width="1" height="3"/>'))
    assert scene.refused("barbarian move e3").rule == "hq.move.steps"


@pytest.mark.parametrize(
    ("size", "bridge", "start", "end"),
    [
        ('width="2" height="1"', 'position="10" orientation="horizontal"', "z10", "ab10"),
        ('width="1" height="2"', 'position="13" orientation="vertical"', "m19", "m21"),
    ],
)
def test_boards_are_joined_only_by_bridges(size, bridge, start, end):
    second = f"<board>{piece('Orc', 2, 2)}</board>"
    apart = Scene(quest=drawing(STAIRS, after=second, head=size)).play(f"gm move barbarian {start}")
    assert apart.refused(f"move {end}").rule == "hq.move.steps"
    after = f'{second}<bridge column="1" row="1" {bridge}/>'
    scene = Scene(quest=drawing(STAIRS, after=after, head=size))
    assert scene.play(f"gm move barbarian {start}; move {end} total 2")["barbarian"].place == end
    assert "orc-1" not in scene.game.now.state.figures


@pytest.mark.parametrize(
    "note", ["A: Damp", "A - Damp", "A  Damp", "\nA Damp", "Intro<br/>A: <b>Damp</b>"]
)
def test_a_note_is_shown_to_the_gm_when_its_room_is_opened(note):
    marks = (STAIRS, EAST_DOOR, piece("LetterA", 7.3, 2.6))
    scene = Scene(quest=drawing(*marks, after=f"<note>{note}</note>"))
    assert "Damp" not in told(scene)
    scene.play("barbarian open f3 total 8; barbarian move f3")
    assert told(scene).count("Note A at g3: Damp") == 1
    assert "Damp" not in str(list(scene.game.log(seat="elf")))
    assert told(scene, "elf") == ""
    assert scene.play("search treasure found 50 gold")["barbarian"]["gold"] == 50


@pytest.mark.parametrize(
    ("after", "kind"),
    [
        ("<note>Wandering Monster in this Quest: Chaos Warrior.</note>", "chaos-warrior"),
        ("<note>Streunendes Monster: Mumie</note>", "mummy"),
        ("<wanderingmonster>Fimir</wanderingmonster>", "fimir"),
        ("<notes><note>Hurry.</note><note>wandering monster: orcs</note></notes>", "orc"),
    ],
)
def test_the_wandering_monster(after, kind):
    scene = Scene(quest=drawing(STAIRS, after=after)).play("search treasure card wandering-monster")
    assert scene[f"{kind}-1"].in_play


def test_an_unknown_wandering_monster_is_asked_for():
    scene = Scene(quest=drawing(STAIRS, after="<note>Wandering monster: Snark</note>"))
    assert "'Snark'" in told(scene)
    assert scene.play("search treasure card wandering-monster").question.purpose == "wandering"


def test_nothing_is_dropped_silently():
    pieces = (
        piece("Fountain", 5, 4),
        piece("Yeti", 5, 2),
        piece("GasTrap", 4, 2),
        piece("Orc", 40, 3),
    )
    after = "<note>Q: Lost</note><monsterstat name='Imp'>3 4</monsterstat><kind id='mark'/>"
    scene = Scene(quest=drawing(STAIRS, *pieces, after=after, head='boardName="Caves"'))
    for words in (
        "Fountain",
        "yeti",
        "GasTrap",
        "off the board",
        "Q: Lost",
        "Imp 3 4",
        "Caves",
        "menus",
    ):
        assert words in told(scene)
    scene.play("chaos-warrior")
    assert (found(scene, "scenery"), scene["yeti-1"].place) == ({("fountain", "e4")}, "e2")
    assert scene.play("gm turn dwarf; move d2 total 2; 3")["dwarf"]["body"] == 4


def test_furniture_before_a_door_is_pointed_out():
    pieces = EAST_DOOR, piece("Bookcase", 5, 2, "leftward"), piece("Orc", 7, 3)
    notes = told(Scene(quest=drawing(STAIRS, *pieces)))
    assert "`gm remove bookcase-e2`" in notes
    assert "No way leads from the start to the room that holds: orc at g3." in notes


def test_content_describes_an_unknown_monster():
    content = "monsters.ice-imp.profile = { move = 1, attack = 1, defend = 1, body = 9, mind = 1 }"
    assert (
        Scene(quest=drawing(STAIRS, piece("IceImp", 5, 2)), content=content)["ice-imp-1"]["body"]
        == 9
    )


@pytest.mark.parametrize(
    ("only", "start"),
    [(piece("DoorIn", 0, 10, "leftward"), "a10"), (piece("Elf", 7, 3), "g3"), (EAST_DOOR, "e1")],
)
def test_with_no_stairway_the_start_is_assumed_and_the_gm_can_move_it(only, start):
    scene = Scene(quest=drawing(only))
    assert scene["barbarian"].place == start
    assert re.search(rf"Assumed: the start is .*{start}\.", told(scene))
    assert scene.play("gm start m10")["barbarian"].place == "m10"
    assert not scene.play("gm goal")["barbarian"].in_play


@pytest.mark.parametrize(("options", "body"), [({}, 3), ({"hq-edition": "uk"}, 1)])
def test_a_quest_from_the_usa(options, body):
    scene = Scene(
        quest=drawing(STAIRS, piece("Gargoyle", 5, 2), head='region="USA"'), options=options
    )
    assert (scene["gargoyle-1"]["body"], bool(scene["dwarf"].items())) == (body, body == 3)


@pytest.mark.parametrize(
    ("words", "kinds"),
    {
        "Wandering monster: 2 Orcs": "orc orc",
        "Wandering Monsters in this Quest: Two Chaos Warriors!": "chaos-warrior chaos-warrior",
        "Wandering monster: Mummies (x2)": "mummy mummy",
        "Wandering monster: 2x Goblin &amp; a Fimir": "goblin goblin fimir",
        "Wandering monster - Zombie (it groans)": "zombie",
        "The wandering monster in this quest is an Orc. It is hungry.": "orc",
        "Wandering monster:<br/>Skeleton": "skeleton",
        "Wandering monster traps: see below</note><note>Wandering monster: Orc": "orc",
        "Streunendes Monster: zwei Skelette": "skeleton skeleton",
        "Wandering monster: Dread Warrior": "dread-warrior",
        "Wandering monster: 2 Giant Wolves": "giant-wolf giant-wolf",
        "Wandering monster: Orc or Goblin": "",
        "Wandering monster: 1-3 Orcs": "",
        "Wandering monster: 1d6 Orcs": "",
        "Wandering monster: 0 Orcs": "",
        "Wandering monster: 500 Orcs": "",
        "Wandering monster: Orc and Snark": "",
    }.items(),
)
def test_how_notes_name_the_wandering_monsters(words, kinds):
    state = Scene(quest=drawing(STAIRS, after=f"<note>{words}</note>")).game.now.state
    named = [e.source for e in state.effects.get("quest", ()) if e.name == "_wandering"]
    assert "".join(named) == kinds


@pytest.mark.parametrize(
    ("after", "line"),
    [
        ("<note>Wandering monster: 2 Orcs</note>", ""),
        ('<wanderingmonster> <monster id="Orc"/> <monster id="Orc"/> </wanderingmonster>', ""),
        ("", "gm wandering 2 orcs;"),
    ],
)
def test_each_of_several_wandering_monsters_attacks(after, line):
    scene = Scene(quest=drawing(STAIRS, after=after))
    scene.play(f"{line} gm move barbarian e3; search treasure card wandering-monster")
    assert scene.play("1 hit; 0 blocks; 2 hits; 0 blocks")["barbarian"]["body"] == 5
    assert scene["orc-2"].in_play


def test_heroscribe2_marks_its_notes():
    after = '<notes>Damp here. <mark id="A">A candle.</mark></notes>'
    notes = told(Scene(quest=drawing(STAIRS, piece("LetterA", 4, 4), after=after)))
    assert "Note: Damp here.\n" in notes
    assert "Note A at d4: A candle." in notes


@pytest.mark.parametrize("head", ['width="1" height="3"', 'width="3" height="2"'])
def test_a_header_may_count_more_boards_than_the_file_holds(head):
    scene = Scene(quest=drawing(STAIRS, head=head))
    assert scene.game.now.state.board == Scene(quest=drawing(STAIRS)).game.now.state.board
    assert "holds 1" in told(scene)


def test_a_missing_board_in_the_last_row_is_rock():
    bridge = '<bridge column="1" row="2" position="1" orientation="horizontal"/>'
    scene = Scene(
        quest=drawing(STAIRS, after=f"<board/><board/>{bridge}", head='width="2" height="2"')
    )
    assert set(scene.game.now.state.board[-1][26:]) == {"#"}
    assert "joins no two boards" in told(scene)


def test_a_note_keeps_its_joined_emoji():
    assert "👩\u200d💻" in told(Scene(quest=drawing(STAIRS, after="<note>👩\u200d💻</note>")))


def test_an_empty_map_starts():
    assert "The map is empty" in told(Scene(quest=drawing()))


@pytest.mark.parametrize(
    ("declared", "codec"),
    [
        ("ISO-8859-1", "latin-1"),
        ("windows-1252", "cp1252"),
        ("Cp1252", "cp1252"),
        ("UTF-16", "utf-16"),
        ("UTF-16", "utf-16-be"),
        ("UTF-8", "utf-8-sig"),
    ],
)
def test_a_file_is_read_in_the_encoding_that_it_declares(declared, codec, tmp_path):
    text = f'<?xml version="1.0" encoding="{declared}"?>\r\n' + drawing(STAIRS)
    (path := tmp_path / "QUEST.XML").write_bytes(text.encode(codec))
    assert Game.create(None, quest=path).now.state.quest == "Zoë's Test"


@pytest.mark.parametrize(
    ("head", "said"),
    [
        ("", "line 1, column 15. If it is not UTF-8"),
        ('<?xml version="1.0" encoding="klingon"?>', "unknown encoding"),
        ('<?xml version="1.0" encoding="Shift_JIS"?>', "multi-byte"),
        ('<!DOCTYPE quest [<!ENTITY a SYSTEM "absent.txt">]>', "entities"),
        (" " * 4_000_001, "too large"),
    ],
    ids=lambda text: text[:20],
)
def test_bytes_that_cannot_be_read_get_a_clear_message(head, said, tmp_path):
    (path := tmp_path / "quest.xml").write_bytes((head + drawing(STAIRS)).encode("latin-1"))
    with pytest.raises(Refused, match=said):
        Game.create(None, quest=path)


def test_a_drawing_can_be_the_next_quest(printed, tmp_path):
    doctype = '<?xml version="1.0"?><!DOCTYPE quest SYSTEM "absent.dtd">'
    (path := tmp_path / "Prüfung.xml").write_text(doctype + drawing(STAIRS), encoding="utf-8-sig")
    assert printed(f'gm won; gm quest "{path}"; depart').game.now.state.quest == "Zoë's Test"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('<quest width="1"/>', "the file has 0"),
        (drawing(STAIRS)[:-3], "not well-formed"),
        ("<html/>", "<quest>"),
        (
            '<!DOCTYPE q [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>' + drawing(STAIRS, after="&b;"),
            "entities",
        ),
        (drawing(STAIRS, head='width="9999" height="9999"'), "1 to 16 boards"),
        (drawing(STAIRS, after="<board/>"), "the file has 2"),
        (drawing(STAIRS * 2001), "2,000 objects"),
        (drawing(STAIRS, after="<b>" * 99 + "</b>" * 99), "30 deep"),
        (drawing(piece("Orc", "nan", 1)), "object #1: left is 'nan'"),
        (drawing(piece("Orc", 1, 1, "upwrd")), "'upward'"),
        (drawing(STAIRS, '<dark left="1" top="1" width="999" height="999"/>'), "every square"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_gets_a_clear_message(text, said):
    assert said in mistake(text)


IDS = [
    "Stairway",
    "Door",
    "OpenDoor",
    "SecretDoor",
    "Orc",
    "Yeti",
    "Table",
    "PitTrap",
    "FallingRock",
    "LetterA",
    "Dice",
    "GiantWolf",
    "Scout",
    "DoorTrap",
    "LongPitTrap",
    "TeleportTrapA",
    "TrapDoor",
    "WanderingMonster",
    "IceVault3x4",
]
SPLINTERS = [
    "",
    '"',
    "-1",
    "0",
    "27",
    "3.9",
    "999999",
    "é",
    "<",
    "&",
    "[",
    "{}",
    "true",
    "#",
    "z99",
]
TOML = """title = "Fuzz"
board = ["aaaa.bb", "aaaa.bb", "aaaa.##"]
stairway = "a1"
wandering = "orc"
doors = ["d1 e1", "e2 f2"]
rubble = ["e3"]
monsters = [{ kind = "orc", at = "g1", profile = { body = 2 }, tags = ["chaos"], goal = true }]
furniture = [{ kind = "table", at = "c3 d3" }]
traps = [{ kind = "block", at = "d2", lands = "c2" }]
treasure = [{ at = "f1", gold = 5, items = ["helmet"] }]
"""


def scribble(rng):
    turns = ("downward", "upward", "leftward", "rightward")
    pieces = [
        piece(rng.choice(IDS), rng.randrange(7), rng.randrange(7), rng.choice(turns))
        for _ in range(15)
    ]
    dark = f'<dark left="{rng.randrange(9)}" top="2" width="2" height="3"/>'
    after = '<bridge column="1" row="1" position="3" orientation="vertical"/><note>A: x</note>'
    return drawing(dark, *pieces, after=after, head=f'region="{rng.choice(["USA", "Europe"])}"')


@pytest.mark.parametrize("sample", [scribble, lambda rng: TOML], ids=["heroscribe", "toml"])
def test_a_damaged_file_is_refused_or_can_be_played(sample, tmp_path):
    rng, path, played = random.Random(10), tmp_path / "quest.txt", 0
    for _ in range(150):
        tokens = re.findall(r"\w+|\W", sample(rng))
        for _ in range(rng.randrange(3)):
            tokens[rng.randrange(len(tokens))] = rng.choice(
                [rng.choice(SPLINTERS), rng.choice(tokens)]
            )
        path.write_text("".join(tokens), encoding="utf-8")
        game = None
        with suppress(Refused):
            game = Game.create(None, quest=path, seed=1)
        if game:
            played += bool(play_randomly(game, rng, 4))
    assert 0 < played < 150
