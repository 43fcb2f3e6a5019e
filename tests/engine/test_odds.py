"""Exact chances of actions with many rolls, against fractions worked out from the rules."""

from fractions import Fraction
from itertools import product

import pytest
from delving import delve

from questlog import Game, Refused
from questlog.engine.chance.symbol_dice import Handful, _chances
from questlog.engine.decide import odds
from questlog.engine.dice import Die

HYDRA = '[monsters.hydra]\nprofile = { wounds = 9, ws = 3 }\ndamage = "90d3"'
BRUTE = """[monsters.brute]
profile = { wounds = 9, ws = 4 }
damage = "d6+d3"
tags = ["flat-damage"]"""
AROUND_AL = ["n40", "n41", "m41", "l41", "l40", "l39", "m39", "n39"]


def surrounded(kind, count, *heroes):
    return delve(*heroes).play("; ".join(f"gm place {kind} {at}" for at in AROUND_AL[:count])).game


@pytest.mark.parametrize("count", [3, 8])
def test_each_death_blow_among_snotlings_needs_only_a_hit(count):
    """WS 4 hits WS 1 on a 2, and any damage kills a snotling outright."""
    found = surrounded("snotling", count).odds("al attack snotling-1")
    by_kills = {sum(r.endswith(" dead") for r in rs): p for rs, p in found.outcomes.items()}
    hit = Fraction(5, 6)
    assert by_kills == {n: hit**n * (1 - hit) for n in range(count)} | {count: hit**count}


def test_a_death_blow_among_orcs_stops_at_one_that_survives():
    """A hit needs a 3. An orc loses d6 + 3 - 4 of its 3 Wounds, and so dies on a 4."""
    found = surrounded("orc", 3).odds("al attack orc-1")
    kill = Fraction(4, 6) * Fraction(3, 6)
    assert [found.chance(f"orc-{n} dead") for n in (1, 2, 3)] == [kill, kill**2, kill**3]
    assert found.chance("orc-3 wounds -2") == kill**2 * Fraction(4, 6) * Fraction(1, 6)


def test_merging_changes_no_chance(monkeypatch):
    game = surrounded("goblin", 2)
    merged = game.odds("al attack goblin-1").outcomes
    monkeypatch.setattr(odds._Explorer, "merge", lambda self, table, run, arguments: run())
    monkeypatch.setattr(odds, "MOST_WORK", 10**7)
    assert game.odds("al attack goblin-1").outcomes == merged


def test_a_move_that_draws_opportunity_charges_is_worked_out():
    found = Game.create(None, "mage", seed=1).odds("spearmen-1 move toward reavers-1")
    assert sum(found.outcomes.values()) == 1
    assert any("opportunity charge" in text for text in found.assumed)


def test_counts_of_symbols_match_every_throw():
    red = Handful(Die.numbered(4), 2, ["hit hit", "hit bolt", "bolt", ""])
    blue = Handful(Die.numbered(3), 1, ["hit", "hit", "shield"])
    throws = [" ".join(t) for t in product(red.symbols, red.symbols, blue.symbols)]
    counts = [(throw.count("hit"), throw.count("bolt")) for throw in throws]
    expected = {count: Fraction(counts.count(count), 48) for count in counts}
    assert dict(_chances([red, blue], ["hit", "bolt"])) == expected


def test_too_many_ways_are_refused_and_nothing_is_written():
    game = delve(content=HYDRA).play("gm place hydra n40").game
    last = game.last
    with pytest.raises(Refused) as refusal:
        game.odds("hydra-1 attack al")
    assert (refusal.value.code, game.last) == ("too-large", last)


def test_each_patient_of_a_lifebringer_has_his_own_die():
    """A die is rolled for each, and the spell fails if two match."""
    s = delve('al wizard | spells = ["lifebringer"]', "bo dwarf")
    s.play("gm set al wounds 1; gm set bo wounds 1")
    found = s.game.odds("al cast lifebringer al bo")
    for patient, healed in product(("al", "bo"), range(1, 7)):
        assert found.chance(f"{patient} wounds +{healed}") == Fraction(5, 36)


def test_dice_of_different_sizes_are_told_apart():
    """A d6 and a d3 make 9 only with a 6 and a 3. The dwarf's Toughness takes 4 from that."""
    s = delve("al dwarf | gear = []", content=BRUTE).play("gm place brute n40")
    hit = Fraction(1, 2)  # WS 4 against WS 4.
    assert s.game.odds("brute-1 attack al").chance("al wounds -5") == hit * Fraction(1, 18)
    assert s.game.odds("brute-1 attack al").chance("al wounds -4") == hit * Fraction(2, 18)


def test_a_monster_that_comes_when_named_gains_nothing_by_it():
    odds = Game.create(None, positions="table").odds("barbarian attack orc-1")
    results = {result for outcome in odds.outcomes for result in outcome}
    assert results == {"orc appears", "orc-1 body -1", "orc-1 dead"}
