import re
from functools import partial
from pathlib import Path

import pytest
from souls import Quest, stage

from questlog import Game, Refused

quest = partial(stage, "northwind", quest="act = 2")
ANGLER = "gm lay fishing-spot a1; gm deal warden fishing-rod"
LEGEND = "gm rank warden 7 choose winters-wrath choose iron-hide"


@pytest.mark.parametrize(
    ("act", "asked", "mixed"), [(2, "no", True), (1, "no", False), (1, "yes", True)]
)
def test_when_the_cards_are_mixed_in(act, asked, mixed):
    s = quest(quest=f"act = {act}\ndecks = true", options={"northwind-cards-in-act-one": asked})
    assert ("hoar-fang" in s.game.now.state.pools["treasure"]) == mixed
    assert s["warden"]["soulrank"] == (3 if act == 2 else 1)


def test_side_decks_are_drawn_only_when_called_for():
    s = quest()
    assert s.refused("warden draw omen").rule == "northwind.setup.side-decks"
    s.play("gm grant warden stamina-test card south; gm grant warden stamina-test card east")
    s.play("gm grant warden gust card east; gm grant warden soul-weapon card grave-bell")
    assert (s["warden"]["wounds"], s["warden"].place, s["warden"].items()[-1]) == (
        1,
        "b1",
        "grave-bell",
    )
    assert len(s.game.now.state.pools["fate"]) == 4


def test_a_standalone_quest_deals_soul_weapons():
    s = quest("warden; mender", quest="standalone = true", dice="engine")
    assert all("front" in s[hero].markers.values() for hero in ("warden", "mender"))


def test_an_omen_has_no_back_until_it_is_flipped():
    s = quest(lines="gm grant warden omen; gm grant warden omen; gm wound warden 3")
    assert s["warden"].markers["omen"] == "question"
    assert "second-wind" not in repr([x.entry.events for x in s.game.log()])
    s.play("gm place cave-gnawer a1; warden attack cave-gnawer-1 2 hits 0 bolts")
    assert (s["warden"]["wounds"], "omen" in s["warden"].markers) == (1, False)


def test_one_spike_to_an_area_and_who_is_spared():
    s = quest("warden; mender", "gm spike a1 inactive; gm spike a1; gm place dryad a1")
    assert (s["a1"].markers, s["warden"].effects) == ({"ice-spike": "inactive"}, set())
    s.play("gm place sledge-dog a1; gm effect mender flying; gm spike a1 flip dice 6 5")
    assert s.wounds("warden", "mender", "dryad-1", "sledge-dog-1") == [0, 0, 0, 1]
    assert s.play("gm spike a1 remove")["a1"].markers == {}


def test_a_blind_side_spares_flyers_and_lines_that_pass_through():
    s = quest("tracker", "gm lay blind-side b1 c1; gm place dryad c1")
    s.play("tracker attack dryad-1 0 hits 0 bolts; gm move tracker b1; gm effect tracker flying")
    s.play("gm turn tracker; tracker attack dryad-1 0 hits 0 bolts")
    assert "northwind.blind-side.flying" in s.cited()


def test_the_journeys_prices():
    s = quest(
        "warden crowns = 40", "gm wound warden 2; gm inflict warden poison; gm inflict warden daze"
    )
    assert s.play("gm won; gm quest mere-of-teeth")["warden"].effects == {"poison"}
    s.play("warden inn; warden healer; warden buy fishing-rod")
    assert (s["warden"]["crowns"], s["warden"]["wounds"], s["warden"].effects) == (5, 0, set())
    assert s.refused("warden buy ember-edge").rule == "northwind.soul-weapon.acquire"


def test_death_at_the_floor_costs_three_souls_and_no_rank():
    s = quest("kindler; mender soul_points = 3", "gm lay shrine a1; gm wound kindler 8")
    s.play("mender end; resurrect kindler")
    assert (s["kindler"]["soulrank"], s["party"]["soul-points"]) == (3, 0)


