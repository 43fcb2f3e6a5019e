"""Every figure of the starter set, as the catalogue gives it."""

from functools import partial

import pytest
from souls import stage

quest = partial(stage, "sword-sorcery")
DUMMY = "gm place dummy {} hp 99"
STATS = ("hp", "move", "armour", "defence")
FACES = {  # Hits, bolts and shields, from face 1.
    "red": "000 010 010 100 100 100 100 110 200 200",
    "blue": "000 100 100 010 110 001 001 011 101 101",
}


def pool(s):
    """The dice of the last attack, which the engine must have rolled."""
    return {roll.die: roll.count for roll in s.rolls("attack")}


@pytest.mark.parametrize(
    ("hero", "stats", "cards", "style"),
    [
        ("warden", [9, 3, 1, 2], ["longblade", "brace"], "steel"),
        ("tracker", [7, 4, 0, 2], ["hunting-bow", "snare-shot"], "stealth"),
        ("kindler", [6, 3, 0, 1], ["ash-staff", "cinder-burst"], "lore"),
        ("mender", [8, 3, 0, 3], ["maul", "mend"], "faith"),
    ],
)
def test_heroes(hero, stats, cards, style):
    figure = quest(hero)[hero]
    assert [figure[stat] for stat in (*STATS, "combat", "action")] == [*stats, 1, 1]
    assert (figure.items(), figure["magic-shields"]) == (cards, 0)
    s = stage("northwind", hero)
    talents = {"steel": "iron-hide", "stealth": "wind-step", "lore": "rune-ward"}
    talents["faith"] = "steadfast"
    own = talents.pop(style)
    assert {s.refused(f"gm deal {hero} {t}").rule for t in talents.values()} == {
        "northwind.talent.style"
    }
    assert own in s.play(f"gm deal {hero} {own}")[hero].items()


@pytest.mark.parametrize(
    ("hero", "reach", "hits", "dice", "with_a_bolt"),
    [
        ("warden", 0, 1, {"red": 2}, (3, set())),
        ("mender", 0, 0, {"red": 3}, (1, {"stun"})),
        ("tracker", 2, 0, {"red": 2, "blue": 1}, (2, set())),
        ("kindler", 1, 1, {"blue": 2}, (2, {"fire"})),
    ],
)
def test_weapons(hero, reach, hits, dice, with_a_bolt):
    near, far = (DUMMY.format("abcd"[n] + "1") for n in (reach, reach + 1))
    s = quest(hero, f"{near} armour 1; {far}")
    assert s.refused(f"{hero} attack dummy-2").rule == "ss.area"
    assert s.play(f"{hero} attack dummy-1 2 hits 0 bolts").wounds("dummy-1") == [hits + 2 - 1]
    s.game.undo()
    s.play(f"{hero} attack dummy-1 2 hits 1 bolt")
    assert (s["dummy-1"]["wounds"], s["dummy-1"].effects) == with_a_bolt
    s.game.undo()
    assert pool(s.play(f"gm dice all engine; {hero} attack dummy-1")) == dice


@pytest.mark.parametrize(
    ("kind", "stats", "reach", "hits", "dice", "bolt", "souls"),
    [
        ("cave-gnawer", [3, 3, 0, 0], 0, 1, {"red": 1}, "poison", 1),
        ("road-reaver", [5, 2, 1, 1], 0, 1, {"red": 2}, "", 2),
        ("bog-slinger", [4, 2, 0, 1], 2, 1, {"blue": 2}, "blind", 1),
        ("rime-wight", [6, 2, 0, 2], 1, 1, {"red": 2}, "slow", 2),
        ("crag-tyrant", [9 + 3 * 4, 2, 1, 2], 0, 2, {"red": 3}, "ko", 5),
    ],
)
def test_enemies(kind, stats, reach, hits, dice, bolt, souls):
    near, far = (f"gm place {kind} {'abcd'[n]}1" for n in (reach, reach + 1))
    s, enemy = quest("bard soulrank = 4|profile = {hp = 50}", f"{near}; {far}"), f"{kind}-1"
    assert [s[enemy][stat] for stat in STATS] == stats
    assert s.refused(f"{kind}-2 attack bard").rule == "ss.area"
    s.play(f"{enemy} attack bard 0 hits 1 bolt" + " dice 5" * (bolt == "ko"))
    assert (s["bard"]["wounds"], s["bard"].effects) == (hits + (not bolt), {bolt} - {""})
    assert pool(s.play(f"gm dice all engine; gm turn {enemy}; {enemy} attack bard")) == dice
    assert s.play(f"gm wound {enemy} {stats[0] - 1}")[enemy].in_play
    assert s.play(f"gm wound {enemy} 1")["party"]["soul-points"] == souls


