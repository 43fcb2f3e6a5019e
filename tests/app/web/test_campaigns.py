"""Each base game, by taps alone, from an empty folder into its second quest."""

import pytest
from browsing import PHONE, needs_chromium, press, starting, tap
from playwright.sync_api import expect
from serving import serve

from questlog import Game
from questlog.events.vocabulary import Killed, QuestEnded, QuestStarted

pytestmark = needs_chromium
GAMES = ("heroquest", "warhammer-quest", "sword-sorcery", "mage")


def answer_questions(page):
    """With the first answer on offer, until the table is free."""
    for _ in range(60):
        if page.locator("dialog[open] .briefing").count():
            press(page, "To the table")
        elif page.locator(".dock .question button").count():
            tap(page.locator(".dock .question :is(.answers button, .face)").first)
        else:
            return
    raise AssertionError("the questions never end")


def take_a_step(page):
    """An attack if there is one, or the end of the turn, or else whatever is offered first."""
    kinds = (starting("(Attack|Fight)"), starting("End"), "")
    offered = (page.locator(".verbs button", has_text=kind) for kind in kinds)
    tap(next(buttons for buttons in offered if buttons.count()).first)
    if page.locator("dialog[open]").count():
        tap(page.locator("dialog button:is(.primary, .tile)").first)
    answer_questions(page)


def place_a_monster(page):
    press(page, "Place", ".dock")
    tap(page.locator("dialog .listed").first.get_by_role("button").last)
    press(page, "Place them")
    answer_questions(page)


@pytest.mark.parametrize("real", [False, True], ids=["engine", "real-table"])
@pytest.mark.parametrize("rules", GAMES)
def test_from_the_lobby_into_the_next_quest(tmp_path, visit, rules, real):
    with serve(tmp_path) as (_, links):
        page = visit(links["gm"], **(PHONE if real else {}))
        page.get_by_label("Name of the game").fill("Friday night")
        page.locator(f'input[value="{rules}"]').check()
        if real:
            page.get_by_label("We roll real dice").check()
            page.get_by_label("Our board is the only map").check()
        page.get_by_label("Build our own").check()
        page.get_by_label("Hero's name").first.fill("Grimbold")
        page.get_by_role("button", name="Leave this hero out").last.click()
        page.get_by_role("button", name="Start", exact=True).click()
        expect(page.locator(".dock button").first).to_be_visible()
        answer_questions(page)
        expect(page.locator(".cards")).to_contain_text("Grimbold")

        for _ in range(3):
            take_a_step(page)
        if real:
            place_a_monster(page)
            card = page.locator(".cards .card.foe").last
            foes = page.locator(".cards .card.foe").count()
            while page.locator(".cards .card.foe").count() == foes:
                tap(card.get_by_role("button", name=starting("Wound ")))
                answer_questions(page)

        press(page, "End quest")
        tap(page.get_by_role("button", name=starting("Won")))
        answer_questions(page)
        press(page, "Next quest")
        press(page, "Choose it")
        answer_questions(page)
        if page.get_by_role("button", name="Shop").count():
            press(page, "Shop")
            expect(page.locator("dialog .purse")).to_contain_text("has")
            press(page, "Close")
        if page.get_by_role("button", name="Depart").count():
            press(page, "Depart")
            answer_questions(page)
        expect(page.get_by_role("button", name="End quest")).to_be_visible()

        page.goto(f"{page.url}?lobby")
        expect(page.locator(".saved")).to_contain_text("Grimbold")
    with Game.open(tmp_path / "friday-night.questlog") as game:
        assert [event.outcome for event in game.events(QuestEnded) if event.outcome] == ["won"]
        assert len(list(game.events(QuestStarted))) == 2
        assert not real or list(game.events(Killed))