@pytest.mark.parametrize(
    ("fish", "correct", "attempts", "price", "left"),
    [
        ("ice-minnow", 1, 3, 10, 4),
        ("grey-char", 2, 6, 20, 3),
        ("glass-eel", 2, 4, 30, 5),
        ("fjord-pike", 3, 6, 40, 1),
        ("king-sturgeon", 4, 6, 60, 0),
    ],
)
def test_each_fish(fish, correct, attempts, price, left):
    s = quest(lines=f"{ANGLER}; gm wound warden 5; warden fish card {fish}")
    s.play("guess north card east;" * (attempts - correct))
    s.play(";".join(f"guess {d} card {d}" for d in ("north", "east", "south", "west")[:correct]))
    assert (
        s.play(f"gm won; gm quest mere-of-teeth; warden sell {fish}")["warden"]["crowns"] == price
    )
    s.play(f"gm deal warden {fish}; warden cook {fish}")
    assert s.refused(f"warden sell {fish}").rule == "northwind.fishing.sell"
    assert s.play(f"warden eat {fish}").wounds("warden") == [left]


def test_a_fish_gets_away_and_the_float_adds_an_attempt():
    assert quest().refused("warden fish").rule == "northwind.fishing.requirements"
    s = quest(lines=f"{ANGLER}; gm deal warden elven-triple-float; warden fish card ice-minnow")
    assert s.refused("warden end").rule == "northwind.fishing.guess"
    assert "The ice minnow swims free." in s.play("guess north card east;" * 4).story
    assert s.play("gm turn warden").refused("warden fish").rule == "northwind.fishing.result"


def test_a_player_cannot_undo_a_guess_and_the_gms_undo_draws_the_same_card():
    s = quest(lines=f"{ANGLER}; warden fish card king-sturgeon; gm cards all engine")
    assert set(s.game.now.state.piles["fate"]) == {"fate"}  # No order is kept.
    (first,) = (e.card for e in s.play("warden guess north", "warden").events if hasattr(e, "card"))
    with pytest.raises(Refused):
        s.game.undo(seat="warden")
    s.game.undo()
    assert [e.card for e in s.play("warden guess east").events if hasattr(e, "card")] == [first]


def test_legendary_cards():
    s = quest(lines=f"{LEGEND}; gm place dryad b1 hp 20; gm cooldown warden winters-wrath 2")
    s.play("warden use winters-wrath dryad-1 1 hit 0 shields")
    assert (s["dryad-1"]["wounds"], s["warden"]["armour"]) == (8, 2)
    assert s.refused("gm deal warden keen-edge").rule == "northwind.talent.limit"
    s.play("gm won; gm quest mere-of-teeth")
    assert s.refused("warden retrain rune-ward").rule == "northwind.talent.style"
    assert s.play("warden retrain giant-heart")["warden"]["hp"] == 17


def test_the_werebeast():
    s = quest(lines="gm deal warden curse-of-the-beast; gm place cave-gnawer a1 hp 9")
    s.play("warden transform; attack cave-gnawer-1; attack cave-gnawer-1")
    assert (s["cave-gnawer-1"]["wounds"], s["warden"]["move"]) == (4, 4)
    assert s.next_round().refused("warden use brace").rule == "northwind.werebeast.form"
    assert s.next_round()["warden"].effects == set()
    assert s.refused("warden transform").rule == "northwind.werebeast.form"


def test_twins_part_and_a_soul_weapon_picks_its_damage():
    s = quest("warden cards = []|soul_points = 1", "gm deal warden hoar-fang; gm place dryad a1")
    assert s["warden"]["defence"] == 3
    s.play("warden drop rime-fang; gm deal warden ember-edge; enhance ember-edge")
    s.play("attack dryad-1 with ember-edge choose burning dice 2 hits 0 shields")
    assert (s.rolls("attack")[0].count, s["dryad-1"]["wounds"], s["warden"]["defence"]) == (4, 3, 2)


def test_incapacitating_conditions():
    s = quest(lines="gm place dryad a1; gm inflict dryad-1 daze; gm inflict warden exhaust")
    assert s.refused("warden focus").rule == "northwind.incapacitated.exhausted"
    s.play("gm inflict warden daze; gm inflict warden immobilize; gm inflict warden daze")
    assert (s["warden"].effects, s["warden"]["wounds"], s["dryad-1"].effects) == (
        {"dazed"},
        1,
        set(),
    )
    assert s.refused("warden attack dryad-1").rule == "northwind.incapacitated.dazed"
    s.play("gm deal warden firebomb item; warden use firebomb dryad-1 2 hits 0 shields")
    assert s.wounds("dryad-1") == [2]


def test_an_immobilized_hero_can_stand():
    s = quest(lines="gm inflict warden ko; gm inflict warden immobilize; warden dash")
    assert s["warden"].effects == {"immobilized"}


def test_a_higher_necrosis_can_kill():
    s = quest("kindler; mender", "gm wound kindler 6; gm inflict kindler necrosis-1")
    assert s["kindler"].in_play
    hero = s.play("gm inflict kindler necrosis-2")["kindler"]
    assert (hero.in_play, "necrosis" in hero.markers) == (False, False)


