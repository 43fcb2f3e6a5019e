import pytest

from questlog.simulation import simulate

RICH = "al dwarf | gold = 900"
FOUR = [f"{name} dwarf | gold = 200" for name in ("al", "bo", "cy", "di")]
AUTO = {"monsters": "automatic"}
SPIDERS = {"ambush-force": "spiders"}


def gold(scene, *ids):
    return [scene[id]["gold"] for id in ids]


def foes(scene):
    return [f.id for f in scene.game.now.state.figures.values() if f.side == "monsters"]


def rescue(road, *heroes, hazards="prisoner", **settings):
    """One Mercenary at 19,18, beside the prisoner at 18,18. Any others are far away."""
    s = road(hazards, *heroes, **settings).on()
    for n, id in enumerate(foes(s)[1:]):
        s.put(**{id: (34, 2 + 2 * n)})
    return s


def test_paying_and_numbers(road):
    s = road("brigands", *FOUR).play("dice 2 5 6 6; choose al bo; choose nobody; dice 1 2 3 1").on()
    assert (len(foes(s)), gold(s, "al", "bo"), s["al"].in_play) == (7, [160, 100], False)
    s.put(cy=(10, 10))
    for id in foes(s):
        s.put(**{id: (11, 10)}).play(f"gm turn cy; cy attack {id} dice 6 6")
    assert gold(s, "al", "bo", "cy", "di") == [160, 100, 585, 200]
    assert all(s[id].items() == ["sword"] for id in ("al", "cy", "di"))
    assert s.game.now.state.outcome == "won"


def test_those_who_pay_are_out_of_the_quick_roll(road):
    s = road("brigands", *FOUR[:2]).play("dice 1 1; choose al; choose bo; dice 4 3 2")
    assert gold(s, "al", "bo") == [180, 100]
    assert road("brigands", RICH).play("dice 1; choose al").game.now.over


def test_the_leader_breaks_a_tie_and_the_loser_may_stay_out(road):
    s = road("ambush", *FOUR[:2]).play("choose al; dice 4 1 4 2")
    assert gold(s, "al", "bo") == [210, 220]
    s = road("prisoner", *FOUR[:2]).play("yes; choose bo; choose bo; dice 6; dice 1 1").on()
    assert (len(foes(s)), s["bo"].in_play, s["bo"]["gold"]) == (2, False, 200)
    assert road("prisoner", RICH).play("no").game.now.over


@pytest.mark.parametrize(
    ("hazard", "dice", "left", "items"),
    [("prisoner", "", 900, 1), ("ambush", "dice 3 4", 200, 0), ("brigands", "dice 4", 700, 1)],
)
def test_kinds_of_exit(road, hazard, dice, left, items):
    s = road(hazard, RICH, options=AUTO if hazard == "ambush" else {}).on()
    s.put(al=(2, 2)).play(f"al move off {dice}")
    assert (s["al"]["gold"], len(s["al"].items()), s["al"].in_play) == (left, items, True)
    assert s.game.now.over


def test_deployment(road):
    s = road("prisoner", RICH, "bo dwarf").play("yes; nobody; dice 4 4").on()
    space = s.game.now.state.places
    assert (space["prisoner"], space["mercenary-1"]) == ("18.0,18.0", "19.0,18.0")
    assert s.refused("bo deploy 12.1,18").rule == "outdoors.prisoner.setup"
    assert s.play("bo deploy 12,18")["bo"].place == "12.0,18.0"
    s = road("brigands", RICH, options={"table-size": "48"}).on()
    assert (s["al"].place, s["brigand-1"].place) == ("24.0,24.0", "36.0,24.0")
    assert s.refused("al deploy 28.1,24").rule == "outdoors.hazard.setup"


def test_the_ambushed_deploy_until_one_of_them_has_acted(road):
    s = road("ambush", RICH).on()
    while "al end" not in s.actions:
        s.play(s.actions[0] if s.question else "next")
    assert s.play("al deploy 17,17")["al"].place == "17.0,17.0"
    assert s.play("al move 17,18").refused("al deploy 18,18").rule == "outdoors.hazard.setup"


def test_a_thief_has_a_head_start(road):
    s = rescue(road, "al elf", 'bo dwarf | effects = ["ambush-skill"]')
    assert "bo end" in s.actions
    assert "bo end" in s.play("bo end; al end").actions


def test_protecting_the_prisoner(road):
    hero = 'al barbarian | gear = ["furs"]'
    s = (
        rescue(road, hero)
        .put(al=(17, 18))
        .foe("mercenary", 18, 17)
        .play("al protect prisoner; al end")
    )
    s.play("mercenary-1 attack prisoner dice 4 5")
    assert (s["al"]["wounds"], s.rolls("to-hit")) == (8, [])
    assert s.play("mercenary-2 attack prisoner dice 3 2 4")["prisoner"]["wounds"] == 2


def test_a_natural_one_can_protect(road):
    s = rescue(road, "al elf").put(al=(17, 18)).play("al protect prisoner; al end")
    assert s.play("mercenary-1 attack prisoner dice 1 1 2")["al"]["wounds"] == 10


@pytest.mark.parametrize(
    ("ruling", "dice", "wounds"), [("attack-rolls", "2 4", 2), ("automatic", "", 0)]
)
def test_the_guards_beside_him_go_first(road, ruling, dice, wounds):
    s = rescue(road, RICH, "bo dwarf", options={**AUTO, "prisoner-execution": ruling})
    s.put(mercenary_1=(34, 34), mercenary_2=(19, 18)).play("next")
    assert "Mercenary-2 attacks Prisoner." in s.story
    s.play(f"dice {dice}") if dice else None
    assert (s["prisoner"]["wounds"], s["mercenary-1"].place != "34.0,34.0") == (wounds, True)


