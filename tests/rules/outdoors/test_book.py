"""A journey from the table's own book."""

from delving import party_of

from questlog.authoring import Scene


def journey(**settings):
    party = party_of('al elf|gear = ["sword", "warhorse"]', "bo dwarf|gold = 10")
    return Scene("outdoors", quest="printed-journey", party=party, **settings)


def test_a_battle_of_the_tables_own_takes_a_line_a_figure():
    scene = journey(positions="table").play("Raiders at the Ford; gm battle; nobody")
    lines = [
        "4",
        "gm place 3 raiders wounds=5 attacks=1 bounty=30",
        "al kills raider 1",
        "bo wounds raider 2 3",
        "raider 2 wounds bo 4",
        "raider 3 wounds al 2",
    ]
    scene.play(";".join(lines))
    assert (scene.question.purpose, scene["quest"]["round"]) == ("power", 2)
    scene.play("5; bo kills raider 2, raider 3; next; 3; gm won")
    assert [(scene[id]["wounds"], scene[id]["gold"]) for id in ("al", "bo")] == [(10, 30), (8, 70)]
    assert (scene.question, scene.game.now.outcome) == (None, "")
    assert scene.play("next; none; gm won").game.now.outcome == "won"
    assert scene.game.verify().findings == []


def test_a_hazard_of_ours_is_played_when_it_is_named():
    scene = journey().play("brigands")
    assert scene.question.purpose == "toll"
