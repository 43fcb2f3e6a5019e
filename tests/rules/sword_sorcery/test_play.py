from functools import partial

import pytest
from souls import Quest, stage

from questlog import Game, Refused

quest = partial(stage, "sword-sorcery")
FOUR = "warden; tracker; kindler; mender"
SCRIPTED = {"enemy-turns": "scripted"}


def test_hits_less_armour_and_shields_are_wounds():
    s = quest(lines="gm place road-reaver a1; warden attack road-reaver-1 2 hits 1 bolt 1 shield")
    assert s.wounds("road-reaver-1") == [2]  # 1 + 2 + 1, less 1 armour and 1 shield.
    assert s.refused("warden attack road-reaver-1").rule == "ss.activity.budget"


def test_symbols_are_checked_and_asked_for_one_by_one():
    s = quest(lines="gm place cave-gnawer a1")
    assert s.refused("warden attack cave-gnawer-1 5 hits").code == "impossible-dice"
    s.play("warden attack cave-gnawer-1; 2 hits; 0 bolts")
    assert (s["cave-gnawer-1"].in_play, s["party"]["soul-points"]) == (False, 1)


def test_typed_symbols_are_not_ignored_when_the_engine_rolls():
    s = quest(lines="gm place cave-gnawer a1; gm dice all engine")
    assert "gm dice warden table" in s.refused("warden attack cave-gnawer-1 2 hits").reason


def test_a_tables_own_faces_replace_ours():
    content = "[faces]\nred = [" + '"hit hit hit",' * 10 + "]"
    s = quest(lines="gm place cave-gnawer a1 hp 20; gm dice all engine", content=content)
    assert s.play("warden attack cave-gnawer-1").wounds("cave-gnawer-1") == [7]


@pytest.mark.parametrize(
    ("before", "wounds"),
    [
        ("", 2),
        ("warden focus", 3),
        ("gm effect quest night", 1),
        ("gm inflict warden blind", 1),
        ("gm move tracker b1", 3),
        ("gm move tracker b1; gm inflict tracker ko", 2),
    ],
)
def test_what_changes_the_hits(before, wounds):
    s = quest("warden; tracker", f"gm move warden b1; gm place cave-gnawer b1 hp 9; {before}")
    assert s.play("warden attack cave-gnawer-1 1 hit 0 bolts").wounds("cave-gnawer-1") == [wounds]


def test_range_sight_and_the_bolts_of_the_weapons():
    s = quest(FOUR, "gm place road-reaver c1; gm place bog-slinger d1; gm place rime-wight b1")
    assert s.refused("tracker attack bog-slinger-1").rule == "ss.area"
    s.play("tracker attack road-reaver-1 2 hits 1 bolt 0 shields")
    s.play("kindler attack rime-wight-1 0 hits 1 bolt 0 shields")
    s.play("mender move b1; attack rime-wight-1 1 hit 1 bolt 0 shields")
    assert s.wounds("road-reaver-1", "rime-wight-1") == [2, 2]
    assert s["rime-wight-1"].effects == {"fire", "stun"}
    assert s.refused("rime-wight-1 attack mender").rule == "ss.condition.stun"


def test_a_wall_cuts_sight():
    text = 'title = "T"\nmap = ["AAA", "..A"]\nenemies = [{kind = "cave-gnawer", at = "c2"}]'
    s = Quest("sword-sorcery", quest=text, content="cards.hunting-bow.range = 3")
    assert s.refused("tracker attack cave-gnawer-1").rule == "ss.los"


def test_a_move_is_one_stretch_and_a_dash_adds_an_area():
    s = quest()
    assert s.refused("warden move e1").rule == "ss.area"
    assert s.play("warden move d1; dash e1")["warden"].place == "e1"
    s.next_round().play("warden move d1; focus")
    assert s.refused("warden move c1").rule == "ss.activity.budget"


def test_leaving_draws_reactions_unless_evading():
    s = quest("tracker; kindler", "gm place cave-gnawer a1; gm place cave-gnawer a1")
    assert s.refused("tracker evade").rule == "ss.area.control"
    s.play("gm inflict cave-gnawer-2 ko; tracker evade; move b1; kindler move b1 0 shields")
    assert s.wounds("tracker", "kindler") == [0, 1]


