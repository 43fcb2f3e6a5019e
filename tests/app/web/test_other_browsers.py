"""The main flows in Firefox and WebKit, wherever their WebDrivers are on PATH."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from selenium.webdriver.support.select import Select
from serving import make_game, serve
from webdriving import Hand, firefox, webkit

from questlog import Game
from questlog.events.vocabulary import QuestEnded, QuestStarted

QUESTS = Path(__file__).with_name("quests")
NARROW = 500  # As near to a phone as these browsers' windows go.


@pytest.fixture(scope="module", params=[firefox, webkit])
def hand(request):
    with request.param() as browser:
        yield Hand(browser)


def build_a_party_of_one(hand):
    hand.press("Build our own", *["Leave this hero out"] * 3)
    Select(hand.element(".recruit select")).select_by_value("barbarian")
    hand.write(".recruit input", "Grimbold")


def assert_a_second_quest_has_begun(folder):
    with Game.open(next(folder.glob("*.questlog"))) as game:
        assert [event.outcome for event in game.events(QuestEnded) if event.outcome] == ["won"]
        assert len(list(game.events(QuestStarted))) == 2


def test_an_uploaded_quest_is_won_with_the_engines_dice_and_map(tmp_path, hand):
    with serve(tmp_path, seed=3) as (_, links):
        hand.open(links["gm"])
        build_a_party_of_one(hand)
        hand.write('[aria-label="Upload: Quest"]', str(QUESTS / "heroquest.toml"))
        hand.sees("heroquest.toml")
        hand.press("Start")
        hand.sees("Kill the goblin", "dialog")
        hand.press("To the table")
        hand.press_until("Grimbold on e3", "Move to e3", "Roll", "End turn")
        hand.press_until("kills the goblin", "Attack Goblin 1", "End turn")
        hand.press("End turn")
        hand.press_until("The quest is won", "Move to c3", "Roll", "End turn")
        hand.press("Next quest", "Choose it", "Depart", "To the table")
    assert_a_second_quest_has_begun(tmp_path)


def test_a_quest_with_real_dice_and_no_positions_leads_to_the_shop(tmp_path, hand):
    with serve(tmp_path, seed=3) as (_, links):
        hand.open(links["gm"], NARROW)
        hand.press("We roll real dice*", "Our board is the only map*")
        build_a_party_of_one(hand)
        hand.press("Start", "To the table", "Place", "Orc: more", "Place them")
        hand.press("Attack Orc 1", "Skull", "White shield", "Skull", "1 black shield")
        hand.sees("Grimbold kills the orc: 2 skulls against 1 shield.", ".latest")
        hand.press("End turn", "Next phase", "Search…", "Treasure")
        hand.element(".question [type=number]").clear()
        hand.write(".question [type=number]", "500")
        hand.press("Gold")
        hand.sees("Grimbold finds 500 gold", ".latest")
        hand.press("End quest", "Won*", "Next quest", "Choose it", "Shop", "Buy Staff")
        hand.sees("Grimbold has 400 gold.", ".purse")
        hand.press("Close", "Depart", "To the table")
    assert_a_second_quest_has_begun(tmp_path)


def test_an_attack_is_undone_disputed_amended_searched_for_and_replayed(tmp_path, hand):
    path = make_game(tmp_path)
    with serve(tmp_path) as (_, links):
        hand.open(links["gm"])
        hand.press("Resume*", "To the table", "Orc 1 on b3", "Attack Orc 1")
        hand.press("2 skulls", "1 black shield", "Undo")
        hand.sees("Orc 1: body 9 (was 8).", ".dock")
        hand.press("Redo", "Done", "Brand <script>alert(1)</script> hits the orc*")
        hand.sees("The orc rolls 2 combat dice for defence", "dialog")
        hand.press("Dispute")
        hand.write("dialog textarea, dialog [type=text]", "No shield")
        hand.press("Flag it and play on", "Rule", "The entry was wrong*")
        hand.write("dialog textarea, dialog [type=text]", "So it was")
        hand.press("Give the ruling", "0 black shields", "Accept")
        hand.sees("7/9", '.cards [aria-label="Orc 1"]')
        hand.press("Menu", "Chronicle*")
        hand.sees("Who did what", "dialog")
        hand.press("Close", "Menu", "Search*")
        hand.write("dialog [type=search]", "skulls")
        hand.press("Find")
        hand.sees("1 found.", "dialog")
        with Game.open(path) as game:
            game.export(replay := tmp_path / "game.html")
    hand.open(replay.as_uri())
    hand.sees("7/9", '.cards [aria-label="Orc 1"]')
    hand.press("Print", "Set-up recap")
    assert hand.element(".recap .map .token")


def test_a_players_page_follows_play_across_a_restart(tmp_path, hand):
    path = make_game(tmp_path)
    with serve(tmp_path, path) as (address, links):
        hand.open(links["anna"], NARROW)
        hand.press("To the table", "Roll", "7")
        hand.sees("rolls 7 for movement", ".latest")
    hand.sees("The table cannot be reached")
    hand.press("Move to d3")
    with Game.open(path) as game:
        assert game.now.state.places["brand-script-alert-1-script"] == "b2"
    with serve(tmp_path, path, port=urlsplit(address).port):
        hand.sees("moves to d3", ".latest")
        with Game.open(path) as game:
            game.note("From the terminal")
            assert sum("move d3" in listed.entry.line for listed in game.log()) == 1
        hand.sees("The game master notes: From the terminal")
        assert "Xyzzy" not in hand.text()


def test_an_open_table_is_dragged_measured_and_moved_on(tmp_path, hand):
    path, label = tmp_path / "game.questlog", "Spearmen 1 on 3.0,12.0"
    with Game.create(path, "mage", quest=QUESTS / "mage.toml", seed=3) as game:
        game.do("gm turn spearmen-1")
    with serve(tmp_path, path) as (_, links):
        hand.open(links["gm"])
        hand.press("To the table")
        x, y = hand.aim(label)
        hand.drag((x, y - 100), (x + 60, y - 140))
        assert hand.aim(label) == pytest.approx([x + 60, y - 40], abs=2)
        x, y = hand.aim(label)
        inch = (hand.aim("Skeletons 1 on 8.0,3.0")[0] - x) / 5
        hand.press("Measure", label)
        hand.tap(x, y - 3 * inch)
        hand.sees("3.0″", ".marks")
        hand.press("Measure")
        hand.tap(x, y - 3 * inch)
        hand.press("Move here")
        hand.sees("Spearmen 1 moves.", ".story")
