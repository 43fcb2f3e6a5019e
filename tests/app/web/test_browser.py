"""The web table in a real browser, against loopback: playing, and a tap acting once."""

import os
from pathlib import Path

import pytest
from browsing import PHONE, centre_and_width, expect_life, needs_chromium, press, starting, tap
from playwright.sync_api import expect
from serving import make_game, serve
from staging import rehash, run, sql

from questlog import Game

pytestmark = needs_chromium
AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
JSQR = AXE.parents[1] / "jsqr" / "dist" / "jsQR.js"
NO_SITE_DATA = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied.", "SecurityError"); },
});"""


@pytest.fixture
def path(tmp_path):
    return make_game(tmp_path)


@pytest.fixture
def links(path):
    with serve(path.parent, path) as (_, links):
        yield links


def attack(page):
    press(page, "Orc 1 on b3")
    press(page, "Attack Orc 1", "dialog")


def lines_of(path):
    with Game.open(path) as game:
        return [listed.entry.line for listed in game.log()]


def test_a_gm_and_a_player_attack_undo_dispute_amend_and_look_back(path, links, visit):
    gm, anna = pages = visit(links["gm"]), visit(links["anna"], **PHONE)
    expect(anna.locator("#status")).to_contain_text("Brand <script>alert(1)</script>")
    expect(gm.locator(".cards .coin.flipped")).to_have_count(1)
    expect(gm.locator(".map .feature.hidden")).to_have_count(2)
    expect(anna.locator(".map .hidden")).to_have_count(0)

    attack(anna)
    press(anna, "2 skulls")
    expect(anna.locator(".dock")).to_contain_text("Waiting for Monsters")
    press(gm, "1 black shield")
    expect_life(pages, "Orc 1", "8/9")
    told = anna.locator(".latest").get_by_text("hits the orc: 2 skulls against 1")
    expect(told).to_be_in_viewport()

    press(anna, "Undo")
    expect(anna.locator(".toast")).to_contain_text("Ask the game master")
    press(gm, "Undo")
    expect(gm.locator(".story .abandoned")).to_have_count(1)
    run("do", path, 'note "Tea"')
    expect(anna.locator(".story")).to_contain_text("Tea")
    for part in (".dock", ".story"):
        expect(anna.locator(part)).to_contain_text("Orc 1: body 9 (was 8).")
    press(anna, "Done")
    expect(anna.locator(".notice")).to_have_count(0)
    press(gm, "Redo")
    expect_life(pages, "Orc 1", "8/9")

    tap(gm.locator(".story .line", has_text="hits the orc"))
    expect(gm.locator("dialog")).to_contain_text("The orc rolls 2 combat dice")
    press(gm, "Dispute")
    gm.get_by_label("What was wrong?").fill(f'that was a "white" shield{"." * 62}🎲🎲🎲🎲')
    press(gm, "Flag it and play on")
    press(gm, "Rule")
    gm.get_by_label("Reason").fill("so it was")
    gm.get_by_label("Reason").press("Enter")
    gm.get_by_label("The entry was wrong").check()
    press(gm, "Give the ruling")
    press(gm, "0 black shields", "dialog")
    expect(gm.locator("dialog")).to_contain_text("Orc 1: body 7 (was 8).")
    expect_life(pages, "Orc 1", "8/9")
    press(gm, "Accept")
    expect_life(pages, "Orc 1", "7/9")
    assert [line.split()[2] for line in lines_of(path) if line.startswith("ruling")] == ["correct"]

    press(gm, "Wound Orc 1")
    expect_life(pages, "Orc 1", "6/9")
    gm.get_by_role("slider").fill("6")
    expect_life([gm], "Orc 1", "9/9")
    press(gm, "Back to now")
    expect_life([gm], "Orc 1", "6/9")


def test_dice_and_dialogs_keep_to_what_they_show(path, links, visit):
    gm = visit(links["gm"], briefed=False, before=NO_SITE_DATA)
    press(gm, "To the table")
    press(gm, "Orc 1 on b3")
    run("do", path, "gm add elf gold 1")
    expect(gm.locator("dialog")).to_be_hidden()

    attack(gm)
    gm.get_by_role("button", name="Skull", exact=True).dblclick()
    run("do", path, 'note "Tea"')
    expect(gm.locator(".story")).to_contain_text("Tea")
    expect(gm.locator(".tray .face-skull")).to_have_count(2)
    press(gm, "Take one back")
    press(gm, "Skull")
    gm.wait_for_timeout(450)
    gm.get_by_role("button", name="Skull", exact=True).dblclick(delay=120)
    expect(gm.locator(".question")).to_contain_text("Orc 1 rolls")
    expect(gm.locator(".tray .face-skull")).to_have_count(0)
    assert lines_of(path)[-1] == "dice skull skull skull"


def test_a_lost_reply_and_a_restart_lose_and_double_nothing(path, visit):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    with serve(path.parent, path) as (address, links):
        gm = visit(links["gm"])
        gm.route("**/api/do", lose_the_reply, times=1)
        press(gm, "Wound Orc 1")
        expect_life([gm], "Orc 1", "8/9")
    gm.get_by_role("button", name="Wound Orc 1").click()
    expect(gm.locator("body > .connection")).to_contain_text("cannot be reached")
    run("do", path, "gm wound orc-1 3")
    port = address.rpartition(":")[2]
    with serve(path.parent, path, port):
        expect_life([gm], "Orc 1", "4/9")
        expect(gm.locator("body > .connection")).to_be_hidden()
        assert lines_of(path).count("gm wound orc-1 1") == 2
        gm.wait_for_timeout(500)
    sql(path, "UPDATE entries SET body = json_set(body, '$[4]', 0) WHERE number = 6")
    rehash(path)
    with serve(path.parent, path, port):
        expect(gm.locator(".alarm")).to_contain_text("History was rewritten")


def test_a_sleeping_phone_loses_and_doubles_nothing(path, links, visit):
    anna = visit(links["anna"], **PHONE)
    expect_life([anna], "Orc 1", "9/9")
    run("do", path, "gm wound orc-1 1")
    expect_life([anna], "Orc 1", "8/9")

    anna.context.set_offline(True)
    run("do", path, "gm wound orc-1 2", 'note "Tea"', 'note "Cake"')
    anna.locator(".verbs").get_by_role("button", name=starting("End turn")).click()
    expect(anna.locator("body > .connection")).to_contain_text("cannot be reached")
    expect_life([anna], "Orc 1", "8/9")
    played = lines_of(path)

    anna.context.set_offline(False)
    expect_life([anna], "Orc 1", "6/9")
    expect(anna.locator(".toast")).to_contain_text("that was not played")
    expect(anna.locator("body > .connection")).to_be_hidden()
    assert lines_of(path) == played
    awake = visit(links["anna"], **PHONE)
    expect(awake.locator(".story")).to_contain_text("Cake")
    expect(anna.locator(".story .line")).to_have_text(
        awake.locator(".story .line").all_text_contents()
    )


def test_a_hung_request_shows_a_sign_until_it_is_answered(path, links, visit):
    gm, held = visit(links["gm"]), []
    gm.route("**/api/do", lambda route: held.append(route), times=1)
    gm.get_by_role("button", name="Wound Orc 1").click()
    expect(gm.locator("body > .connection")).to_have_text("Waiting for the table…")
    expect(gm.locator("body > .connection")).to_be_in_viewport()
    held[0].continue_()
    expect_life([gm], "Orc 1", "8/9")
    expect(gm.locator("body > .connection")).to_be_hidden()
    assert lines_of(path).count("gm wound orc-1 1") == 1


def test_a_withdrawn_link_is_shut_out_and_the_new_one_plays(links, visit):
    gm, anna = visit(links["gm"]), visit(links["anna"], **PHONE)
    expect_life([anna], "Orc 1", "9/9")
    press(gm, "Menu")
    tap(gm.locator("dialog").get_by_role("button", name=starting("Seats")))
    seat = gm.locator("dialog details", has_text="Anna")
    tap(seat.locator("summary"))
    expect(seat.get_by_role("link")).to_have_text(links["anna"])
    tap(seat.get_by_role("button", name=starting("Withdraw")))
    expect(seat.get_by_role("link")).not_to_have_text(links["anna"])
    new_link = seat.get_by_role("link").inner_text()
    press(gm, "Close")
    press(gm, "Wound Orc 1")

    expect(anna.locator("body > .connection")).to_contain_text("This link is withdrawn")
    expect_life([anna], "Orc 1", "9/9")
    anna.reload()
    expect(anna.locator("body")).to_contain_text("QR code for your seat")
    anna.goto(new_link)
    expect_life([anna], "Orc 1", "8/9")


def test_the_story_follows_play_unless_someone_is_reading_back(path, links, visit):
    def say(*texts):
        run("do", path, *(f'note "{text}"' for text in texts))
        expect(story).to_contain_text(texts[-1])
        return story.get_by_text(texts[-1])

    gm = visit(links["gm"])
    story = gm.get_by_role("log")
    expect_life([gm], "Orc 1", "9/9")
    expect(say(*(f"Knock {n}" for n in range(30)))).to_be_in_viewport()
    expect(say("Who is there?")).to_be_in_viewport()

    story.hover()
    gm.mouse.wheel(0, -10_000)
    expect(story.locator(".line").first).to_be_in_viewport()
    expect(say("Nobody")).not_to_be_in_viewport()
    press(gm, "Wound Orc 1")
    expect(story.locator(".line").last).to_be_in_viewport()


def test_the_timeline_marks_an_entry_that_was_undone_long_ago(path, links, visit):
    with Game.open(path) as game:
        game.do("gm wound orc-1 4")
        undone = game.last
        game.script(["undo", *(f'note "Knock {n}"' for n in range(150))])
    gm = visit(links["gm"])
    expect(gm.locator(".story")).to_contain_text("Knock 149")
    expect(gm.locator(".story .abandoned")).to_have_count(0)  # It is too old to have been sent.
    gm.get_by_role("slider").fill(str(undone))
    expect(gm.locator(".timeline .caption")).to_have_text(f"Entry {undone}, undone")
    expect(gm.locator(".dock .abandoned")).to_contain_text("Undone")
    expect_life([gm], "Orc 1", "5/9")
    gm.get_by_role("slider").fill(str(undone - 1))
    expect(gm.locator(".timeline .caption")).to_have_text(f"Entry {undone - 1}")
    expect(gm.locator(".dock .abandoned")).to_have_count(0)


def test_ten_tabs_in_one_browser_stay_live(links, visit):
    gm = visit(links["gm"])
    tabs = [visit(links["ben"], beside=gm) for _ in range(9)]
    press(gm, "Wound Orc 1")
    expect_life([gm, *tabs], "Orc 1", "8/9")


def test_each_square_of_a_wide_map_takes_its_own_taps_and_the_map_zooms(path, links, visit):
    run("do", path, "roll dice 6")
    page = visit(links["gm"], **PHONE)
    spots = page.locator(".spot .reach")
    expect(spots.first).to_be_visible()
    width = spots.first.bounding_box()["width"]
    press(page, "Whole board")
    assert spots.first.bounding_box()["width"] < width
    assert spots.evaluate_all("""(all) => all.every((reach) => {
      const { x, y, width, height } = reach.getBoundingClientRect();
      const hit = document.elementFromPoint(x + width * 0.85, y + height * 0.15);
      return hit.closest(".token") || hit.closest(".spot") === reach.parentNode;
    })""")
    press(page, "Follow play")
    press(page, "Move to d3")
    assert lines_of(path)[-1].endswith("move d3")


def test_a_pinch_zooms_about_the_fingers_and_is_no_tap(path, links, visit):
    def touch(kind, *offsets):
        fingers = [{"x": x + offset, "y": y} for offset in offsets]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def pinch(start, end):
        touch("touchStart", -start, start)
        for gap in ((start + end) / 2, end):
            touch("touchMove", -gap, gap)
        touch("touchEnd")
        return centre_and_width(marker)

    run("do", path, "roll dice 6")
    page, played = visit(links["anna"], **PHONE), lines_of(path)
    screen = page.context.new_cdp_session(page)
    marker = page.get_by_role("button", name="Move to d3")
    x, y, width = centre_and_width(marker)
    assert pinch(30, 60) == pytest.approx((x, y, 2 * width), abs=8)
    assert pinch(60, 30) == pytest.approx((x, y, width), abs=8)
    expect(page.locator("dialog")).to_be_hidden()
    assert lines_of(path) == played


def test_a_move_marker_moves_even_where_a_spell_could_be_cast(tmp_path, visit):
    with Game.create(path := tmp_path / "game.questlog", dice="table") as game:
        game.script(["gm move wizard d3", "gm turn wizard", "wizard roll dice 6"])
        assert {"wizard cast genie c4", "wizard move c4"} <= {a.line for a in game.actions()}
    played = lines_of(path)
    with serve(tmp_path, path) as (_, links):
        page = visit(links["gm"], **PHONE)
        x, y, _ = centre_and_width(page.get_by_role("button", name="Move to c4"))
        page.touchscreen.tap(x, y)
        expect(page.get_by_role("button", name="Wizard on c4")).to_be_visible()
    assert lines_of(path) == [*played, "wizard move c4"]


def test_an_open_table_is_measured_and_any_point_is_a_place(tmp_path, visit):
    with Game.create(path := tmp_path / "game.questlog", "outdoors", seed=3) as game:
        game.script(["yes", "nobody", "nobody"])
    with serve(tmp_path, path) as (_, links):
        page = visit(links["gm"])
        x, y, inch = centre_and_width(page.locator('.token[data-key="elf"] .base'))
        press(page, "Measure")
        page.mouse.click(x, y)
        page.mouse.click(x + 4 * inch, y)
        expect(page.locator(".marks text")).to_have_text(starting(r"4\.\d″"))
        press(page, "Measure")
        page.mouse.click(x + 4 * inch, y + inch)
        for name in ("Move here", "Deploy here"):
            expect(page.locator("dialog").get_by_role("button", name=name)).to_be_visible()


READ_THE_CODE = """async (source) => {
  const picture = await createImageBitmap(new Blob([new Uint8Array(source)]));
  const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  const { data, width, height } = canvas.getImageData(0, 0, picture.width, picture.height);
  return jsQR(data, width, height)?.data;
}"""


@pytest.mark.skipif(not JSQR.exists() and not os.environ.get("CI"), reason="needs `npm install`")
def test_each_qr_code_on_screen_reads_as_its_seats_link(links, visit):
    def as_if_on_a_network(route):
        route.fulfill(json=route.fetch().json() | {"lan": True})

    page = visit(links["gm"], **PHONE)
    page.route("**/api/seats*", as_if_on_a_network)
    page.evaluate(JSQR.read_text("utf-8"))
    press(page, "Menu")
    tap(page.get_by_role("button", name=starting("Seats")))
    for seat in ("anna", "ben"):
        tap(page.locator("summary", has_text=starting(seat.title())))
        picture = page.get_by_alt_text(f"QR code for {seat.title()}").screenshot()
        assert page.evaluate(READ_THE_CODE, list(picture)) == links[seat]


@pytest.mark.skipif(not AXE.exists() and not os.environ.get("CI"), reason="needs `npm install`")
def test_axe_finds_nothing_serious(links, visit):
    def serious():
        found = page.evaluate("axe.run()")["violations"]
        grave = (each for each in found if each["impact"] in ("serious", "critical"))
        return [(each["id"], each["nodes"][0]["html"]) for each in grave]

    page = visit(links["gm"])
    page.evaluate(AXE.read_text("utf-8"))
    for name in ("Orc 1 on b3", "Place", "Override"):
        press(page, name)
        expect(page.locator("dialog")).to_be_visible()
        assert serious() == []
        press(page, "Close")
    for name, part in ("Chronicle", ".summary"), ("Search", "form"), ("Print", ".sheet"):
        press(page, "Menu")
        press(page, starting(name), "dialog")
        expect(page.locator(f"dialog {part}").first).to_be_visible()
        assert serious() == []
        press(page, "Close")
    attack(page)
    assert serious() == []
    page.set_viewport_size(PHONE["viewport"])
    assert serious() == []
    page.goto(f"{links['gm']}?lobby")
    page.get_by_label("Build our own").check()
    page.evaluate(AXE.read_text("utf-8"))
    assert serious() == []


def test_the_exported_page_scrubs_from_a_file(path, visit):
    with Game.open(path) as game:
        game.script(["attack orc-1 3 skulls 0 blocks", "move d3 5"])
        game.export(out := path.with_name("game.html"), "anna")
    page = visit(out.as_uri(), briefed=False)
    expect_life([page], "Orc 1", "6/9")
    expect(page.get_by_role("button", name="</script> on d3")).to_be_visible()
    tap(page.locator(".story .line", has_text="hits the orc"))
    expect(page.locator("dialog")).to_contain_text("Each skull that is not blocked")
    press(page, "Close")
    press(page, "Step back")
    expect(page.get_by_role("button", name="</script> on b2")).to_be_visible()
    page.get_by_role("slider").fill("1")
    expect(page.get_by_role("article")).to_have_count(0)
    press(page, "Play")
    expect_life([page], "Orc 1", "9/9")
