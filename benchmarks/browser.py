"""Time from a tap to its result on screen, on loopback: python benchmarks/browser.py [EVENTS...]"""

import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from questlog import Game

TAPS = 30
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

# The clock stops once the frame that shows the new entry has been drawn.
TAP = """async () => {
  const screen = document.querySelector(".screen");
  const shown = new Promise((done) => {
    new MutationObserver(done).observe(screen, { attributeFilter: ["data-entry"] });
  });
  const buttons = [...document.querySelectorAll(".verbs button")];
  const start = performance.now();
  buttons.find((button) => button.textContent === "End turn").click();
  await shown;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""


def make_game(path: Path, events: int) -> None:
    """Heroes end turn after turn, with a word from the GM in each round."""
    with Game.create(path, seed=1) as game:
        lines = ["end", "end", "gm add elf gold 1", "end", "end"] * 20
        while events > 0:
            events -= sum(len(entry.events) for entry in game.script(lines).entries)


def time_taps(browser: Browser, path: Path) -> list[float]:
    command = [sys.executable, "-m", "questlog", "serve", path, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            page.goto(server.stdout.readline().split()[-1])
            page.wait_for_selector(".verbs")
            page.keyboard.press("Escape")
            times = []
            for _ in range(TAPS):
                page.wait_for_timeout(400)
                times.append(page.evaluate(TAP))
            page.close()
            return times
        finally:
            server.terminate()


def main() -> None:
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for events in map(int, sys.argv[1:] or ("0", "100000")):
            make_game(path := Path(folder, f"{events}.questlog"), events)
            times = time_taps(browser, path)
            slow = quantiles(times, n=10)[-1]
            print(f"{events:,} events: median {median(times):.0f} ms, nine in ten under {slow:.0f}")


if __name__ == "__main__":
    main()
