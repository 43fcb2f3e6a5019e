"""What the audit says of the past is true, and tells no seat more than it may know."""

import json
from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from playing import settle
from staging import brawl, run

from questlog import Game, Refused
from questlog.replays.audit.fairness import _tail_of_a_sum
from questlog.web import views


def real_table(rules="heroquest", path=None):
    return Game.create(path, rules, positions="table", dice="table")


def printed(path=None):
    game = Game.create(path, quest="printed", seed=3)
    game.do("found b2")
    return game


def record(game, seat):
    return repr([game.entry(number, seat) for number in range(1, game.last + 1)])


class TestWhy:
    def test_a_counter_quotes_the_options_of_each_change(self):
        game = brawl(dice="table")
        game.script(["gm turn wizard", "cast fire-of-wrath orc-1 0 blocks"])
        before = str(game.why("orc-1", "body"))
        game.do("gm option spell-shield-colour either")
        assert "Option spell-shield-colour: own-colour." in before
        assert str(game.why("orc-1", "body")) == before

    def test_a_rule_that_changed_is_quoted_in_each_form(self):
        game = brawl(dice="table")
        first = game.script(["gm turn wizard", "cast fire-of-wrath orc-1 0 blocks"]).now.entry
        game.script(["gm option spell-shield-colour either", "gm turn elf", "gm turn wizard"])
        second = game.do("cast ball-of-flame orc-1 dice skull skull").now.entry
        forms = [c for c in game.why("orc-1", "body").rules if "spell-shield-colour" in c.options]
        assert {c.options["spell-shield-colour"]: c.entries for c in forms} == {
            "own-colour": (first,),
            "either": (second,),
        }

    @pytest.mark.parametrize("stat", ["defend", "body"])
    def test_a_number_that_the_gm_stated_is_credited_to_the_gm(self, stat):
        game = real_table()
        placed = game.do(f"gm place orc named Boss {stat}=5").now.entry
        why = game.why("boss", stat)
        assert placed in [cause.entry for _, cause in why.cause.walk()]
        assert "core.override" in [citation.rule.id for citation in why.rules]
        assert "hq.monster.orc" not in str(why)
        assert "hq.monster.orc" in str(game.why("boss", "attack"))

    def test_a_roll_credits_a_stated_number_too(self):
        game = real_table()
        game.do("gm place orc named Boss defend=5")
        attack = game.do("attack boss 1 skull 1 block").now.entry
        assert "defend: 5 (stated by the GM) [core.override]" in str(game.why(attack))

    def test_an_entry_shows_its_disputes_and_rulings_even_after_an_amend(self):
        game = brawl(dice="table")
        attack = game.do("attack orc-1 3 skulls 1 block").now.entry
        game.ruling(game.dispute(attack, "cocked die", "elf"), "uphold", "it lay flat")
        game.accept(game.amend(attack, insert="gm add elf gold 1"))
        for number in (attack, game.standing_for(attack)):
            assert "by elf: cocked die - Ruled: uphold. it lay flat" in str(game.why(number))


class TestPuttingBack:
    def test_a_monster_killed_as_it_was_first_named(self):
        game = real_table()
        game.do("attack orc-1 2 skulls 0 blocks")
        assert game.undo().put_back == ["Put Orc-1 in play."]
        page = views.table(game, "elf", views.Attention())
        assert page["story"][-1]["putBack"]["tasks"] == ["Put Orc 1 in play."]
        assert game.redo().put_back == ["Take Orc-1 off the table."]

    @pytest.mark.parametrize(
        ("rules", "id"), [("warhammer-quest", "orc-1"), ("sword-sorcery", "cave-gnawer-1")]
    )
    def test_it_stays_in_the_other_games(self, rules, id):
        game = Game.create(None, rules, positions="table", seed=1)
        settle(game, Random(1))
        name = game.do(f'gm effect {id} "marked"').now.state.figures[id].name
        assert f"{name} stays on the table, unhurt and with no effects." in game.undo().put_back

    def test_units_named_in_a_command_and_in_an_answer(self):
        game = Game.create(
            None, "mage", quest="open-table", dice="table", options={"wargame": "own"}
        )
        game.script(["activate corvin dice 6", "corvin start explosion", "end-turn"])
        start = game.do("activate corvin dice 1").now.entry
        game.script(["corvin finish unit-1 dice 6", "unit-2", "dice 3"])
        todo = game.undo(to=start).put_back
        for name in ("Unit 1", "Unit 2"):
            assert f"{name} stays on the table, unhurt and with no effects." in todo

    def test_one_that_survived_stays(self):
        game = real_table()
        game.do("attack orc-1 0 skulls")
        assert game.undo().put_back == ["Orc-1 stays on the table, unhurt and with no effects."]

    def test_one_that_the_gm_placed_goes(self):
        game = real_table()
        game.do("gm place orc")
        assert game.undo().put_back == ["Take Orc-1 off the table."]

    def test_an_amend_that_kills_another(self):
        game = real_table()
        attack = game.do("attack orc-1 2 skulls 0 blocks").now.entry
        preview = game.amend(attack, replace="attack goblin-1 2 skulls 0 blocks")
        expected = ["Take Goblin-1 off the table.", "Put Orc-1 in play."]
        assert preview.table == game.accept(preview).put_back == expected
        page = views.table(game, "elf", views.Attention())
        assert page["story"][-1]["putBack"]["tasks"] == [e.replace("-", " ") for e in expected]
        assert game.verify().ok


