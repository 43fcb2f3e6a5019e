"""The web table in a real headless Chromium, against loopback."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import make_game, serve
from staging import rehash, run, sql

from questlog import Game
from questlog.rules import pack_names

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="the browser tests need chromium on PATH"
)
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture
def visit(browser):
    """Opens a page, and fails the test if it has a script error or runs a user's markup."""
    faults, pages = [], []

    def page_at(link, **device):
        pages.append(page := browser.new_page(**device))
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(link)
        return page

    yield page_at
    for page in pages:
        page.close()
    assert faults == []


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def expect_body(pages, figure, value):
    for page in pages:
        expect(page.get_by_role("article", name=figure)).to_contain_text(f"body {value}")


def test_a_gm_and_two_players_play_undo_dispute_amend_and_reconnect(tmp_path, visit):
    path = make_game(tmp_path)
    with serve(tmp_path, path) as (address, links):
        gm, anna, ben = pages = (
            visit(links["gm"]),
            visit(links["anna"], **PHONE),
            visit(links["ben"], **PHONE),
        )
        expect(anna.locator("#status")).to_contain_text("Brand <script>alert(1)</script>")
        expect(ben.locator("#sheets")).to_contain_text("dulled vision")
        expect(anna.locator("#sheets")).not_to_contain_text("dulled vision")

        # Two taps attack; then real dice, face by face and as a total.
        press(anna, "Orc-1 on b3")
        anna.locator("dialog").get_by_role("button", name="attack Orc-1").click()
        for face in ("skull", "skull", "white shield"):
            press(anna, face)
        expect(anna.locator("#moves")).to_contain_text("Waiting for monsters")
        gm.get_by_role("button", name="1 block").dblclick()
        expect_body(pages, "Orc-1", "8/9")

        press(anna, "Undo")
        expect(anna.locator("#alert")).to_contain_text("Ask the GM")
        press(gm, "Undo")
        expect(ben.locator("#moves")).to_contain_text("Orc-1: body 9 (was 8).")
        expect(ben.locator(".token.changed")).to_have_count(1)
        expect(gm.locator("#log .abandoned")).to_have_count(1)
        press(gm, "Redo")
        expect_body(pages, "Orc-1", "8/9")

        # A move, by keyboard.
        press(anna, "roll")
        press(anna, "4", "#choices > .choices:first-of-type")
        anna.get_by_role("button", name="Go to d3").press("Enter")
        expect(gm.get_by_role("button", name="on d3")).to_be_visible()

        anna.locator("#log button", has_text="dice 1 block").click()
        expect(anna.locator("dialog")).to_contain_text("hq.combat.block")
        press(anna, "Dispute")
        anna.get_by_label("What was wrong?").fill('that was a "white" shield')
        press(anna, "Flag it and play on")
        press(gm, "Rule")
        gm.get_by_label("Reason").fill("so it was")
        press(gm, "It was wrong")
        expect(ben.locator("#log")).to_contain_text("correct. so it was")

        gm.locator("#log button", has_text="dice 1 block").click()
        press(gm, "Amend")
        gm.locator("dialog").get_by_label("Command", exact=True).fill("0 blocks")
        press(gm, "Preview")
        expect(gm.locator("dialog pre")).to_contain_text("Orc-1: body 7 (was 8).")
        expect_body(pages, "Orc-1", "8/9")
        press(gm, "Accept")
        expect_body(pages, "Orc-1", "7/9")

        run("do", path, "gm add orc-1 body -1")
        expect_body(pages, "Orc-1", "6/9")

    expect(ben.locator("#alert")).to_contain_text("cannot be reached")
    run("do", path, "gm add orc-1 body -1")
    port = address.rpartition(":")[2]
    with serve(tmp_path, path, port):
        expect_body(pages, "Orc-1", "5/9")
        expect(ben.locator("#alert")).to_be_hidden()
        press(gm, "Override")
        gm.locator("dialog select").select_option("set")
        gm.get_by_label("Details").fill("orc-1 body 2")
        press(gm, "Override", "dialog")
        expect_body(pages, "Orc-1", "2/9")
        gm.get_by_role("article", name="Orc-1").get_by_role("button", name="body").click()
        expect(gm.locator("dialog")).to_contain_text("gm set orc-1 body 2")
        press(gm, "Close")
        press(gm, "Dice")
        expect(gm.locator("dialog")).to_contain_text("anna: combat, real dice")
        press(gm, "Close")
        press(gm, "Seats")
        gm.locator("summary", has_text="ben").click()
        expect(gm.get_by_alt_text("QR code for ben")).to_be_visible()
        ben.get_by_role("slider").fill("6")
        expect_body([ben], "Orc-1", "9/9")
        press(ben, "Back to now")
        expect_body([ben], "Orc-1", "2/9")

    sql(path, "UPDATE entries SET body = json_set(body, '$[4]', 0) WHERE number = 9")
    rehash(path)
    with serve(tmp_path, path, port):
        expect(ben.locator("#alert")).to_contain_text("History was rewritten")