def test_enemy_tokens():
    s = quest(lines="gm place dryad a1; dryad-1 attack warden 0 hits 0 bolts 0 shields")
    assert s.wounds("warden") == [2]  # Its one token makes it dominate.
    s.play("gm place wotan a1; warden attack wotan-1")
    assert (s["wotan-1"]["illusory-image"], s["wotan-1"]["wounds"]) == (1, 0)
    assert s.play("gm wound wotan-1 6")["a1"].markers == {"gungnir": "lying"}


def test_undo_across_a_time_phase_and_a_journey():
    s = quest("warden soul_points = 1", "gm deal warden ember-edge; gm inflict warden necrosis-2")
    before = s.play("warden use brace; enhance ember-edge").game.now
    assert s.play("end")["warden"].markers == {
        "brace": "cooldown-1",
        "ember-edge": "front",
        "necrosis": "i",
    }
    s.game.undo()
    assert s["warden"].markers == {
        "brace": "cooldown-2",
        "ember-edge": "enhanced",
        "necrosis": "ii",
    }
    s.play("gm won; gm quest mere-of-teeth; depart")
    s.game.undo(to=before.entry)
    assert (s.game.now.state.quest, s.game.now.digest) == ("Test", before.digest)


def test_the_manuals_evening_with_no_positions():
    manual = (Path(__file__).parents[3] / "docs" / "northwind.md").read_text(encoding="utf-8")
    (party,) = re.findall(r"(?s)```toml\n(\[\[hero.*?)```", manual)
    first, second = re.findall(r"(?s)```questlog\n(.*?)```", manual)
    s = Quest("northwind", positions="table", party=party).play(first)
    assert (s["sigrun"]["wounds"], s["sigrun"]["hp"], s["sigrun"].effects) == (2, 8, {"dazed"})
    assert s.refused("sigrun attack ice-troll-1").rule == "northwind.incapacitated.dazed"
    s.play(second)
    assert (s["sigrun"]["wounds"], s["sigrun"].markers["necrosis"]) == (2, "ii")
    assert (s["sigrun"].effects, s["quest"]["round"], s.game.verify().findings) == (set(), 1, [])


def test_bots_play_both_quests():
    game = Game.create(None, "northwind", seed="1", bots=True)
    game.do("continue")
    assert (game.now.over, game.now.state.quest) == (True, "The Root of Winter")


def test_a_legend_survives_being_written_out():
    s = quest(lines=f"{LEGEND}; gm grant warden omen; gm inflict warden necrosis-2")
    s.play("gm deal warden glass-eel; warden cook glass-eel; gm rank warden 6")
    again = Quest("northwind", party=s.game.party(), positions="table")
    assert again.game.party() == s.game.party()
    assert again["warden"].items("dormant") == ["winters-wrath", "iron-hide"]


def test_a_whole_party_reads_back_the_same():
    own = "bard profile = {hp = 7}|named.lute = {cooldown = 2}|player = 'ann'|crowns = 7"
    s = quest(f"{own}; warden cards = []; tracker soulrank = 5; mender", positions="table")
    s.play("gm souls 3; gm deal warden rime-fang; gm deal warden ember-edge; gm wound warden 4")
    s.play("gm deal bard dawn weapon tags soul ranged; gm deal bard curse-of-the-beast")
    s.play("gm rank bard 7 choose own choose own; gm deal bard roar power tags legendary")
    s.play("gm deal bard grit talent; gm grant bard own-omen; gm inflict bard poison").next_round()
    s.play("gm inflict warden fire-3; gm inflict warden slow; gm inflict mender necrosis-1")
    s.play("gm deal mender trout item tags fish; mender cook trout; gm wound tracker 11")
    s.play("gm won; gm quest printed")
    again = Quest("northwind", party=s.game.party(), positions="table")
    s.play("depart")
    assert again.game.party() == s.game.party()
    for _ in range(2):
        for id in ("bard", "warden", "tracker", "mender"):
            was, now = (
                (h.items("ready"), h.items(), h.markers, h.effects, h["wounds"], h["hp"])
                for h in (s[id], again[id])
            )
            assert was == now
        s.next_round()
        again.next_round()
    assert (again["bard"]["wounds"], again["tracker"]["soulrank"]) == (2, 4)