def test_ko_is_saved_against_and_a_dash_stands_up():
    s = quest(lines="gm place crag-tyrant a1")
    assert s["crag-tyrant-1"]["hp"] == 12
    s.play("crag-tyrant-1 attack warden 0 hits 1 bolt 0 shields dice 5")
    assert s.refused("warden attack crag-tyrant-1").rule == "ss.condition.ko.effect"
    s.play("warden dash; gm inflict warden ko unless-save dice 6")
    assert (s["warden"].effects, s["warden"].place) == (set(), "a1")


def test_fire_and_poison_run_down_and_a_repeat_is_a_wound():
    s = quest(lines="gm inflict warden fire-1; gm inflict warden fire-2; gm inflict warden fire-1")
    assert s.play("gm inflict warden poison; gm inflict warden poison").wounds("warden") == [1]
    assert [s.next_round()["warden"]["wounds"] for _ in range(3)] == [4, 6, 6]


def test_the_four_powers_and_their_cooldowns():
    s = quest(FOUR, "gm place cave-gnawer b1 hp 9; gm place cave-gnawer b1; gm wound warden 4")
    s.play("warden use brace; tracker use snare-shot cave-gnawer-1 0 hits 0 bolts")
    assert s["cave-gnawer-1"].effects == {"slow"}
    s.play("kindler use cinder-burst cave-gnawer-1 1 hit 0 hits; mender use mend warden")
    s.play("cave-gnawer-2 move a1; attack kindler 1 hit 0 bolts 0 shields")
    assert s.wounds("cave-gnawer-1", "cave-gnawer-2", "warden", "kindler") == [3, 1, 1, 1]
    assert s.next_round().refused("warden use brace").rule == "ss.cooldown"
    assert s.next_round()["warden"].markers == {"brace": "face-up"}
    assert s["kindler"].markers == {"cinder-burst": "cooldown-1"}


def test_ranks_death_and_resurrection():
    s = quest("warden soulrank = 2; mender", "gm lay shrine b2; gm wound warden 10")
    assert (s["warden"].in_play, s["warden"]["soulrank"]) == (False, 1)
    s.play("gm souls 5; mender end; resurrect warden; mender rank-up")
    assert (s["warden"].place, s["warden"]["wounds"], s["mender"]["hp"]) == ("b2", 0, 9)
    assert (s["party"]["soul-points"], s.game.now.phase) == (0, "battle")


def test_scripted_enemies_go_nearest_first_and_for_the_most_wounded():
    lines = "gm place bog-slinger e1; gm place cave-gnawer c1; gm wound mender 1"
    s = quest("warden; mender", lines, options=SCRIPTED).play("warden end; 0 hits 1 bolt 0 shields")
    assert (s["cave-gnawer-1"].place, s["bog-slinger-1"].place) == ("a1", "e1")
    assert (s["mender"]["wounds"], s["mender"].effects) == (2, {"poison"})
    assert s.play("mender end")["bog-slinger-1"].place == "c1"


def test_a_provoked_master_goes_for_that_hero():
    s = quest("warden; mender", "gm place crag-tyrant b1; gm wound mender 1", options=SCRIPTED)
    assert "Crag tyrant 1 attacks Warden." in s.play("warden provoke crag-tyrant-1; end").story


def test_doors_caches_and_the_event_deck():
    pieces = '{kind = "cache", at = "a1", holds = ["maul"]}, '
    pieces += '{kind = "door", at = "b1 c1", state = "locked"}'
    text = f'decks = true\npieces = [{pieces}]\nenemies = [{{kind = "rime-wight", at = "e1"}}]'
    s = quest(quest=text)
    assert "maul" not in str(s.game.at(seat="warden").state.features)
    s.play("warden search; end; card dusk")
    assert (s["quest"].effects, s["rime-wight-1"].in_play) == ({"night"}, False)
    assert s.play("warden move b1; bash c1 1 hit")["rime-wight-1"].place == "e1"
    assert s.play("gm wound rime-wight-1 6").game.now.state.outcome == "won"
    assert (s["warden"]["wounds"], s["warden"].items()[-1]) == (0, "maul")


def test_heroes_recover_between_quests():
    s = quest(lines="gm wound warden 3; gm inflict warden poison; gm won")
    assert (s["warden"]["wounds"], s["warden"].effects) == (0, set())


