"""A whole quest of each base game, by taps alone, from an empty folder into the next quest."""

from pathlib import Path

import pytest
from browsing import PHONE, centre_and_width, expect_life, needs_chromium, press, starting, tap
from playwright.sync_api import expect
from serving import serve

from questlog import Game
from questlog.events.vocabulary import Killed, QuestEnded, QuestStarted

pytestmark = needs_chromium
QUESTS = Path(__file__).with_name("quests")
IN_REACH = "dialog[open], body:not(:has(dialog[open])) main"
WON = ".outcome.is-won"
CLASSES = {
    "heroquest": "barbarian",
    "warhammer-quest": "barbarian",
    "sword-sorcery": "warden",
    "mage": "captain",
}


def taps(page, *names):
    for name in names:
        press(page, name, IN_REACH)


def offered(page, name):
    return page.locator(IN_REACH).get_by_role("button", name=name, exact=True).count() > 0


def answer_questions(page):
    """With the first answer on offer, until the table is free."""
    for _ in range(20):
        if not page.locator(".dock .question button").count():
            return
        tap(page.locator(".dock .question :is(.answers button, .face)").first)
    raise AssertionError("the questions never end")


def play_until(page, goal, *moves):
    """Keep making the first of the moves that is on offer, until the `goal` selector matches."""
    for _ in range(20):
        if page.locator(goal).count():
            return
        taps(page, next(move for move in moves if offered(page, move)))
    raise AssertionError(f"play never came to {goal!r}")


def upload(page, field, name):
    page.get_by_label(f"Upload: {field}").set_input_files(QUESTS / name)
    expect(page.locator("option:checked", has_text=name)).to_have_count(1)


def choose_rules_and_hero(page, rules):
    page.get_by_label("Name of the game").fill("Friday night")
    page.locator(f'input[value="{rules}"]').check()
    page.get_by_label("Build our own").check()
    for _ in range(page.locator(".recruit").count() - 1):
        page.get_by_role("button", name="Leave this hero out").last.click()
    page.get_by_label("Class", exact=True).select_option(CLASSES[rules])
    page.get_by_label("Hero's name").fill("Grimbold")


def start(page):
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator(".dock button").first).to_be_visible()


def go_on_to_the_next_quest(page):
    expect(page.locator(".outcome")).to_have_text("The quest is won")
    taps(page, "Next quest", "Choose it")
    answer_questions(page)
    if offered(page, "Shop"):
        taps(page, "Shop")
        expect(page.locator("dialog .purse")).to_contain_text("has")
        taps(page, "Close")
    if offered(page, "Depart"):
        taps(page, "Depart")
        answer_questions(page)
    expect(page.locator('[data-key="End quest"]')).to_be_attached()
    page.goto(f"{page.url}?lobby")
    expect(page.locator(".saved")).to_contain_text("Grimbold")


def assert_one_quest_won_and_another_begun(game):
    assert [event.outcome for event in game.events(QuestEnded) if event.outcome] == ["won"]
    assert len(list(game.events(QuestStarted))) == 2


# With the engine's dice and map, the quests in quests/ end by their own rules.


def kill_the_goblin_and_leave(page):
    play_until(page, '.token:has-text("Grimbold on e3")', "Move to e3", "Roll", "End turn")
    play_until(page, ".story .is-death", "Attack Goblin 1", "End turn")
    taps(page, "End turn")
    play_until(page, WON, "Move to c3", "Roll", "End turn")


def explore_and_clear_the_den(page):
    taps(page, "Move to m40", "End turn", "Explore", "Move to n40")
    play_until(page, WON, "Attack Goblin 1", "End turn")


def kill_the_gnawer(page):
    tap(page.get_by_role("button", name="Move to b1").locator(".dot"))
    play_until(page, WON, "Attack Cave gnawer 1", "End turn")


def break_the_skeletons(page):
    play_until(page, '.token.acting[data-key="grimbold"]', "Continue", "End turn")
    x, y, inch = centre_and_width(page.locator('.token[data-key="grimbold"] .base'))
    page.mouse.click(x, y - 3 * inch)
    taps(page, "Move here")
    moves = ("Fight Skeletons 1", "Charge Skeletons 1", "End turn", "Continue")
    play_until(page, WON, *moves)


QUESTS_PLAYED = {
    "heroquest": kill_the_goblin_and_leave,
    "warhammer-quest": explore_and_clear_the_den,
    "sword-sorcery": kill_the_gnawer,
    "mage": break_the_skeletons,
}


