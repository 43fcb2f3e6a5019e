"""Games that the first release stopped anywhere go on whole. Never regenerate these files.

`recording.py` wrote them with that release, and what it showed after each command is the oracle.
"""

import random

import pytest
from playing import play_randomly, random_line, settle
from staging import python
from stopped import games_in, question_at, some_stops, stop_at, stops_of

from questlog import Game, import_game
from questlog.events.parts import GM
from questlog.projections.narration import story

GAMES = games_in("")
every_game = pytest.mark.parametrize("name", GAMES)

# What the changelog lists as different. Anything else that differs is a fault.
NEWLY_LISTED = {"next", "stow", "equip", "mount"}
NO_LONGER_LISTED = {"give", "ready"}
ENDS_SOONER = {"provoked"}  # At `end-round`, on an enemy that took no turn on the record.
NEWLY_SHOWN = {"magic-shields", "kills-this-combat", "treasure-to-draw", "most-fatigue"}


def facts(position):
    """The sheets, less what is newly shown and the movement of a turn, which `actions` tests."""
    found = {}
    for id, sheet in position.sheets.items():
        numbers = {**sheet.counters, **sheet.stats}
        found[id] = (
            (sheet.place, sheet.status, sorted(set(sheet.effects) - ENDS_SOONER)),
            {k: v for k, v in numbers.items() if k not in (*NEWLY_SHOWN, "movement", "round")},
            {kind: sorted(names) for kind, names in sheet.items.items()},
            [marker for marker in sheet.markers if not marker.startswith("target ")],
        )
    return found


def played_on(game, entry, last):
    """The line that the first release was given after an entry, and the last that came of it."""
    line, end = "", entry
    while end < last:
        following = game.entry(end + 1)
        if following.kind == "bot":
            return "", end  # Bots may have learnt since.
        if following.origin or following.kind not in (("auto", "joined") if line else ("command",)):
            break
        line, end = line if following.kind == "auto" else following.line, end + 1
    return line, end


@every_game
def test_no_action_is_given_back_or_lost(stored, name):
    game, stops = stored(name), stops_of(name)
    for entry in some_stops(name, 25):
        stop_at(game, entry)
        then = {tuple(each.split(" ")) for each in stops[entry]["verbs"]}
        now = {(action.actor, action.verb) for action in game.actions()}
        assert {verb for _, verb in now - then} <= NEWLY_LISTED, entry
        assert {verb for _, verb in then - now} <= NO_LONGER_LISTED, entry


# Today's sewers ask who is in a room before an event, and these stops lie in that event.
ASKS_FIRST = {("sewer.no-positions.1", entry) for entry in range(82, 88)}


@every_game
def test_the_next_line_gives_the_rolls_and_sheets_that_it_gave_then(stored, name):
    game, played = stored(name), 0
    last = game.last
    for entry in some_stops(name, 20):
        line, end = played_on(game, entry, last)
        if line and (name, entry) not in ASKS_FIRST:
            stop_at(game, entry)
            now, then = game.do(line).now, game.at(end)
            assert (question_at(now), now.state.rolls) == (question_at(then), then.state.rolls)
            assert facts(now) == facts(then), (entry, line)
            played += 1
    assert played > 5


@every_game
def test_the_upgrade_tells_only_of_the_rules_and_changes_no_sheet(stored, name):
    game = stored(name)
    for entry in some_stops(name, 6):
        stop_at(game, entry)
        upgrade = game.do(game.actions()[0]).entries[0]
        assert upgrade.line == "auto upgrade"
        for seat in game.now.state.seats:
            before, after = game.at(upgrade.parent, seat), game.at(upgrade.number, seat)
            assert facts(before) == facts(after)
            events = game.entry(upgrade.number, seat).events
            told = set(story(events, {})) - {"The rule hq.quest.end is switched on."}
            assert {text.split()[0] for text in told} <= {"Rules:", "Option"}


@every_game
def test_players_play_on_and_the_game_verifies_and_exports(stored, name, tmp_path):
    game, rng = stored(name), random.Random(name)
    receipts, old = [game.receipt()], game.verify()
    assert (old.ok, old.decided) == (True, 0)
    for entry in some_stops(name, 5):
        stop_at(game, entry)
        seats = [seat for seat in game.now.state.seats if seat != GM and game.actions(seat)]
        seat = rng.choice(seats or [GM])
        game.do(rng.choice(game.actions(seat)), seat)
        play_randomly(game, rng, 3)
    verdict = game.verify(receipts)
    assert (verdict.findings, verdict.not_decided) == ([], old.not_decided)
    assert verdict.decided > 20
    assert game.now.digest == game.replay().digest
    game.export(export := tmp_path / "game.jsonl")
    import_game(export, copy := tmp_path / "copy.questlog")
    with Game.open(copy) as imported:
        assert (imported.receipt(), imported.now.digest) == (game.receipt(), game.now.digest)


@pytest.mark.parametrize("name", [name for name in GAMES if ".fight." in name])
def test_bots_finish_it(stored, name):
    game = stored(name)
    stop_at(game, *some_stops(name, 1))
    settle(game, random.Random(name))
    game.script(["gm dice all engine", "gm cards all engine", "gm seat all bot", "continue"])
    assert game.now.over


