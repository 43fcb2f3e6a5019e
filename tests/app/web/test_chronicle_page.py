"""The chronicle, search, the greeting and paper, in a real browser."""

import re
from datetime import datetime

import pytest
from browsing import PHONE, expect_life, needs_chromium, press, starting, tap
from playwright.sync_api import expect
from serving import BRAND, SECRETS, make_game, serve
from staging import run

from questlog import Game

pytestmark = needs_chromium
MARKUP = "<img src=x onerror=alert(2)>"


@pytest.fixture
def path(tmp_path, monkeypatch):
    """Two evenings long past, with a quest each. The elf deals 3 and then 4."""

    def at(moment):
        seconds = datetime.fromisoformat(moment).timestamp()
        monkeypatch.setattr("questlog.replays.timeline.time", lambda: seconds)

    at("2021-03-05T19:00")
    with Game.open(path := make_game(tmp_path)) as game:
        game.script(["gm wound orc-1 3 by elf", f'note "Zoë spilt the teapot {MARKUP}"', "gm won"])
        at("2021-03-12T19:00")
        game.script(["gm quest printed", "depart", "found b2", "gm place orc e2 body=20"])
        game.script(["gm wound orc-1 4 by elf", "gm wound elf 2 by orc-1", "gm heal elf 1"])
        game.script(['gm add elf gold 25 "under the teapot"', 'note private "Xyzzy"'])
        disputed = game.last - 1
        game.do(f'dispute {disputed} "That was my teapot"', "anna")
        game.do(f'ruling {game.last} uphold "Finders keep the teapot"')
    monkeypatch.undo()
    return path


@pytest.fixture
def links(path):
    with serve(path.parent, path) as (_, links):
        yield links


@pytest.fixture(params=["table", "replay"])
def anna(request, path, visit):
    """A player's phone, at the live table or with the exported page."""
    if request.param == "table":
        return visit(request.getfixturevalue("links")["anna"], **PHONE)
    with Game.open(path) as game:
        game.export(out := path.with_name("game.html"), "anna")
    return visit(out.as_uri(), briefed=False, **PHONE)


def open_view(page, name):
    if page.url.startswith("http"):
        press(page, "Menu")
        tap(page.locator("dialog").get_by_role("button", name=starting(name)))
    else:
        press(page, name)
    expect(page.locator("#dialog-title")).to_have_text(name)
    return page.locator("dialog")


def secrets_in(dialog):
    return [secret for secret in SECRETS if secret.lower() in dialog.inner_html().lower()]


