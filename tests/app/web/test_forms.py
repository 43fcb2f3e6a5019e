"""Every command of every pack has a form, which writes a line that the engine reads."""

import pytest
from browsing import needs_chromium, press, tap
from playwright.sync_api import expect
from serving import make_game, serve

from questlog import Game
from questlog.engine.commands.params import read_all
from questlog.engine.commands.reading import resolve
from questlog.engine.notation import split
from questlog.rules import pack_names

pytestmark = needs_chromium

# Opens each form by its buttons, fills in what it needs, and keeps the line from the server.
WALK = """async ([commands, place]) => {
  const until = async (find) => {
    while (!find()) await new Promise((done) => setTimeout(done));
    return find();
  };
  const real = window.fetch, kept = new Map();
  let line;
  window.fetch = async (address, options) => {
    if (address === "api/do") {
      line = JSON.parse(options.body).line;
      return Response.json({ error: "Kept.", code: "kept" }, { status: 409 });
    }
    if (!kept.has(address)) kept.set(address, await (await real(address, options)).json());
    return Response.json(kept.get(address));
  };
  const found = {};
  for (const [name, needed] of commands) {
    document.querySelector("dialog").replaceChildren();
    const opener = name.startsWith("gm ") ? "Override" : "more";
    document.querySelector(`[data-key="${opener}"]`).click();
    line = "";
    (await until(() => document.querySelector(`[data-command="${name}"]`))).click();
    const form = document.querySelector("dialog form");
    if (!form) {
      await until(() => line && document.body.ariaBusy !== "true");
      found[name] = [line, needed.length];
      continue;
    }
    const fields = [...form.querySelectorAll("[data-parameter]")];
    fields.forEach((field, n) => {
      const control = needed[n] && field.querySelector("input, select");
      if (!control) return;
      if (control.options) control.selectedIndex = 1;
      else if (["radio", "checkbox"].includes(control.type)) control.checked = true;
      else control.value ||= ["place", "point"].includes(needed[n]) ? place : "word";
    });
    line = "";
    form.requestSubmit();
    await until(() => !form.checkValidity() || document.querySelector(".problem").textContent);
    await until(() => document.body.ariaBusy !== "true");
    found[name] = [line, fields.length];
  }
  return found;
}"""


@pytest.mark.parametrize("pack", pack_names())
def test_every_command_has_a_working_form(tmp_path, visit, pack):
    with Game.create(path := tmp_path / "game.questlog", pack, seed=3) as game:
        while game.now.question or not game.now.state.places:
            game.do(game.actions()[0])
        table, place = game.table(), next(iter(game.now.state.places.values()))
        with serve(tmp_path, path) as (_, links):
            page = visit(links["gm"])
            expect(page.locator('[data-key="more"]')).to_be_visible()
            actor = page.locator(".card.selected").get_attribute("data-key")
            described = {f"{c.by} {c.verb}": c for c in game.commands(figure=actor)}
            del described["gm allow"]  # It is a box to tick in the form of any other command.
            needs = [
                [name, [p.required and p.kind for p in command.parameters]]
                for name, command in described.items()
            ]
            found = page.evaluate(WALK, [needs, place])
    table.action.sender = "gm"
    for name, command in described.items():
        line, fields = found[name]
        assert fields == len(command.parameters), name
        assert command.verb in line.split()[:2], name
        needed = [p for p in command.parameters if p.required]
        if needed and all(p.choices or p.kind in ("number", "place", "point") for p in needed):
            figure, verb, words = resolve(table, split(line))
            assert not read_all(verb.at(table).params, table, figure, list(words))[1], line


def test_choices_follow_the_value_before_them(tmp_path, visit):
    path = make_game(tmp_path)
    with serve(tmp_path, path) as (_, links):
        page = visit(links["gm"])
        press(page, "Override")
        tap(page.locator('[data-command="gm flip"]'))
        page.get_by_role("radio", name="Elf").check()
        page.get_by_role("radio", name="Spirit 2").check()
        page.get_by_role("radio", name="Tainted").check()
        press(page, "Flip", "dialog")
        press(page, "Override")
        tap(page.locator('[data-command="gm option"]'))
        page.get_by_role("combobox", name="Option").select_option("turn-order")
        page.get_by_role("radio", name="Book").check()
        press(page, "Option", "dialog")
    with Game.open(path) as game:
        assert game.now.state.markers["elf"]["spirit-2"] == "tainted"
        assert game.now.state.options["turn-order"] == "book"