def test_a_party_written_in_mid_cast_holds_nothing_of_the_cast():
    s = quest(lines=ANGLER)
    before = s.game.party()
    assert s.play("warden fish card glass-eel").game.party() == before


def test_nobody_is_told_to_end_an_anglers_turn():
    s = quest("warden; mender", f"{ANGLER}; warden fish card glass-eel; guess east card east")
    assert not s.refused("mender move b1").allowed
    for line in ("warden end", "end-round"):
        assert s.refused(line).reason.endswith("must `guess` north or south or west.")


def test_what_fishing_needs_and_costs():
    s = quest(lines=f"{ANGLER}; gm place dryad a1")
    assert s.refused("warden fish").reason == "There is an enemy in Warden's area."
    s.play("gm move dryad-1 e1; gm move warden b1")
    assert s.refused("warden fish").reason == "There is nowhere to fish in b1."
    s.play("gm move warden a1; warden fish card ice-minnow;" + "guess north card east;" * 3)
    assert s.refused("warden focus").rule == "ss.activity.budget"
    assert "ice-minnow" not in s["warden"].items()
    s.next_round().play("gm deal warden whetstone;" * 3 + "warden fish card ice-minnow")
    s.play("guess north card north; choose whetstone")
    assert (s["warden"].items()[-1], s["a1"].items()) == ("ice-minnow", ["whetstone"])


def test_cooking_is_an_action_and_the_fish_that_cure():
    s = quest(lines="gm deal warden glass-eel; gm deal warden king-sturgeon")
    s.play("gm inflict warden poison; gm inflict warden necrosis-2; gm inflict warden fire-3")
    s.play("warden cook glass-eel; eat glass-eel choose necrosis")
    assert (s["warden"].effects, s["warden"]["hp"]) == ({"poison", "fire"}, 11)
    assert s.refused("warden cook king-sturgeon").rule == "ss.activity.budget"
    s.next_round().play("warden cook king-sturgeon; eat king-sturgeon")
    assert (s["warden"].effects, s["warden"]["wounds"]) == (set(), 0)


def test_the_float_costs_thirty():
    s = quest("warden crowns = 39", "gm won; gm quest mere-of-teeth")
    assert s.play("warden buy elven-triple-float")["warden"]["crowns"] == 9
    assert s.refused("warden buy fishing-rod").rule == "northwind.fishing.pole"


@pytest.mark.parametrize(
    ("card", "stamina"), [("north", 1), ("east", 2), ("south", 3), ("west", 4)]
)
def test_the_fate_cards(card, stamina):
    s = quest(lines=f"gm grant warden stamina-test card {card}")
    assert (
        f"Stamina {stamina} against 3: Warden {'passes' if stamina >= 3 else 'fails'}." in s.story
    )


def test_laying_a_second_spike_does_nothing():
    s = quest(lines="gm lay ice-spike a1 state inactive; gm lay ice-spike a1")
    assert s["a1"].markers == {"ice-spike": "inactive"}


def test_a_spike_stays_and_only_entering_counts():
    s = quest("tracker", "gm lay ice-spike a1").next_round().play("tracker move b1")
    assert s["tracker"].effects == set()
    s.play("tracker dash a1 dice 5")
    assert (s["tracker"]["wounds"], s["a1"].markers) == (1, {"ice-spike": "active"})


def test_a_blind_side_cuts_a_long_line_and_an_enemys():
    s = quest(
        "tracker", "gm lay blind-side a1 b1; gm lay blind-side c1 b1; gm place bog-slinger c1"
    )
    for line in ("tracker attack bog-slinger-1", "bog-slinger-1 attack tracker"):
        assert s.refused(line).rule == "northwind.blind-side.block"


def test_the_name_of_a_state_follows_the_rules_of_its_rank():
    s = quest(lines="gm place dryad a1; gm inflict dryad-1 dazed; gm inflict warden immobilized")
    s.play("gm inflict warden dazed; gm inflict warden exhausted; gm inflict warden dazed")
    assert (s["warden"].effects, s["warden"]["wounds"]) == ({"dazed"}, 1)
    assert s["dryad-1"].effects == set()


def test_only_a_master_is_provoked():
    s = quest(lines="gm place dryad b1; gm place wotan b1")
    assert [a for a in s.actions if "provoke" in a] == ["warden provoke wotan-1"]


