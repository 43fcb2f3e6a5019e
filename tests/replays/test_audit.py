"""Why, disputes, house rules in mid-campaign, forks and reports."""

import pytest
from playing import refusal
from staging import brawl, events

from questlog import Refused
from questlog.events.vocabulary import DiceRolled


def chain(why):
    return [(depth, cause.entry, cause.text, cause.rule) for depth, cause in why.cause.walk()]


class TestWhy:
    def test_an_entry_traces_each_modifier_to_the_command_that_brought_it(self):
        game = brawl(dice="table")
        gift = game.do('gm give barbarian battle-axe "found in the rack"').now.entry
        attack = game.do("attack orc-1").now.entry
        game.do("dice skull skull skull white, black black")
        why = game.why(attack)
        assert chain(why)[0][:3] == (0, attack, "gm: barbarian attack orc-1")
        assert (3, 0, "attack: set to 4 (battle axe)", "hq.item.battle-axe") in chain(why)
        assert (4, gift, 'gm: gm give barbarian battle-axe "found in the rack"', "") in chain(why)
        assert "skull skull skull white-shield = 3 skulls (entered)" in str(why)
        assert "hq.item.battle-axe (the source's rule; heroquest 2+" in str(why)
        assert why == game.why(attack + 1)

    def test_a_counter_and_a_position_show_their_latest_changes(self):
        game = brawl(dice="table")
        attack = game.do("attack orc-1 3 skulls 1 block").now.entry
        fix = game.do('gm add orc-1 body 1 "miscounted"').now.entry
        assert [c.entry for c in game.why("orc-1", "body").cause.causes][:2] == [fix, attack]
        assert game.why("orc-1", "body", at=attack).cause.text.startswith("Orc-1's body is 18/20")
        assert game.why("Dwarf", "position").cause.causes[0].text == "gm: gm move dwarf d4"
        with pytest.raises(Refused, match="Did you mean 'defend'"):
            game.why("dwarf", "defence")

    def test_a_refusal_now_and_in_the_past(self):
        game = brawl()
        then = game.now.entry
        game.script(["gm remove orc-1", "gm remove goblin-1"])
        assert game.why_not("barbarian search traps", at=then).cause.rule == "hq.search.allowed"
        assert "would be accepted" in str(game.why_not("barbarian search traps"))

    def test_it_says_whose_ruling_it_is_and_the_options_then_in_force(self):
        game = brawl(dice="table")
        cast = game.script(["gm turn wizard", "cast fire-of-wrath orc-1 0 blocks"]).now.entry
        game.do("gm option spell-shield-colour either")
        assert "(our own default; heroquest" in str(game.why(cast))
        assert "Option spell-shield-colour: own-colour." in str(game.why(cast))

    def test_an_allowed_action_shows_the_rule_that_it_broke(self):
        game = brawl(dice="table")
        entry = game.do('gm allow wizard attack orc-1 0 skulls "a long arm"').now.entry
        rules = [rule for _, _, text, rule in chain(game.why(entry)) if "Allowed although" in text]
        assert {"hq.turn.structure", "hq.combat.reach"} <= set(rules)
        assert "The GM's word: a long arm" in str(game.why(entry))


class TestDisputes:
    @pytest.fixture
    def game(self):
        game = brawl()
        game.script(["barbarian attack orc-1", "dwarf attack goblin-1", "gm add elf gold 5"])
        return game

    def entry(self, game, verb):
        return [x.entry.number for x in game.log() if f" {verb} " in x.entry.line]

    def test_a_dispute_stays_open_through_undo_until_the_gm_rules(self, game):
        digest = game.now.digest
        number = game.dispute(self.entry(game, "attack")[0], "I had a café Helmet", "barbarian")
        assert game.now.digest == digest
        game.undo(to=3)
        assert game.recap("elf").disputes == [str(game.disputes()[0])]
        assert refusal(game, f'ruling {number} uphold "no"', "elf").code == "seat"
        game.do(f'ruling {number} uphold "it was stowed"')
        assert game.recap().disputes == []
        assert [d.verdict for d in game.disputes(words="STOWED cafe")] == ["uphold"]
        assert game.disputes(words="shield") == game.disputes(rule="hq.spell") == []
        assert len(game.disputes(rule="hq.combat")) == 1

    def test_a_new_dispute_shows_earlier_rulings_on_the_same_rule(self, game):
        one, two = self.entry(game, "attack")
        about_gold = game.dispute(self.entry(game, "add")[0], "it was 50")
        about_dice = game.dispute(one, "cocked die")
        for number in (about_gold, about_dice):
            game.ruling(number, "uphold", "it stands")
        assert [d.number for d in game.precedents(game.dispute(two, "again"))] == [about_dice]

    def test_a_question_does_not_hold_up_the_record(self):
        game = brawl(dice="table")
        entry = game.do("attack orc-1").now.entry
        game.script([f'dispute {entry} hq.combat.reach "too far"', 'note "tea"', "0 skulls"])
        assert (game.disputes()[0].rules, game.now.question) == (("hq.combat.reach",), None)

    def test_markdown_keeps_text_as_text(self, game, tmp_path):
        number = game.dispute(self.entry(game, "attack")[0], "<script>[a](b)\n# *big*", "elf")
        game.export(tmp_path / "all.md", "elf")
        game.export(tmp_path / "one.MD", "elf", dispute=number)
        for name in ("all.md", "one.MD"):
            text = (tmp_path / name).read_text("utf-8")
            assert r"\<script\>\[a\](b) \# \*big\*" in text
            assert "Barbarian attacks Orc-1." in text