def test_with_no_file_it_starts_a_game_with_no_positions(tmp_path, visit):
    with serve(tmp_path) as (_, links):
        page = visit(links["gm"])
        page.get_by_label("Name").fill("Friday night")
        page.get_by_label("Rules").select_option("heroquest")
        page.get_by_label("Positions").select_option("table")
        press(page, "Start")
        press(page, "end")
        expect(page.locator("#status")).to_contain_text("Dwarf")
        expect(page.locator("#map")).to_be_hidden()
    with serve(tmp_path) as (_, links):
        press(page := visit(links["gm"]), "friday-night.questlog")
        expect(page.locator("#status")).to_contain_text("Dwarf")


def test_a_phone_shows_a_large_board_close_up(tmp_path, visit):
    with Game.create(path := tmp_path / "game.questlog", "outdoors", seed=3) as game:
        game.script(["yes", "nobody", "nobody"])
    with serve(tmp_path, path) as (_, links):
        page = visit(links["gm"], **PHONE)
        elf = page.locator("#map .token", has_text="El").locator(".base")
        assert elf.bounding_box()["width"] > 14
        press(page, "Whole board")
        assert elf.bounding_box()["width"] < 14


@pytest.mark.parametrize("pack", pack_names())
def test_every_pack_is_played_by_tapping(tmp_path, visit, pack):
    Game.create(path := tmp_path / "game.questlog", pack, seed=1).close()
    with serve(tmp_path, path) as (_, links):
        page = visit(links["gm"])
        for _ in range(4):
            before = page.locator(".caption", has_text="Now").inner_text()
            (first := page.locator("#choices button").first).focus()
            opens_a_menu = first.inner_text().endswith("…")
            first.press("Enter")
            if opens_a_menu:
                page.locator("dialog .choices button").first.press("Enter")
            expect(page.locator(".caption")).not_to_have_text(before)
        expect(page.locator("#map svg")).to_be_visible()


def test_the_exported_page_scrubs_from_a_file(tmp_path, visit):
    with Game.open(make_game(tmp_path)) as game:
        game.script(["attack orc-1 3 skulls 0 blocks", "move d3 5"])
        game.export(out := tmp_path / "game.html", "anna")
    page = visit(out.as_uri())
    expect_body([page], "Orc-1", "6/9")
    expect(page.get_by_role("img", name="</script> on d3")).to_be_visible()
    page.locator("#log button", has_text="attack orc-1").click()
    expect(page.locator("dialog")).to_contain_text("Each skull that is not blocked")
    press(page, "Close")
    press(page, "Step back")
    expect(page.get_by_role("img", name="</script> on b2")).to_be_visible()
    page.get_by_role("slider").fill("1")
    expect(page.get_by_role("article")).to_have_count(0)
    press(page, "Play")
    expect_body([page], "Orc-1", "9/9")