def test_every_face_of_both_dice():
    content = 'cards.probe = { kind = "weapon", red = 20, blue = 20, bolts = [{ cost = 99 }] }'
    lines = "gm place dummy a1 hp 999 defence 99; gm dice all engine"
    s, seen = quest('warden cards = ["probe"]', lines, content=content), set()

    def count(purpose, symbol):
        shown = [(roll.die, int(face)) for roll in s.rolls(purpose) for face in roll.faces]
        seen.update(shown)
        return sum(int(FACES[die].split()[face - 1][symbol]) for die, face in shown)

    for _ in range(5):
        s.play("gm turn warden; warden attack dummy-1")
        hits, bolts, shields = count("attack", 0), count("attack", 1), count("defence", 2)
        assert f"That is {hits} hits and {bolts} bolts." in s.story
        assert f"Hits: {hits}. Wounds: {hits - shields}." in s.story
    assert len(seen) == 20


@pytest.mark.parametrize(
    ("hero", "line", "activity", "cooldown"),
    [
        ("warden", "brace", "action", 2),
        ("tracker", "snare-shot dummy-1 0 hits 0 bolts", "combat", 2),
        ("kindler", "cinder-burst dummy-1 0 hits", "combat", 3),
        ("mender", "mend", "action", 2),
    ],
)
def test_what_each_power_costs(hero, line, activity, cooldown):
    s = quest(hero, f"{DUMMY.format('a1')}; gm wound {hero} 1; {hero} use {line}")
    left = {"action": f"{hero} focus", "combat": f"{hero} attack dummy-1"}
    assert {kind for kind, command in left.items() if command not in s.actions} == {activity}
    assert s[hero].markers == {line.split()[0]: f"cooldown-{cooldown}"}


def test_brace_covers_one_area_until_the_time_phase():
    s = quest("warden; kindler", f"gm move kindler b1; {DUMMY.format('a1')}; warden use brace")
    s.play("dummy-1 attack warden 3 hits 0 shields; gm turn dummy-1")
    s.play("dummy-1 attack kindler 3 hits 0 shields")
    assert s.wounds("warden", "kindler") == [1, 3]
    assert s.next_round().play("dummy-1 attack warden 3 hits 0 shields").wounds("warden") == [3]


def test_cinder_burst_and_mend_reach_one_area():
    s = quest("kindler; mender", f"{DUMMY.format('c1')}; gm inflict kindler poison")
    assert s.refused("kindler use cinder-burst dummy-1").rule == "ss.area"
    s.play("gm wound kindler 2; gm move kindler c1")
    assert s.refused("mender use mend kindler").rule == "ss.area"
    s.play("gm move kindler b1; mender use mend kindler choose poison")
    assert (s["kindler"]["wounds"], s["kindler"].effects) == (2, set())
    assert pool(s.play("gm dice all engine; kindler use cinder-burst dummy-1")) == {"red": 2}


@pytest.mark.parametrize(("rank", "cost"), [(2, 4), (3, 6), (4, 8), (5, 10), (6, 12), (7, 14)])
def test_the_price_of_each_rank(rank, cost):
    s = quest(f"warden soulrank = {rank - 1}|soul_points = {cost - 1}")
    assert s.refused("warden rank-up").code == "phase"
    s.play("gm souls 1; warden end; warden rank-up")
    assert (s["warden"]["soulrank"], s["warden"]["hp"]) == (rank, 9 + rank - 1)
    assert s["party"]["soul-points"] == 0


def test_an_event_card_added_by_name_is_left_to_the_table():
    scene = stage(
        "sword-sorcery", quest="decks = true", lines="gm card event in cave-in; warden end"
    )
    scene.play("card cave-in")
    assert "Reminder: Resolve cave-in from its card." in scene.story
