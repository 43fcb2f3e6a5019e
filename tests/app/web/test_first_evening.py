"""docs/first-evening.md, followed word for word. QUESTLOG_PICTURES=1 takes its pictures afresh."""

import os
import re
from pathlib import Path

from browsing import PHONE, expect_life, needs_chromium, tap
from playwright.sync_api import expect
from serving import serve

pytestmark = needs_chromium
LESSON = Path(__file__).parents[3] / "docs" / "first-evening.md"
LAPTOP = {"viewport": {"width": 1000, "height": 580}}


class Reader:
    """Does what the lesson says, and refuses any step that is not its next words in bold."""

    def __init__(self):
        text = " ".join(LESSON.read_text("utf-8").split())
        self.steps = re.findall(r"\*\*(.+?)\*\*", text)
        self.page = None

    def read(self, words):
        assert self.steps.pop(0) == words
        return words

    def press(self, *names):
        for name in map(self.read, names):
            tap(self.page.get_by_role("button", name=name, exact=True).last)

    def tap_start(self, words, within):
        """For what has more words after those that the lesson gives."""
        start = re.compile(rf"^\s*{self.read(words)}")
        tap(self.page.locator(within).filter(has_text=start).last)

    def choose(self, *labels):
        for label in map(self.read, labels):
            self.page.get_by_label(label).check()

    def sees(self, text, within):
        expect(self.page.locator(within)).to_contain_text(text)


def picture(name, shown):
    if os.environ.get("QUESTLOG_PICTURES"):
        shown.screenshot(path=LESSON.with_suffix("") / f"{name}.png")


def start_a_game(gm):
    page = gm.page
    page.get_by_label(gm.read("Name of the game")).fill("Friday night")
    gm.choose("We roll real dice", "Our board is the only map", "Build our own")
    for n, (hero, player) in enumerate([("Grimbold", "Anna"), ("Ulf", "Ben")]):
        page.get_by_label("Hero's name").nth(n).fill(hero)
        page.get_by_label("Player", exact=True).nth(n).fill(player)
    for _ in range(2):
        tap(page.get_by_role("button", name="Leave this hero out").last)
    picture("party", page)
    gm.press("Start", "To the table")
    expect(page.locator(".dock")).not_to_contain_text("Attack")


def fight(gm):
    gm.press("Place")
    for kind in ("Orc", "Orc", "Fimir"):
        tap(gm.page.get_by_role("button", name=f"{kind}: more"))
    gm.press("Place them", "Orc 1", "Attack Orc 1")
    gm.sees("Grimbold rolls 3 combat dice", ".dock")
    picture("attack", gm.page)
    gm.press("2 skulls", "0 black shields", "End turn", "Orc 2", "Kills", "End turn")
    gm.sees("Grimbold kills Orc 1: 2 skulls against no shields.", ".story")
    gm.sees("Ulf kills Orc 2.", ".story")


def take_back_a_slip(gm):
    gm.tap_start("Ulf", ".cards button")
    gm.press("Wounds 2", "Undo")
    gm.sees("Ulf: body 7 (was 5).", ".dock")
    gm.press("Done")
    gm.tap_start("Grimbold", ".cards button")
    gm.press("Attack Grimbold", "2 skulls", "0 white shields", "Next phase")
    gm.sees("Round 2", ".story")


def ask_why(gm):
    gm.tap_start("Body", '.cards [aria-label="Grimbold"] button')
    gm.sees("Grimbold takes 2 damage from the fimir", "dialog")
    picture("why", gm.page.locator("dialog"))
    gm.press("Close")


def settle_a_dispute(gm):
    page = gm.page
    gm.tap_start("The fimir hits Grimbold", ".story .line")
    gm.press("Dispute")
    page.get_by_label("What was wrong?").fill("Anna rolled a shield.")
    gm.press("Flag it and play on")
    gm.tap_start("Ulf", ".cards button")
    gm.press("Act with Ulf", "Take the turn", "Fimir 1", "Kills", "End turn", "Rule")
    gm.choose("The entry was wrong")
    page.get_by_label("Reason").fill("We all saw it.")
    gm.press("Give the ruling", "1 white shield")
    gm.sees("Grimbold: body 7 (was 6).", "dialog")
    picture("amend", page.locator("dialog"))
    gm.press("Accept", "Done")
    expect_life([page], "Grimbold", "7/8")
    expect(page.locator(".cards .card.foe")).to_have_count(0)


def search_for_treasure(gm):
    gm.press("Search…", "Treasure")
    gm.page.get_by_role("spinbutton", name="Gold").fill("120")
    gm.press("Gold")
    gm.sees("Grimbold finds 120 gold", ".story")


def bring_in_a_phone(gm, visit):
    """The server stays on loopback, so the link stands in for its QR code."""
    gm.press("Menu")
    gm.tap_start("Seats", "dialog button")
    gm.tap_start("Anna", "dialog summary")
    phone = visit(gm.page.locator("dialog details[open] a").get_attribute("href"), **PHONE)
    expect_life([phone], "Grimbold", "7/8")
    expect(phone.get_by_role("button", name="End turn")).to_be_visible()
    picture("phone", phone)
    phone.close()
    gm.press("Close")


def go_shopping(gm):
    gm.press("End quest")
    gm.tap_start("Won", "dialog button")
    gm.press("Next quest", "Choose it", "Shop")
    gm.sees("Grimbold has 120 gold.", "dialog")
    picture("shop", gm.page.locator("dialog"))
    tap(gm.page.get_by_role("button", name=f"{gm.read('Buy')} Helmet"))
    gm.press("Close")


def come_back(gm):
    gm.sees("Friday night", ".saved")
    gm.tap_start("Resume", ".saved button")
    gm.press("Depart")
    sheet = gm.page.locator('.cards [aria-label="Grimbold"]')
    expect(sheet.get_by_role("button", name="3 Defend")).to_be_visible()
    expect_life([gm.page], "Grimbold", "8/8")
    gm.sees("End quest", ".dock")


def test_the_first_evening(tmp_path, visit):
    gm = Reader()
    with serve(tmp_path) as (_, links):
        gm.page = visit(links["gm"], briefed=False, **LAPTOP)
        start_a_game(gm)
        fight(gm)
        take_back_a_slip(gm)
        ask_why(gm)
        settle_a_dispute(gm)
        search_for_treasure(gm)
        bring_in_a_phone(gm, visit)
        go_shopping(gm)
        gm.page.close()
    assert (tmp_path / "friday-night.questlog").exists()
    with serve(tmp_path) as (_, links):
        gm.page = visit(links["gm"], **LAPTOP)
        come_back(gm)
    assert gm.steps == []