def test_a_party_survives_being_written_out():
    own = 'bard soulrank = 2|profile = {hp = 7}|conditions = ["fire-2"]|named.lute = {cooldown = 2}'
    s = quest(f'{own}; warden stowed = ["maul"]|soul_points = 3', "gm deal warden whetstone")
    again = Quest("sword-sorcery", party=s.game.party())
    assert (again["party"]["soul-points"], again["warden"].items("stowed")) == (3, ["maul"])
    assert (again["bard"].markers, again["bard"]["hp"]) == ({"lute": "face-up"}, 8)
    assert again["warden"].items("ready") == ["longblade", "brace", "whetstone"]


def test_every_mistake_in_a_quest_is_reported():
    with pytest.raises(Refused) as refusal:
        quest(quest='pieces = [{kind = "shrin", at = "z9"}]\nenemies = [{kind = "orc", at = "a1"}]')
    assert all(word in refusal.value.reason for word in ("'shrin'", "'z9'", "'orc'"))


def test_bots_finish_the_sample():
    game = Game.create(None, "sword-sorcery", seed="1", bots=True)
    game.do("continue")
    assert game.now.over


@pytest.mark.parametrize(
    ("before", "wounds"),
    [("", 1), ("warden focus", 1), ("gm inflict warden blind", 0), ("gm effect quest night", 0)],
)
def test_a_reaction_takes_penalties_but_no_bonuses(before, wounds):
    s = quest(lines=f"gm place cave-gnawer a1; {before}; cave-gnawer-1 move b1")
    assert s.wounds("cave-gnawer-1") == [wounds]


def test_magic_shields_and_armour_come_before_the_defence_dice():
    s = quest(lines="gm place golem a1 hp 9 armour 1 defence 3 magic-shields 2")
    s.play("warden attack golem-1 4 hits 0 bolts 1 shield")
    assert (s.rolls("defence")[0].count, s["golem-1"]["wounds"]) == (2, 1)


def test_a_condition_needs_a_wound_and_enemies_have_no_save():
    s = quest("mender", "gm place road-reaver a1; mender attack road-reaver-1 1 hit 1 bolt")
    assert s["road-reaver-1"].effects == set()
    assert s.play("gm inflict road-reaver-1 slow unless-save")["road-reaver-1"].effects == {"slow"}


def test_the_save_target_is_an_option():
    s = quest(lines="gm option save-target 8; gm inflict warden blind unless-save dice 8")
    assert s.play("gm inflict warden ko unless-save dice 7")["warden"].effects == {"ko"}


def test_stun_leaves_a_hero_a_second_combat_and_an_enemy_none():
    s = quest(
        "warden profile = {combat = 2}",
        "gm place cave-gnawer a1 hp 9; gm inflict warden stun; gm inflict cave-gnawer-1 stun",
        content="enemies.cave-gnawer.profile.combat = 2",
    )
    s.play("warden attack cave-gnawer-1 0 hits 0 bolts")
    assert s.refused("warden attack cave-gnawer-1").rule == "ss.activity.budget"
    assert s.refused("cave-gnawer-1 attack warden").rule == "ss.condition.stun"
    assert s.play("warden end")["warden"].effects == set()


@pytest.mark.parametrize(
    ("ruling", "move", "acts"), [("less-movement", 2, True), ("lose-action", 3, False)]
)
def test_both_rulings_on_slow(ruling, move, acts):
    s = quest(lines="gm place cave-gnawer e1; gm place slug e1 hp 1 move 1")
    s.play(f"gm option slow-effect {ruling}")
    s.play(";".join(f"gm inflict {id} slow" for id in ("warden", "cave-gnawer-1", "slug-1")))
    assert [s[id]["move"] for id in ("warden", "cave-gnawer-1", "slug-1")] == [move, 2, 1]
    assert ("warden focus" in s.actions) == acts


def test_an_enemy_spends_its_move_to_stand():
    lines = "gm place cave-gnawer b1; gm inflict cave-gnawer-1 ko; gm inflict cave-gnawer-1 ko"
    enemy = quest(lines=lines, options=SCRIPTED).play("warden end")["cave-gnawer-1"]
    assert (enemy.place, enemy.effects, enemy["wounds"]) == ("b1", set(), 0)


