import json
from collections import Counter

import pytest
from staging import run

from questlog import Refused, simulate
from questlog.replays.simulate.intervals import paired_rates, student_t, wilson
from questlog.replays.simulate.trial import Played, Trial


def game(won=True, deaths=0):
    return Played("won" if won else "lost", "", deaths, 1, 1, Counter())


STUCK = Played("", "stuck", 0, 1, 1, Counter())
WON, LOST = game(), game(won=False)
# The paired table of Cavo et al. (2012), as the R package contingencytables has it.
CAVO = [(WON, WON)] * 59 + [(WON, LOST)] * 6 + [(LOST, WON)] * 16 + [(LOST, LOST)] * 80


@pytest.fixture
def compare(monkeypatch):
    """Run `simulate --versus` on games whose results are given in pairs."""

    def compare(pairs, *flags):
        def play(trial, index):
            given, versus = pairs[index]
            return versus if "taint" in trial.setup.rules else given

        monkeypatch.setattr(Trial, "play", play)
        monkeypatch.setattr(Trial, "save", lambda *_: "saved.questlog")
        arguments = "--games", len(pairs), "--workers", 1, "--versus", "rules=taint"
        return run("simulate", *arguments, *flags)

    return compare


def test_the_interval_of_a_rate_is_wilsons():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=5e-5)


def test_the_change_in_win_rate_has_newcombes_interval(compare):
    """That package's tests give -0.0621 (-0.1186 to -0.0046), for the first less the second."""
    assert paired_rates(59, 16, 6, 80) == pytest.approx((-0.1186, -0.0046), abs=5e-5)
    assert json.loads(compare(CAVO, "--json").stdout)["difference"]["win_rate"] == {
        "change": pytest.approx(0.0621, abs=5e-5),
        "interval": pytest.approx([0.0046, 0.1186], abs=5e-5),
        "higher": 16,
        "lower": 6,
        "verdict": "higher",
    }


def test_the_change_in_deaths_has_students_paired_interval(compare):
    """The figures are from scipy.stats.ttest_rel(versus, given).confidence_interval()."""
    given, versus = [0, 1, 2, 1, 0, 0, 2, 1, 0, 3, 1, 0], [2, 1, 4, 0, 3, 1, 2, 4, 0, 2, 3, 1]
    pairs = [(game(deaths=a), game(deaths=b)) for a, b in zip(given, versus, strict=True)]
    deaths = json.loads(compare(pairs, "--json").stdout)["difference"]["deaths"]
    assert (deaths["change"], deaths["verdict"]) == (1, "higher")
    assert deaths["interval"] == pytest.approx([0.10145, 1.89855], abs=5e-5)


def test_students_t_agrees_with_scipy():
    expected = {1: 12.7062, 2: 4.30265, 3: 3.18245, 4: 2.77645, 5: 2.57058, 6: 2.44691}
    expected |= {7: 2.36462, 8: 2.306, 10: 2.22814, 30: 2.04227, 99: 1.98422, 999_999: 1.95997}
    assert {freedom: student_t(freedom) for freedom in expected} == pytest.approx(
        expected, abs=1e-4
    )


@pytest.mark.parametrize(
    ("pairs", "said"),
    [
        (CAVO, "The change made a difference, in 161 pairs"),
        (CAVO, "wins more often: +6.2 percentage points (95% interval +0.5 to +11.9)"),
        ([(WON, LOST)] * 20, "The party wins less often: -100.0"),
        ([(game(deaths=2), WON)] * 6, "Fewer heroes die: -2.00 a game"),
        ([(WON, game(deaths=1))] * 6, "More heroes die: +1.00 a game"),
        ([(WON, game(deaths=1))] * 5, "made no clear difference"),
        ([(WON, game(deaths=1))] * 5, "but only 5 pairs differed"),
        ([(WON, LOST), (LOST, WON)] * 10, "Luck could explain"),
        ([(WON, WON), (LOST, LOST)] * 10, "Each pair ended alike"),
        ([(WON, LOST)], "Too few games"),
        ([(WON, STUCK)] * 3, "Too few games"),
    ],
)
def test_the_answer_is_given_in_words(compare, pairs, said):
    assert said in compare(pairs).stdout


def test_a_pair_with_a_failed_game_is_left_out(compare):
    result = compare([(WON, STUCK), (STUCK, LOST), (WON, WON), (WON, WON)])
    assert result.exit_code == 1
    assert "Versus game 0 stuck. Saved as saved.questlog." in result.stdout
    assert "win rate: +0.0 percentage points" in result.stdout
    assert "Pairs left out because a game failed: 2." in result.stdout


def test_json_has_a_comparison_only_when_one_is_asked_for(compare):
    compared = json.loads(compare([(WON, LOST)], "--json").stdout)
    alone = json.loads(run("simulate", "--games", 1, "--json").stdout)
    assert compared.keys() - alone.keys() == {"versus", "difference"}
    assert compared["versus"].keys() == alone.keys()


def test_each_side_plays_the_games_that_it_would_play_alone():
    changed = {"spell-shield-colour": "either"}
    both = simulate("heroquest", 2, "s", versus={"rules": ["taint"], **changed}, save_in=None)
    assert both.rules_fired == simulate("heroquest", 2, "s", save_in=None).rules_fired
    assert both.versus == simulate("taint", 2, "s", options=changed, save_in=None)
    assert both.difference.deaths.change == both.versus.deaths - both.deaths


def test_a_mistake_in_the_second_set_is_refused_before_any_game():
    with pytest.raises(Refused, match="revisti"):
        simulate(versus={"revisti": "forbidden"}, progress=lambda *_: pytest.fail("played"))