def test_an_airborne_enemy_burns_on_and_lands_when_it_acts():
    s = quest("kindler", "gm place cave-gnawer a1 hp 9; gm grant cave-gnawer-1 airborne")
    s.play("kindler attack cave-gnawer-1 0 hits 1 bolt; end")
    assert "airborne" in s["cave-gnawer-1"].effects
    s.play("end-round")
    assert (s["cave-gnawer-1"]["wounds"], s["cave-gnawer-1"].effects) == (2, {"airborne"})
    assert s.play("cave-gnawer-1 end")["cave-gnawer-1"].effects == set()


def test_twins_share_their_effects():
    s = quest("warden cards = []", "gm deal warden hoar-fang; gm place cave-gnawer a1 hp 9")
    s.play("warden attack cave-gnawer-1 2 hits 2 bolts")
    assert (s["cave-gnawer-1"]["wounds"], s["cave-gnawer-1"].effects) == (3, {"slow"})


def test_a_twin_comes_alone_if_its_match_is_taken():
    s = quest("warden cards = []; mender cards = ['rime-fang']", "gm deal warden hoar-fang")
    assert s["warden"].items() == ["hoar-fang"]


def test_a_soul_weapon_reverts_on_death_and_at_the_quests_end():
    s = quest("warden; mender", "gm souls 2; gm deal warden ember-edge; gm deal mender grave-bell")
    s.play("warden enhance ember-edge; mender enhance grave-bell; gm wound warden 11")
    assert (s["warden"].markers["ember-edge"], s["mender"].markers["grave-bell"]) == (
        "front",
        "enhanced",
    )
    assert s.play("gm won")["mender"].markers["grave-bell"] == "front"


def test_the_werebeast_has_no_use_for_any_item():
    s = quest(
        "warden cards = ['rime-fang', 'hoar-fang', 'curse-of-the-beast']|soul_points = 1", ANGLER
    )
    s.play("gm deal warden ice-minnow; gm deal warden ember-edge; warden cook ice-minnow")
    s.next_round().play("warden transform").next_round()
    assert s["warden"]["defence"] == 2
    for line in ("fish", "eat ice-minnow", "enhance ember-edge"):
        assert s.refused(f"warden {line}").rule == "northwind.werebeast.form"
    assert s.next_round()["warden"]["defence"] == 2 + 1


def test_the_curse_is_no_power_and_outlasts_death():
    s = quest("warden; mender", "gm deal warden mend; gm deal warden snare-shot")
    s.play("gm deal warden curse-of-the-beast; gm deal mender curse-of-the-beast")
    s.play("gm cooldown warden curse-of-the-beast 2; warden transform")
    assert s.refused("mender transform").reason == "There is one Werebeast at a time."
    assert s.play("gm wound warden 11")["warden"].effects == set()
    s.play("gm won; gm quest mere-of-teeth; depart; warden transform")
    assert s["warden"].effects == {"werebeast"}


def test_a_soulrank_vii_talent_sleeps_until_then_and_is_the_extra_one():
    s = quest(lines="gm deal warden iron-hide")
    assert (s["warden"].items("dormant"), s["warden"]["armour"]) == (["iron-hide"], 1)
    s.play("gm rank warden 7 choose winters-wrath")
    assert (s.question, s["warden"]["armour"]) == (None, 2)


def test_a_full_soul_gem_makes_room_for_the_legend():
    full = "'brace', 'mend', 'snare-shot', 'cinder-burst', 'long-stride', 'thick-skin'"
    s = quest(f"warden soulrank = 6|cards = [{full}]")
    assert s.refused("gm deal warden winters-wrath").rule == "ss.soul.rank"
    assert s.play(LEGEND)["warden"].items()[-2:] == ["winters-wrath", "iron-hide"]


def test_a_party_file_cannot_lift_the_cap_on_talents():
    with pytest.raises(Refused, match="one Soulrank VII Talent"):
        quest("warden cards = ['iron-hide', 'keen-edge']")


def test_wilted_ranks_return_with_the_quests_end():
    s = quest("warden soulrank = 5", "gm inflict warden dark-wilting;" * 3)
    assert (s["warden"]["soulrank"], s["warden"]["dark-wilting"]) == (3, 2)
    assert "Warden cannot fall below Soulrank III." in s.story
    assert (s.play("gm won")["warden"]["soulrank"], s["warden"]["dark-wilting"]) == (5, 0)


def test_death_on_a_journey_costs_a_rank_above_the_floor():
    s = quest("warden soulrank = 5", "gm inflict warden poison; gm won; gm quest mere-of-teeth")
    hero = s.play("gm wound warden 13")["warden"]
    assert (hero.in_play, hero["soulrank"], hero["wounds"], hero.effects) == (True, 4, 0, set())
