"""A real headless Chromium, and a page that is played by taps alone."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="the browser tests need chromium on PATH"
)
expect.set_options(timeout=20_000)

# Waits as a person would, if the tap is so close to the last that it would count as a double one.
_AIM = """async (element) => {
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const last = window.lastTap;
  window.lastTap = { x: x + width / 2, y: y + height / 2, at: Infinity };
  addEventListener("click", () => (lastTap.at = performance.now()), { capture: true, once: true });
  if (last && Math.hypot(last.x - lastTap.x, last.y - lastTap.y) < 60) {
    await new Promise((done) => setTimeout(done, Math.min(450, last.at + 450 - performance.now())));
  }
}"""


def tap(target):
    target.evaluate(_AIM)
    target.click()
    target.page.wait_for_selector("body:not([aria-busy=true])", state="attached")


def press(page, name, within="body"):
    tap(page.locator(within).get_by_role("button", name=name, exact=True).first)


def starting(text):
    return re.compile(f"^{text}")


def centre_and_width(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"]


def expect_life(pages, figure, value):
    for page in pages:
        expect(page.locator(f'.cards [aria-label="{figure}"] .gauge')).to_contain_text(value)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a page, and fails the test if it has a script error or runs a user's markup."""
    faults, contexts = [], []

    def page_at(link, *, beside=None, before="", briefed=True, **device):
        if not beside:
            contexts.append(browser.new_context(reduced_motion="reduce", **device))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        if briefed:
            page.add_init_script("localStorage.setItem(`briefed ${location.pathname}`, 1e9)")
        page.add_init_script(before)
        page.goto(link)
        return page

    yield page_at
    for context in contexts:
        context.close()
    assert faults == []
