"""The main flow in Firefox and WebKit, wherever their WebDrivers are on PATH."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait
from serving import make_game, serve

from questlog import Game


def firefox():
    if not (driver := shutil.which("geckodriver")):
        pytest.skip("needs geckodriver on PATH")
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit():
    if not (driver := shutil.which("WebKitWebDriver")) or not os.environ.get("DISPLAY"):
        pytest.skip("needs WebKitWebDriver on PATH, and a display such as xvfb-run gives")
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(driver))


@pytest.mark.parametrize("start", [firefox, webkit])
def test_resuming_attacking_undoing_and_the_replay(tmp_path, start):
    def press(path):
        """After a pause, since the page ignores what looks like a double tap."""
        wait.until(lambda _: browser.find_element("xpath", path).is_displayed())
        box = browser.execute_script(
            "return arguments[0].getBoundingClientRect().toJSON()",
            browser.find_element("xpath", path),
        )
        actions = ActionBuilder(browser)
        centre = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        actions.pointer_action.move_to_location(*centre).pause(0.5).click()
        actions.perform()

    def button(text):
        press(f'//button[normalize-space()="{text}" or @aria-label="{text}"]')

    def see(text):
        wait.until(lambda _: text in browser.execute_script("return document.body.textContent"))

    path = make_game(tmp_path)
    with start() as browser, serve(tmp_path) as (_, links):
        wait = WebDriverWait(browser, 60, ignored_exceptions=[WebDriverException])
        browser.set_window_size(1280, 900)
        browser.get(links["gm"])
        button("Resume")
        button("To the table")
        press('//*[local-name()="g" and @data-key="orc-1"]')
        press('//dialog//button[normalize-space()="Attack Orc 1"]')
        button("2 skulls")
        button("1 block")
        see("hits the orc: 2 skulls against 1 shield")
        button("Undo")
        see("Orc 1: body 9 (was 8).")
        with Game.open(path) as game:
            game.note("From the terminal")
            game.export(replay := tmp_path / "game.html")
        see("The game master notes: From the terminal")
        browser.get(replay.as_uri())
        wait.until(lambda _: browser.find_elements("css selector", ".token"))