def pages_in(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_the_chronicle_tells_and_charts_each_span_without_secrets(anna):
    dialog = open_view(anna, "Chronicle")
    dealt = dialog.get_by_role("row", name=starting("Elf")).get_by_role("cell").nth(1)
    expect(dealt).to_have_text("4")
    expect(dialog).to_contain_text("Friday 12 March 2021")
    for chart in ("from 6 to 5, lowest 4, highest 6", "from 0 to 25", "dealt 4, took 2"):
        expect(dialog.get_by_role("img", name=f"Elf: {chart}")).to_be_visible()
    for span, damage in ("quest=1", "3"), ("campaign", "7"):
        dialog.get_by_label("Covering").select_option(span)
        expect(dealt).to_have_text(damage)
        expect(dialog).to_contain_text(MARKUP)
        assert secrets_in(dialog) == []
    assert dialog.locator(".dialog-body").evaluate("(e) => e.scrollWidth <= e.clientWidth")
    dialog.get_by_label("Covering").select_option(f"figure={BRAND}")
    expect(dialog.locator(".dateline")).to_contain_text("Brand <script>alert(1)</script>")
    dialog.get_by_label("Covering").select_option("figure=elf")
    expect(dialog.locator(".milestones").last).to_contain_text("25")
    assert secrets_in(dialog) == []


def test_dice_are_charted_against_chance(tmp_path, visit):
    with Game.create(None, quest="printed", dice="table") as game:
        game.script(["found b2", "gm move elf e4", "gm place orc b3 body=9", "attack orc-1"])
        game.script(["skull skull skull", "0 blocks"])
        game.export(out := tmp_path / "game.html")
    dialog = open_view(visit(out.as_uri(), briefed=False), "Chronicle")
    # Half of the faces are skulls, so three of three is 1.73 standard deviations above the mean.
    for chart in ("Barbarian: luckier than 96%", "Skull: rolled 3, against 1.5 by chance"):
        expect(dialog.get_by_role("img", name=chart)).to_be_visible()


def test_search_narrows_by_words_quest_and_date_and_leads_to_the_entry(anna):
    dialog = open_view(anna, "Search")
    results = dialog.locator(".results .line")

    def find(words, count):
        dialog.get_by_label("Words").fill(words)
        dialog.get_by_label("Words").press("Enter")
        expect(dialog.locator(".results .lines")).to_be_attached()
        expect(results).to_have_count(count)

    find("xyzzy", 0)
    expect(dialog).to_contain_text("Nothing was found.")
    find("elf wounds orc-1", 3)  # As `log` tells it: twice by the elf, and once by the orc.
    find("TEAPOT", 4)  # The note, the GM's reason, the dispute and the ruling.
    dialog.get_by_label("Since").fill("2021-03-12")
    expect(results).to_have_count(3)
    dialog.get_by_label("Since").fill("")
    dialog.get_by_label("Quest").select_option("1")
    expect(results).to_have_count(1)
    find("spilt zoe", 1)
    expect(results).to_contain_text(MARKUP)
    tap(results)
    expect(anna.locator("#dialog-title")).to_have_text(starting("Entry"))
    expect(dialog).to_contain_text("Zoë spilt the teapot")
    press(anna, "Close")
    expect(open_view(anna, "Search").get_by_label("Words")).to_have_value("spilt zoe")
    expect(results).to_have_count(1)


def test_a_long_read_shows_how_far_it_has_got(links, visit):
    page = visit(links["anna"])
    page.route("**/api/summary*", lambda route: None)
    page.route("**/api/progress*", lambda route: route.fulfill(json=0.25))
    expect(open_view(page, "Chronicle").get_by_role("progressbar")).to_have_js_property(
        "value", 0.25
    )


def test_search_goes_on_to_earlier_results_and_finds_the_gms_own_notes(path, links, visit):
    with Game.open(path) as game:
        game.script(f'note private "Xyzzy {n}"' for n in range(60))
    dialog = open_view(page := visit(links["gm"]), "Search")
    dialog.get_by_label("Words").fill("note xyzzy")
    press(page, "Find")
    expect(dialog).to_contain_text("The latest 50 of 62.")
    press(page, "Earlier…", "dialog")
    expect(dialog.locator(".results .line")).to_have_count(12)
    expect(dialog.locator(".results .line").first).to_contain_text("Xyzzy 9")


def test_a_group_that_resumes_is_greeted_once(path, links, visit):
    def greeting(page):
        return page.get_by_role("region", name="Previously")

    def expect_none_on_return(page):
        with page.expect_response("**/api/previously*") as asked:
            page.reload()
        asked.value.finished()
        expect_life([page], "Elf", "5/6")
        expect(greeting(page)).to_be_hidden()

    gm, anna = visit(links["gm"]), visit(links["anna"], **PHONE)
    expect(greeting(anna)).to_contain_text("The party gained 25 gold.")
    press(anna, "Read the story")
    expect(anna.locator("dialog")).to_contain_text("under the teapot")
    press(anna, "Close")
    press(anna, "Dismiss")
    expect(greeting(anna)).to_be_hidden()
    expect_none_on_return(anna)
    expect(greeting(gm)).to_be_visible()
    run("do", path, "gm wound orc-1 1")
    expect(greeting(gm)).to_be_hidden()
    expect_none_on_return(visit(links["ben"]))


def test_each_hero_prints_on_a_page_and_the_recap_on_its_own(anna):
    dialog = open_view(anna, "Print")
    expect(dialog.locator(".sheet").last).to_contain_text("Body: 5 of 6")
    for size in ("A4", "Letter"):
        assert pages_in(anna.pdf(format=size)) == 2
    dialog.get_by_label("Set-up recap").check()
    expect(dialog.locator(".recap")).to_contain_text(MARKUP)
    expect(dialog.locator(".recap .map .token")).to_have_count(3)
    assert secrets_in(dialog) == []
    assert pages_in(anna.pdf()) == 1
    anna.evaluate("() => { window.print = () => { window.printed = true; }; }")
    press(anna, "Print", "dialog")
    assert anna.evaluate("window.printed")
    press(anna, "Close")
    assert pages_in(anna.pdf()) == 2


def test_the_gms_sheets_hold_secret_effects_only_if_asked(links, visit):
    dialog = open_view(visit(links["gm"]), "Print")
    expect(dialog.locator(".sheet")).to_have_count(2)
    assert secrets_in(dialog) == []
    dialog.get_by_label("With secret effects").check()
    expect(dialog.locator(".sheet").last).to_contain_text("Dulled vision (secret)")