def test_fire_says_its_rank():
    s = quest(lines="gm inflict warden fire-3")
    assert "The Fire is of rank II." in s.play("warden end").story
    assert s.play("gm inflict warden fire-2").wounds("warden") == [3 + 1]


def test_a_second_focus_is_not_wasted():
    s = quest(lines="gm deal warden whetstone; warden use whetstone")
    assert s.refused("warden focus").reason == "Warden is focused already."


def test_the_soul_gem_limits_powers_and_talents():
    s = quest("warden soulrank = 2", "gm deal warden mend; gm deal warden long-stride")
    for card in ("snare-shot", "thick-skin"):
        assert s.refused(f"gm deal warden {card}").rule == "ss.soul.rank"
    assert s.refused("gm deal warden mend").reason == "Warden has mend already."
    s.play("gm deal warden war-cry power; gm souls 6; warden end; warden rank-up")
    assert "Reminder: Warden's Soul Gem has room for another power, by `gm deal`." in s.story
    s.play("gm deal warden snare-shot; gm rank warden 1")
    assert {"brace", "mend", "war-cry", "snare-shot"} < set(s["warden"].items("ready"))


def test_a_hero_whom_the_gm_removes_dies_by_the_rules():
    s = quest("warden soulrank = 3; mender", "gm inflict warden poison; gm remove warden")
    assert (s["warden"]["soulrank"], s["warden"].effects) == (2, set())


def test_the_gm_can_put_a_ghost_back():
    hero = quest("warden soulrank = 3; mender", "gm wound warden 11; gm move warden b1")["warden"]
    assert (hero.place, hero["soulrank"], hero["wounds"]) == ("b1", 2, 0)


def test_an_enemy_known_by_name_is_described_once():
    s = quest(lines="gm place troll hp 9 armour 2 souls 3; gm place troll", positions="table")
    s.play("warden attack troll-3 3 hits 0 bolts")
    assert (s["troll-2"]["hp"], s["troll-3"]["wounds"]) == (9, 2)
    assert s.play("gm wound troll-2 9")["party"]["soul-points"] == 3


def test_a_new_hp_describes_a_named_enemy_afresh():
    s = quest(lines="gm place troll a1 hp 9 armour 2; gm place troll a1 hp 4; gm place troll a1")
    assert [(s[f"troll-{n}"]["hp"], s[f"troll-{n}"]["armour"]) for n in (1, 3)] == [(9, 2), (4, 0)]


def test_a_time_phase_that_stops_says_why():
    s = quest(lines="gm souls 4; warden end")
    assert s.story[-1] == "Soul Points: 4. Spend them with `HERO rank-up`, or go on with `battle`."
    assert s.refused("gm turn warden").reason == "Turns are taken in the Battle Phase."


def test_a_real_enemy_can_share_a_name_with_one_of_ours():
    s = quest(lines="gm place crag-tyrant hp 7 tags named", positions="table")
    s.play("crag-tyrant-1 attack warden 3 hits 0 shields")
    assert (s["crag-tyrant-1"]["hp"], s["warden"]["wounds"]) == (7, 2)


def test_treasure_is_entered_by_hand_with_no_deck():
    s = quest(quest='pieces = [{kind = "cache", at = "a1"}]').play("warden search")
    assert "Reminder: Draw the treasure, and enter it with `gm deal`." in s.story
    assert s.play("gm deal warden 25-crowns")["warden"]["crowns"] == 25


def test_a_card_that_is_held_is_not_in_the_treasure_deck():
    s = quest('warden cards = ["whetstone", "bitter-draught"]', quest="decks = true")
    left = ["10-crowns", "10-crowns", "20-crowns", "bitter-draught"]
    assert sorted(s.game.now.state.pools["treasure"]) == left


def test_bolts_of_one_kind_can_be_told_apart():
    content = "cards.longblade.bolts = [{hits = 1}, {cost = 2, hits = 3}]"
    s = quest(lines="gm place dummy a1 hp 9; warden attack dummy-1 0 hits 2 bolts", content=content)
    assert s.question.options == ("hits", "hits-3")
    assert s.play("hits-3").wounds("dummy-1") == [4]


def test_poison_is_written_out_with_the_time_that_it_has_left():
    s = quest(lines="gm inflict warden poison").next_round()
    again = Quest("sword-sorcery", party=s.game.party(), positions="table")
    assert (again["warden"]["wounds"], again["warden"].effects) == (2, set())