class TestHouseRules:
    def test_a_rule_is_switched_off_from_an_entry_on(self):
        game = brawl()
        then = game.now.entry
        game.do("gm rule off hq.search.allowed")
        assert "barbarian search traps" in [action.line for action in game.actions()]
        assert "would be refused" in str(game.why_not("barbarian search traps", at=then))
        game.do("gm rule on hq.search.allowed")
        assert refusal(game, "barbarian search traps").rule == "hq.search.allowed"
        assert "cannot go on without" in refusal(game, "gm rule off hq.board").reason

    def test_a_pack_sets_itself_up_when_it_is_added(self):
        game = brawl(dice="table")
        game.script(["gm pack taint", "dice 3", "dice 4", "dice 5", "dice 6"])
        assert [
            len(markers) for owner, markers in game.now.state.markers.items() if owner != "quest"
        ] == [7, 8, 9, 10]
        assert "already in use" in refusal(game, "gm pack taint").reason
        assert game.verify().ok

    def test_unknown_options_and_values_are_refused_with_the_valid_ones(self):
        game = brawl()
        assert "spell-shield-colour" in refusal(game, "gm option shield either").allowed
        assert refusal(game, "gm option spell-shield-colour red").allowed == (
            "own-colour",
            "either",
        )
        assert refusal(game, "gm option positions table").rule == "core.house-rules"

    def test_positions_change_between_quests(self):
        game = brawl()
        game.script(["gm won", "gm option positions table", "gm quest printed", "depart"])
        assert game.do("attack orc-7").now.state.places == {}
        assert refusal(game, "gm place door a1 a2").rule == "core.positions"


def test_a_fork_has_the_same_table_and_other_dice(tmp_path):
    game = brawl()
    at = game.script(["barbarian attack orc-1", "end"]).now.entry
    lines = ["gm turn barbarian", "barbarian attack orc-1"] * 6
    rolls = events(game.script(lines), DiceRolled)
    with game.fork(path := tmp_path / "fork.questlog", at) as fork:
        assert fork.now.digest == game.at(at).digest
        assert [r.faces for r in events(fork.script(lines), DiceRolled)] != [r.faces for r in rolls]
        fork.accept(fork.amend(at - 2, insert="gm effect barbarian strong"))
        assert fork.verify().ok
    assert game.reveal().entries[0].events[0].secret.encode() not in path.read_bytes()


def test_the_log_is_filtered():
    game = brawl()
    start = game.last + 1
    game.do("barbarian attack orc-1", "barbarian")
    game.script(["gm add elf gold 5", "undo", "gm add elf gold 6"])

    def lines(**filters):
        return [x.entry.line for x in game.log(first=start, **filters)]

    assert lines(figure="orc-1") == lines(by="barbarian") == ["barbarian attack orc-1"]
    assert lines(rule="hq.combat") == lines(event="rolled") == lines(last=start)
    assert lines(figure="elf") == lines(tail=1) == ["gm add elf gold 6"]
    assert lines(figure="elf", abandoned=True) == ["gm add elf gold 5", "gm add elf gold 6"]
    assert lines(tail=99) == lines()


def test_the_recap_sets_the_table_up_again():
    game = brawl(dice="table")
    game.script(
        ["gm remove orc-1", "gm remove goblin-1", "search treasure card gold-50 found card"]
    )
    game.note("Anna owes the pizza")
    game.note("the elf is a spy", private=True)
    recap = game.recap("dwarf")
    assert "Barbarian: on d2" in recap.pieces
    assert recap.cards == ["treasure deck: 24 cards. Leave out: gold-50."]
    assert recap.turn == "Phase: heroes. To act: Barbarian (acted)."
    assert [note.partition(". ")[2] for note in recap.notes] == ["gm: Anna owes the pizza"]
    assert recap.lately[-1].endswith("Barbarian finds 50 gold, and has 50.")


def test_overrides_reach_every_kind_of_piece():
    game = brawl()
    game.script(
        """
        gm place door d4 d5
        gm change d5 open
        gm give elf "Lucky Sock"
        gm make elf rock-skin spent
        gm effect elf "hiccups" hidden
        gm flip elf torch lit
        gm card treasure out gold-100
        gm set elf "arrows" 3
        gm remove dwarf
        gm move dwarf c4
        gm turn orc-1
        """
    )
    state, elf = game.now.state, game.now.sheets["elf"]
    assert (state.features["door-d4-d5"].state, state.places["dwarf"]) == ("open", "c4")
    assert (elf.items["item"], elf.effects, elf.markers) == (
        ["lucky-sock"],
        ["hiccups (secret)"],
        ["torch lit"],
    )
    assert ("gold-100" in state.pools["treasure"], elf.counters["arrows"]) == (False, "3")
    assert "rock-skin (spent)" in elf.items["spell"]
    assert game.now.phase == "monsters"
    assert "Did you mean 'body'" in refusal(game, "gm set elf bodi 3").reason
    assert "Did you mean 'helmet'" in refusal(game, "gm give elf helmit").reason
    game.do("gm lost")
    assert refusal(game, "elf end").rule == "core.over"
