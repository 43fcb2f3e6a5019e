import random
from collections import Counter

import pytest
from attrs import evolve
from staging import brawl, run

from questlog import Refused
from questlog.engine.dice import D6, keyed_faces
from questlog.events import vocabulary as ev
from questlog.events.entry import Entry
from questlog.replays.audit.fairness import FALSE_ALARMS, report

ATTACKS = ["gm turn barbarian", "barbarian attack orc-1"] * 4


def typed_rolls(throws, *, totals_only=False):
    rolls = (
        ev.DiceRolled(
            "",
            "",
            "",
            "",
            "test",
            "d6",
            len(t),
            () if totals_only else tuple(map(str, t)),
            "total",
            sum(t),
            sum(t),
            "",
            (),
        )
        for t in throws
    )
    return [Entry(1, 0, "command", "gm", 0, "", "", "", 0, tuple(rolls), b"")]


def throws(rng, count, weights=None):
    return [rng.choices(range(1, 7), weights, k=2) for _ in range(count)]


def test_a_loaded_die_is_caught():
    loaded = throws(random.Random(1), 150, [1, 1, 1, 1, 1, 3])
    assert "6" in [tally.face for tally in report(typed_rolls(loaded)).suspects]
    assert [t.face for t in report(typed_rolls(loaded, totals_only=True)).suspects] == ["total"]


def test_a_short_lucky_streak_is_not():
    assert report(typed_rolls([[6, 6], [6, 5]])).suspects == []


@pytest.mark.parametrize("count", [5, 40])
def test_fair_dice_are_flagged_no_more_often_than_stated(count):
    rng = random.Random(count)
    flagged = sum(bool(report(typed_rolls(throws(rng, count))).suspects) for _ in range(1500))
    assert flagged <= 1500 * FALSE_ALARMS


def test_the_chance_is_the_exact_binomial_one():
    (six,) = [t for t in report(typed_rolls([[6, 6], [6, 1]])).tallies if t.face == "6"]
    assert six.chance == pytest.approx(2 * (4 * 5 + 1) / 6**4)


def test_engine_dice_are_even():
    faces = Counter(
        f for n in range(3000) for f in keyed_faces("s", "p", "f", f"1.0.{n}", D6.faces, 2)
    )
    assert sum((faces[face] - 1000) ** 2 / 1000 for face in D6.faces) < 20.5  # 99.9% of chi-square


def test_an_undone_roll_is_listed_but_its_dice_count_once():
    game = brawl()
    game.script(["barbarian attack orc-1", "undo", "barbarian attack orc-1"])
    dice = game.dice()
    assert [seat for _, seat, _ in dice.rolls].count("barbarian") == 2
    assert {tally.dice for tally in dice.tallies if tally.seat == "barbarian"} == {3}


def test_after_a_reveal_a_player_checks_the_rolls_and_cannot_foresee_more(tmp_path):
    game, twin = brawl(), brawl()
    for each in (game, twin):
        each.script(ATTACKS)
    game.export(before := tmp_path / "before.jsonl", "elf")
    assert "secret is not yet revealed" in run("verify", before).output
    game.reveal()
    game.undo()
    game.redo()
    game.export(after := tmp_path / "after.jsonl", "elf")
    assert run("verify", after).output.endswith(f"{len(game.dice().rolls)} engine rolls checked.\n")
    later = [
        [roll.faces for _, _, roll in (each.script(ATTACKS), each.dice())[1].rolls]
        for each in (game, twin)
    ]
    assert later[0] != later[1]
    assert game.verify().ok

    after.write_text(
        after.read_text("utf-8").replace('"faces":["skull"', '"faces":["black-shield"'), "utf-8"
    )
    result = run("verify", after)
    assert (result.exit_code, "does not come from the dice secret" in result.output) == (1, True)


def test_a_secret_that_breaks_its_commitment_is_caught():
    from questlog.replays.export.copies import check_dice

    game = brawl()
    last = game.reveal().entries[0]
    entries = [
        *(x.entry for x in game.log(last=last.number - 1)),
        evolve(last, events=(evolve(last.events[0], secret="00"),)),
    ]
    assert [f.entry for f in check_dice(entries, entries).findings] == [last.number]


def test_revealing_needs_confirming_while_it_would_give_away_a_hidden_result():
    game = brawl(rules="taint")
    game.do("gm taint elf 6")
    with pytest.raises(Refused) as refusal:
        game.reveal()
    assert refusal.value.code == "needs-confirming"
    with pytest.raises(Refused, match="Only the GM"):
        game.reveal("elf", confirmed=True)
    game.reveal(confirmed=True)
    game.reveal()