def test_untying_following_and_running(road):
    s = rescue(road, RICH).put(al=(17, 18)).play("al untie")
    assert (s["prisoner"].effects, s["prisoner"].place) == (set(), "18.0,18.0")
    s.next_round().play("al lead; al move 13,18; al end dice 5")
    assert s["prisoner"].place == "14.0,18.0"
    assert s.next_round().put(al=(2, 2)).next_round()["prisoner"].place == "10.0,18.0"


def test_escape_escort_and_reward(road):
    s = rescue(road, RICH, hazards="prisoner brigands").put(prisoner=(3, 18), al=(2, 2))
    s.next_round().play("al move off")
    s.on()
    assert (s["quest"]["weeks-to-go"], len(foes(s)), s["prisoner"]["wounds"]) == (1, 1, 6)
    assert "prisoner end" in s.put(prisoner=(29, 18)).play("al end").actions
    assert s.refused("prisoner attack brigand-1").rule == "outdoors.prisoner.profile"
    assert s.slay("brigand").play("dice 2 2")["al"]["gold"] == 1000


def test_a_dead_prisoner_pays_nothing(road):
    s = rescue(road, RICH).play("gm remove prisoner").slay("mercenary")
    assert (s.game.now.state.outcome, s["al"]["gold"]) == ("won", 900)


def test_webs_and_defeat(road):
    s = road("ambush", "al barbarian | gold = 900", "bo barbarian | gold = 1000", options=SPIDERS)
    s.on().play("gm effect bo webbed").put(al=(10, 10), spider_rider_1=(11.5, 10))
    s.play("spider-rider-1 act al dice 1 4")
    assert len(s.rolls("to-hit")) == 2
    s.play("dice 1 2; dice 6 6")
    assert (gold(s, "al", "bo"), s["al"].items(), s["bo"].items()) == ([600, 0], [], [])
    assert (s["al"].effects, s.game.now.over) == (set(), True)


def test_spider_riders(road):
    s = road("ambush", "al barbarian | level = 3 | profile = { ws = 3 }").on()
    s.put(spider_rider_1=(22, 18)).play("spider-rider-1 move 19.5,18; end").on()
    assert not s.hit("al attack spider-rider-1 dice 2 3")
    s.play("gm set spider-rider-1 wounds 1; al attack spider-rider-1 dice 2 4 6; card shield")
    assert (s["al"]["gold"], s["al"].items()) == (470, ["sword", "shield"])


def test_wolf_riders_leave_no_card(road):
    s = road("ambush", RICH).on()
    assert [s["wolf-rider-1"][stat] for stat in ("move", "attacks", "ws")] == [6, 2, 2]
    assert s.slay("wolf").game.now.over
    assert s["al"].items() == ["sword"]


def test_luck_across_a_journey(road):
    content = '[traits]\ncharm = { kind = "item", tags = ["once-per-dungeon"] }'
    s = road("brigands brigands", 'al dwarf | luck = 2 | gear = ["charm"]', content=content).on()
    s.play("al spend luck; al spend charm; gm set al wounds 3").slay("brigand").on()
    assert (s["al"]["wounds"], s["al"]["luck"], s["al"].items("spent")) == (12, 1, ["charm"])
    assert 'spent = [\n    "charm",\n]' in s.game.party()
    s.slay("brigand").play(
        "gm dice all engine; gm cards all engine; gm quest the-cold-stair; depart"
    )
    assert (s.game.now.state.geometry, s["al"]["luck"]) == ("squares", 1)
    assert (s.play("gm won")["al"]["luck"], s["al"].items("spent")) == (2, [])


def test_a_campaign_and_undo_across_a_hazard(road):
    s = road("brigands", "al dwarf | gold = 9000").play("dice 1; choose al")
    s.play("gm quest the-cold-stair; travel village; dice 6 2")
    before = s.game.now
    s.on().play("al move toward brigand-1")
    assert s.game.now.state.geometry == "inches"
    s.game.undo(to=before.entry)
    assert (s.game.now.phase, s.game.now.digest) == ("journey", before.digest)
    s.on().play("gm won; dice 2 2")
    assert s.refused("al buy heavy-barding").rule == "outdoors.mount.no-barding"
    s.play("gm give al warhorse; al buy leather-barding dice 5")
    assert (s["al"]["gold"], s.game.now.phase) == (8900, "settlement")
    assert s.play("gm give al lance; al sell-lance")["al"]["gold"] == 8950
    s.play("gm dice all engine; gm cards all engine; depart")
    assert s.play(next(a for a in s.actions if a.startswith("al move"))).game.verify().ok


@pytest.mark.parametrize("positions", ["engine", "table"])
def test_bots_finish(positions):
    summary = simulate("outdoors", 2, options={"positions": positions}, save_in=None)
    assert (summary.finished, summary.errors) == (2, 0)


def test_a_spider_rider_has_three_blows_as_results(road):
    s = road("ambush", RICH, options=SPIDERS, positions="table").on()
    s.play("; ".join(["spider-rider-1 misses al"] * 2))
    assert s.game.now.state.phases["turn"]["spider-rider-1"] == "fighting"
    s.play("spider-rider-1 misses al")
    assert s.game.now.state.phases.get("turn", {}).get("spider-rider-1") != "fighting"