class TestRulings:
    def test_the_entry_to_amend_is_the_one_now_in_play(self, tmp_path):
        with brawl(path := tmp_path / "g", dice="table") as game:
            attack = game.do("attack orc-1 3 skulls 1 block").now.entry
            dispute = game.dispute(attack, "two skulls")
            game.accept(game.amend(attack, insert="gm add elf gold 1"))
        again = dispute + 2  # The inserted command comes first.
        assert f"amend FILE {again}\n" in run("ruling", path, dispute, "correct", "yes").output
        assert f"made it entry {again}" in run("amend", path, attack, "--remove").output
        assert run("amend", path, again, "--remove", "--yes").exit_code == 0
        assert "not part of play" in run("ruling", path, dispute, "correct", "yes").output

    def test_opposite_rulings_are_remarked_on(self):
        game = brawl(dice="table")
        attack = game.do("attack orc-1 3 skulls 1 block").now.entry
        first, second, third = (game.dispute(attack, "no", rule="hq.combat.block") for _ in "123")
        upheld = game.ruling(first, "uphold", "fine").entries[0].number
        assert len(game.ruling(second, "uphold", "fine").story) == 1
        told = " ".join(game.ruling(third, "correct", "wrong").story)
        assert f"opposite of the ruling in entry {upheld} (uphold) on dispute {first}" in told
        told = " ".join(game.ruling(first, "correct", "wrong").story)
        assert f"reverses the ruling in entry {upheld}" in told


class TestForbiddenGear:
    @pytest.mark.parametrize(
        "lines",
        [
            ["gm give wizard plate"],
            ["gm give wizard plate stowed", "gm make wizard plate ready"],
            ["gm give dwarf shield", "gm give dwarf battle-axe"],
        ],
    )
    def test_the_record_says_that_the_rules_forbid_it(self, lines):
        game = real_table()
        *before, last = (" ".join(game.do(line).story) for line in lines)
        assert "Allowed although" in last
        assert "Allowed although" not in " ".join(before)

    def test_a_ban_from_a_mutation(self):
        game = Game.create(None, "taint", quest="printed", positions="table", seed=1)
        settle(game, Random(1))
        game.do("gm effect elf tentacle-face")
        told = " ".join(game.do("gm give elf helmet").story)
        assert "Allowed although: Elf cannot use the helmet because of tentacle-face." in told

    def test_a_third_weapon(self):
        game = real_table("sword-sorcery")
        game.script(["gm deal warden maul", "gm deal warden ash-staff"])
        told = " ".join(game.do("gm make warden ash-staff ready").story)
        assert "Allowed although: Warden's hands are full." in told

    def test_nothing_is_said_of_other_gifts(self):
        game = real_table()
        told = game.script(["gm give dwarf helmet", 'gm give wizard "odd key"']).story
        assert "Allowed although" not in " ".join(told)


def test_recap_remembers_a_card_drawn_long_ago():
    game = printed()
    game.script(["gm cards all table", "search treasure", "found card", "card gold-100"])
    for _ in range(5_100):
        game.do("gm add elf gold 1")
    assert "Leave out: gold-100." in str(game.recap())


class TestSums:
    def test_ten_totals_of_ten_are_suspect(self):
        game = brawl(dice="table")
        for _ in range(10):
            game.do("roll total 10")
            game.undo()
        (tally,) = game.dice().suspects
        ways = [1]
        for _ in range(20):
            ways = [sum(ways[max(0, n - 6) : n]) for n in range(len(ways) + 6)]
        assert tally.chance == pytest.approx(2 * sum(ways[100:]) / 6**20)

    @pytest.mark.parametrize("faces", [[1, 2, 3, 4, 5, 6], [0, 0, 1, 3], [2, 2]])
    def test_each_tail_matches_a_count_of_every_throw(self, faces):
        sums = [sum(throw) for throw in product(faces, repeat=4)]
        mean = Fraction(sum(sums), len(sums))
        for total in set(sums):
            ways = sum(s >= total if total >= mean else s <= total for s in sums)
            assert _tail_of_a_sum(faces, 4, total) == pytest.approx(ways / len(sums))


