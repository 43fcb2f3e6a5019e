"""Results, corrections, life and shopping by taps, at a real table."""

from contextlib import contextmanager

import pytest
from browsing import PHONE, expect_life, needs_chromium, press, starting, tap
from playwright.sync_api import expect
from serving import serve

from questlog import Game

pytestmark = needs_chromium
DIALOG = "dialog[open]"


@pytest.fixture
def table(tmp_path, visit):
    @contextmanager
    def page_after(rules, lines, quest="printed", **settings):
        path = tmp_path / "game.questlog"
        with Game.create(path, rules, quest=quest, positions="table", seed=3) as game:
            game.script(lines.split(";"))
        with serve(tmp_path, path) as (_, links):
            yield visit(links["gm"], **settings)

    return page_after


def open_card(page, name):
    tap(page.locator(f'.cards [aria-label="{name}"]').get_by_role("button", name=starting(name)))


def amend_the_line(page, text):
    tap(page.locator(".story").get_by_text(text).last)
    press(page, "Amend", DIALOG)


@pytest.mark.parametrize(
    ("rules", "lines", "actor", "victim", "life"),
    [
        (
            "northwind",
            "gm place raider hp=9; mender wounds raider-1 2",
            "Mender",
            "Raider 1",
            "6/9",
        ),
        ("heroquest", "gm place orc; fimir-1 wounds elf 2", "Fimir 1", "Elf", "3/6"),
    ],
)
def test_an_amend_starts_from_the_entrys_own_figure(table, rules, lines, actor, victim, life):
    with table(rules, lines) as page:
        amend_the_line(page, "hits")
        press(page, "Change the details: Wounds…", DIALOG)
        expect(page.locator("#dialog-title")).to_have_text(f"{actor}: Wounds")
        page.locator(DIALOG).get_by_role("spinbutton").first.fill("3")
        press(page, "Wounds", DIALOG)
        press(page, "Accept", DIALOG)
        expect_life([page], victim, life)


def test_an_amend_can_name_another_figure(table):
    with table("heroquest", "gm place orc body=5; elf wounds orc-1 2") as page:
        amend_the_line(page, "hits")
        page.get_by_label("Who acted").select_option("dwarf")
        expect(page.get_by_label("Who acted").locator("[selected]")).to_have_text("Dwarf")
        press(page, "Change the details: Wounds…", DIALOG)
        press(page, "Wounds", DIALOG)
        expect(page.locator(f"{DIALOG} .line:not(.abandoned)")).to_contain_text("Dwarf")


def test_a_figure_that_acts_out_of_turn_can_enter_a_result(table):
    with table("northwind", "gm place raider hp=9; warden misses raider-1") as page:
        open_card(page, "Tracker")
        press(page, "Act with Tracker", DIALOG)
        expect(page.locator(".dock .who")).to_contain_text("Tracker")
        open_card(page, "Raider 1")
        press(page, "Wounds 2", DIALOG)
        expect_life([page], "Raider 1", "7/9")


def test_the_shop_makes_way_for_a_roll_and_comes_back(table):
    lines = "gm won; gm quest printed; gm cards all table; travel village; none; none"
    with table(
        "warhammer-quest", f"{lines}; gm dice all table; gm set heroes gold 99", **PHONE
    ) as page:
        expect(page.locator(".title")).not_to_contain_text("Round")
        press(page, "Shop")
        press(page, "Buy Rope", DIALOG)
        expect(page.locator(DIALOG)).to_have_count(0)
        press(page, "6", ".dock .question")
        expect(page.locator(f"{DIALOG} .purse")).to_be_visible()
        press(page, "Sell Furs", DIALOG)
        expect(page.locator(DIALOG).get_by_role("spinbutton").first).to_be_visible()


def test_life_that_is_full_goes_no_higher(table):
    with table("sword-sorcery", "") as page:
        tap(page.locator('.cards [aria-label="Warden"] .gauge'))
        expect(page.get_by_role("button", name="One more")).to_be_disabled()
        expect(page.locator(DIALOG)).to_contain_text("Set the wounds…")
        press(page, "One less", DIALOG)
        expect(page.get_by_role("button", name="One more")).to_be_enabled()


def test_a_battle_on_the_road_is_not_ended_as_the_quest(table):
    with table("outdoors", "found uneventful; gm battle; nobody", "printed-journey") as page:
        press(page, "End battle")
        expect(page.locator("#dialog-title")).to_have_text("How did the battle end?")
        tap(page.get_by_role("button", name=starting("Won")))
        expect(page.locator('[data-key="End quest"]')).to_be_attached()


def test_an_amend_of_the_last_quest_does_not_open_the_briefing_again(table):
    lines = "gm place orc body=5; elf wounds orc-1 2; gm won; gm quest printed; depart"
    with table("heroquest", lines, briefed=False) as page:
        press(page, "To the table")
        amend_the_line(page, "hits")
        press(page, "Change the details: Wounds…", DIALOG)
        page.locator(DIALOG).get_by_role("spinbutton").first.fill("3")
        press(page, "Wounds", DIALOG)
        press(page, "Accept", DIALOG)
        tap(page.locator('.cards [aria-label="Elf"]').get_by_role("button", name="Wound Elf"))
        expect_life([page], "Elf", "5/6")
        expect(page.locator(DIALOG)).to_have_count(0)