@pytest.mark.parametrize("rules", CLASSES)
def test_an_uploaded_quest_is_won_with_the_engines_dice_and_map(tmp_path, visit, rules):
    with serve(tmp_path, seed=3) as (_, links):
        page = visit(links["gm"], briefed=False)
        choose_rules_and_hero(page, rules)
        upload(page, "Quest", f"{rules}.toml")
        if rules == "warhammer-quest":
            page.get_by_text("Options and content").click()
            upload(page, "Your own monsters and cards", "short-dungeon.toml")
        start(page)
        press(page, "To the table")
        QUESTS_PLAYED[rules](page)
        go_on_to_the_next_quest(page)
    with Game.open(tmp_path / "friday-night.questlog") as game:
        assert_one_quest_won_and_another_begun(game)
        assert len(list(game.events(Killed))) == 1
        assert not {"gm won", "gm goal"} & {listed.entry.line for listed in game.log()}


# With real dice and no positions, each side attacks, and the game master ends the quest.


def place(page, monster):
    taps(page, "Place")
    kind = page.locator("dialog .listed", has=page.get_by_text(monster, exact=True))
    tap(kind.get_by_role("button").last)
    taps(page, "Place them")


def act_with(page, figure):
    tap(page.locator(".dock button.who"))
    taps(page, figure)
    expect(page.locator(".dock .who")).to_contain_text(figure)


def expect_no_foes(page):
    expect(page.locator(".cards .card.foe")).to_have_count(0)


def fight_an_orc_with_skulls(page):
    place(page, "Orc")
    taps(page, "End turn", "Attack Grimbold", "2 skulls", "1 white shield")
    expect_life([page], "Grimbold", "7/8")
    taps(page, "End turn", "Next phase")
    taps(page, "Attack Orc 1", "Skull", "White shield", "Skull", "1 black shield")
    expect_no_foes(page)


def fight_an_orc_with_d6(page):
    taps(page, "4", "Passageway", "3")  # Starting Wounds, the first section and the Power roll.
    place(page, "Orc")
    taps(page, "End turn", "Attack Grimbold", "5", "3")
    expect_life([page], "Grimbold", "11/13")  # 3 and Strength 3, less Toughness 3 and furs.
    taps(page, "4", "Attack Orc 1", "2", "5", "3")  # Power, berserk rage, to hit and damage.
    expect_no_foes(page)


def fight_a_gnawer(page):
    place(page, "Cave gnawer")
    act_with(page, "Cave gnawer 1")
    taps(page, "Attack Grimbold", "2 hits", "0 bolts", "0 shields")
    expect_life([page], "Grimbold", "7/9")  # 2 and an automatic hit, less armour 1.
    act_with(page, "Grimbold")  # By acting he ends the gnawer's turn.
    taps(page, "Attack Cave gnawer 1", "2 hits", "0 bolts")
    expect_no_foes(page)


def fight_the_reavers(page):
    taps(page, "Activate…", "Activate Reavers 1", "Fight…", "Fight Spearmen 1", "6", "1", "6")
    expect_life([page], "Spearmen 1", "7/8")
    taps(page, "Activate…", "Activate Grimbold", "3", "Fight…", "Fight Reavers 1", "6", "1", "6")
    expect_life([page], "Reavers 1", "5/6")


FIGHTS = {
    "heroquest": fight_an_orc_with_skulls,
    "warhammer-quest": fight_an_orc_with_d6,
    "sword-sorcery": fight_a_gnawer,
    "mage": fight_the_reavers,
}


@pytest.mark.parametrize("rules", CLASSES)
def test_a_quest_is_fought_on_a_phone_with_real_dice_and_no_positions(tmp_path, visit, rules):
    with serve(tmp_path, seed=3) as (_, links):
        page = visit(links["gm"], **PHONE)
        choose_rules_and_hero(page, rules)
        page.get_by_label("We roll real dice").check()
        page.get_by_label("Our board is the only map").check()
        start(page)
        FIGHTS[rules](page)
        answer_questions(page)
        taps(page, "End quest")
        tap(page.get_by_role("button", name=starting("Won")))
        answer_questions(page)
        go_on_to_the_next_quest(page)
    with Game.open(tmp_path / "friday-night.questlog") as game:
        assert_one_quest_won_and_another_begun(game)
