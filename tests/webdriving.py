"""Firefox and WebKit, played by taps through their WebDrivers."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

DOUBLE_TAP_SECONDS = 0.45
# The first thing in reach with this name, once the page has been answered. It is scrolled to.
_AIM = """
const [name, selector] = arguments;
if (document.body.getAttribute("aria-busy") === "true") return null;
const nameOf = (each) =>
  each.getAttribute("aria-label") ?? (each.querySelector(":scope > title") ?? each).textContent;
const within = document.querySelector("dialog[open]") ?? document;
const shown = [...within.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
const found = shown.find((each) => nameOf(each).trim() === name)
  ?? shown.find((each) => name.endsWith("*") && nameOf(each).trim().startsWith(name.slice(0, -1)));
if (!found) return null;
if (!found.closest("svg")) found.scrollIntoView({ block: "center" });
const { x, y, width, height } = (found.querySelector(".base") ?? found).getBoundingClientRect();
return [x + width / 2, y + height / 2];
"""
_PRESSABLE = "button, [role=button], label.tile, summary"


def firefox():
    if not (driver := shutil.which("geckodriver")):
        pytest.skip("needs geckodriver on PATH")
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit():
    if not (driver := shutil.which("WebKitWebDriver")) or not os.environ.get("DISPLAY"):
        pytest.skip("needs WebKitWebDriver on PATH, and a display such as xvfb-run gives")
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(driver))


class Hand:
    """A person at a browser. A name that ends in * is the start of one."""

    def __init__(self, browser):
        self.browser = browser
        self._wait = WebDriverWait(browser, 30, 0.05, ignored_exceptions=[WebDriverException])

    def open(self, link, width=1280):
        self.browser.set_window_size(width, 900)
        # A window changes its size a moment later, and would move whatever had been aimed at.
        self._wait.until(
            lambda browser: abs(browser.execute_script("return innerWidth") - width) < 40
        )
        self.browser.get(link)

    def aim(self, name):
        """The centre of something to press, once the page has stopped moving it."""
        seen = [None]

        def at_rest(_):
            seen.append(self._find(name))
            return seen[-1] == seen[-2] and seen[-1]

        return self._wait.until(at_rest, f"found no {name!r}")

    def _find(self, name):
        return self.browser.execute_script(_AIM, name, _PRESSABLE)

    def tap(self, x, y):
        actions = ActionBuilder(self.browser, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.pointer_action.pause(DOUBLE_TAP_SECONDS)
        actions.perform()

    def drag(self, start, end):
        actions = ActionBuilder(self.browser, duration=50)
        actions.pointer_action.move_to_location(*map(round, start)).pointer_down()
        actions.pointer_action.move_to_location(*map(round, end)).pointer_up()
        actions.perform()

    def press(self, *names):
        for name in names:
            self.tap(*self.aim(name))

    def press_until(self, goal, *names):
        """Keep pressing the first of these that is on offer, until the page has the `goal`."""
        for _ in range(20):
            self.aim("Menu")
            if goal in self.text():
                return
            self.press(next(filter(self._find, names)))
        raise AssertionError(f"play never came to {goal!r}")

    def element(self, selector):
        return self._wait.until(lambda browser: browser.find_element("css selector", selector))

    def write(self, selector, text):
        self.element(selector).send_keys(text)

    def text(self, selector="body"):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return self.browser.execute_script(script, selector)

    def sees(self, text, within="body"):
        self._wait.until(lambda _: text in self.text(within), f"never saw {text!r}")