@every_game
def test_undo_goes_back_one_command_at_a_time(stored, name):
    game = stored(name)
    for entry in some_stops(name, 5):
        stop_at(game, entry)
        before = game.now
        game.do(game.actions()[0])
        after = game.undo().now
        if (name, entry) not in ASKS_FIRST:
            assert (facts(after), question_at(after)) == (facts(before), question_at(before))
        game.undo(to=before.entry)
        assert game.now.digest == before.digest


@every_game
def test_an_amend_decides_the_old_commands_again_as_they_went(stored, name):
    game, rng = stored(name), random.Random(name)
    for entry in some_stops(name, 3):
        stop_at(game, entry)
        game.do(random_line(game, rng))
        before = game.now
        old = [i.entry for i in game.log(last=entry) if i.entry.kind == "command"]
        target = next(e for e in reversed(old[:-2]) if not game.at(e.parent).question)
        preview = game.amend(target.number, insert="gm seat gm person")
        assert (preview.illegal, preview.needed) == ([], []), entry
        after = game.accept(preview).now
        assert (facts(after), question_at(after)) == (facts(before), question_at(before))
    assert game.verify().findings == []


@every_game
def test_a_game_stopped_before_it_was_set_up_begins_as_it_did(stored, name):
    game = stored(name)
    first = next(n for n in range(1, game.last) if game.entry(n + 1).kind != "auto")
    game.undo(to=1)
    now, then = game.do("continue").now, game.at(first)
    assert (facts(now), question_at(now)) == (facts(then), question_at(then))


def test_a_question_that_is_new_comes_before_the_one_that_waited(stored):
    game = stored("sewer.no-positions.1")
    stop_at(game, 83)
    assert game.now.question.purpose == "event"
    result = game.do("card dead-body")
    assert "The rules have changed, and do not ask that question here." in result.story
    assert "Who is in the room" in result.now.question.text
    while game.now.question.verb != "card":
        game.do(game.actions()[0])
    assert game.do("card dead-body").now.question.purpose == "outcome"
    assert game.verify().findings == []


@pytest.mark.parametrize("name", ["warhammer-quest.own.1", "mage.own.2"])
def test_the_turn_of_a_content_file_is_still_the_whole_round(stored, name):
    game = stored(name)
    assert game.rulebook.traits["dazzled"].until == "turn-end"
    game.do(game.actions()[0])
    assert game.rulebook.traits["dazzled"].until == "round-end"


def test_a_ban_on_ready_in_a_content_file_bans_equip(stored):
    game = stored("warhammer-quest.own.1")
    game.do(game.actions()[0])
    assert set(game.rulebook.traits["dazzled"].bans) == {"ready", "equip"}


def test_cards_and_enemies_known_by_name_alone_stay_known(stored):
    game = stored("northwind.named.1")
    stop_at(game, min(stops_of("northwind.named.1")))
    sheets = game.script(["gm place ice-troll", "gm place sleet-harpy"]).now.sheets
    assert (sheets["ice-troll-2"].stats["hp"], sheets["sleet-harpy-2"].stats["hp"]) == (9, 7)
    assert game.rulebook.traits["shield-bash"].kind == "power"


def test_dice_that_were_typed_ahead_are_kept(stored):
    kept = 0
    for name in (name for name in GAMES if ".own." in name):
        game = stored(name)
        for entry in stops_of(name):
            if (question := game.at(entry).question) and question.spare:
                stop_at(game, entry)
                result = game.do("gm seat gm person")
                assert result.now.question.spare == question.spare
                kept += 1
    assert kept


def test_a_new_game_does_not_load_the_translation(tmp_path):
    Game.create(path := tmp_path / "game").close()
    code = "import sys, questlog; questlog.Game.open(sys.argv[1]).do('end'); print(*sys.modules)"
    assert "format1" not in python(code, path)


# The release wrote these two from the lines that each test quotes.


def amended(game, line, new):
    entry = next(x.entry for x in game.log() if x.entry.line == line)
    preview = game.amend(entry.number, replace=new)
    game.accept(preview)
    assert game.verify().findings == []
    return preview


def test_a_rule_that_play_now_needs_is_switched_on_again(stored):
    """gm rule off hq.quest.end, in a quest whose goal is goblin-1."""
    game = stored("upgrade/heroquest")
    game.undo(to=next(x.entry.number for x in game.log() if "hq.quest.end" in x.entry.line))
    assert "The goal is met. Back to the stairway!" in game.do("gm remove goblin-1").story


def test_an_amend_keeps_a_hero_whose_name_has_become_a_command(stored):
    """gm won; gm set elf gold 5; gm join Travel wizard"""
    game = stored("upgrade/heroquest")
    amended(game, "gm set elf gold 5", "gm set elf gold 6")
    assert "travel" in game.now.sheets


def test_an_amend_reads_an_old_content_file_in_the_terms_of_its_day(stored):
    """gm set elf gold 5; gm content blessed.toml, whose trait lasts for the "adventure"."""
    game = stored("upgrade/warhammer-quest")
    preview = amended(game, "gm set elf gold 5", "gm set elf gold 6")
    assert preview.table == ["Elf: gold 6 (was 5)."]
    assert game.rulebook.traits["blessed"].until == "quest-end"


def test_a_warrior_with_two_ready_weapons_fights_on_with_the_same_one(stored):
    """gm give elf battle-axe; gm place orc; gm turn elf"""
    story = stored("upgrade/warhammer-quest").do("elf attack orc-1").story
    assert "Elf attacks Orc-1 with sword." in story