class TestSecretGrounds:
    def test_amending_a_secret_or_inserting_one(self):
        game = printed()
        trap = game.do("gm place spear d2 hidden").now.entry
        roll = game.do("roll").now.entry
        game.accept(game.amend(roll, insert="gm place pit d3 hidden", reason="a pit too"))
        game.accept(game.amend(trap, remove=True, reason="no spear there"))
        for reason in ("a pit too", "no spear there"):
            assert reason in record(game, "gm")
            assert reason not in record(game, "elf")

    def test_the_reason_for_an_open_amend_is_open(self):
        game = printed()
        gift = game.do("gm add elf gold 5").now.entry
        game.accept(game.amend(gift, remove=True, reason="never found"))
        assert "never found" in record(game, "elf")

    def test_disputes_and_rulings_on_a_secret(self):
        game = printed()
        trap = game.do("gm place spear d2 hidden").now.entry
        game.dispute(trap, "the spear is misplaced")
        game.ruling(game.dispute(trap, "what was that?", "elf"), "uphold", "only a spear")
        assert "spear" not in record(game, "elf").partition("what was that?")[2]
        assert "misplaced" not in record(game, "elf") + str(game.why(trap, seat="elf"))
        assert [(d.verdict, d.reason) for d in game.disputes("elf")] == [("uphold", "")]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\u2028", "\x85"])
def test_typed_text_never_starts_a_line_of_its_own(tmp_path, line_break):
    text = f"hello{line_break}  99 gm: FORGED"
    with brawl(path := tmp_path / "g") as game:
        gift = game.do("gm add elf gold 1").now.entry
        for write in (
            lambda: game.note(text, "elf"),
            lambda: game.dispute(gift, text, "elf"),
            lambda: game.ruling(game.dispute(gift, text), "uphold", text),
            lambda: game.accept(game.amend(gift, replace="gm add elf gold 2", reason=text)),
            lambda: game.do(f'gm give elf "{text}"'),
        ):
            with suppress(Refused):  # Some of these characters are not accepted at all.
                write()
    commands = [["log"], ["recap"], ["dispute"], ["ruling"], ["show"], ["why", gift]]
    for command, *rest in commands:
        lines = run(command, path, *rest).output.splitlines()
        assert all("hello" in line for line in lines if "FORGED" in line.upper()), command


class TestVerifyingAnExport:
    @pytest.fixture
    def path(self, tmp_path):
        with brawl(path := tmp_path / "g") as game:
            game.do("attack orc-1")
        return path

    def exported(self, path, seat):
        run("export", path, out := path.with_name(f"{seat}.jsonl"), "--as", seat)
        return out

    def test_a_players_proves_nothing_until_the_secret_is_revealed(self, path):
        assert "Nothing is proved yet" in run("verify", self.exported(path, "elf")).output

    def test_a_players_with_a_roll_cut_out_is_not_called_verified(self, path):
        run("dice", path, "--reveal", "--yes")
        out = self.exported(path, "elf")
        rows = [json.loads(line) for line in out.read_text().splitlines()]
        rolled = rows[-2]["events"]
        rolled.remove([event for event in rolled if "faces" in event][-1])
        out.write_text("\n".join(map(json.dumps, rows)))
        told = run("verify", out).output
        assert "Verified" not in told
        assert "cannot show that nothing was cut out" in told
        assert "The rolls shown match their secret" in told
        assert json.loads(run("verify", out, "--json").stdout)["intact"] is None

    def test_the_gms_is_checked_in_full(self, path):
        out = self.exported(path, "gm")
        assert "Verified" in run("verify", out).output
        out.write_text(out.read_text().replace("dwarf d4", "dwarf d3"))
        assert "NOT INTACT" in run("verify", out).output


@pytest.mark.parametrize(
    "args",
    [
        ["amend", 5, "--insert", "gm add elf gold 1", "--insert", "gm add elf gold 2", "--yes"],
        ["do", "end", "--as", "elf", "--as=barbarian"],
        ["show", "--at", 1, "--at", 2],
        ["new", "--option", "revisit=allowed", "--option", "Revisit=allowed"],
    ],
)
def test_a_repeated_option_is_refused(tmp_path, args):
    brawl(path := tmp_path / "g").close()
    result = run(args[0], path, *args[1:])
    assert result.exit_code == 2
    assert "more than once" in result.output
