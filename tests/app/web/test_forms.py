"""Every command of every pack has a control, and the game accepts what that sends."""

import tomllib
from pathlib import Path

import pytest
from attrs import asdict
from browsing import PHONE, needs_chromium, press, tap
from filling import Filling, accepted_now, described, fillings, name_of, places_in, positions
from playwright.sync_api import expect
from serving import make_game, serve

from questlog import Game
from questlog.engine.commands.catalogue import Choice
from questlog.rules import pack_names
from questlog.web.lobby import suggestions

pytestmark = needs_chromium
HERE = Path(__file__).parent
STAGES = tomllib.loads((HERE / "stages.toml").read_text("utf-8"))
WALK = (HERE / "walk.js").read_text("utf-8")
REFUSED_BY_A_RULE = ("rule", "phase")


def games_of(pack):
    """The settings and scripts of each game in which a pack's commands are looked for."""
    stages = STAGES[pack]
    if "like" in stages:
        yield from games_of(stages["like"])
    for game in stages["games"]:
        settings = {name: value for name, value in game.items() if name not in ("like", "scripts")}
        yield settings, next(games_of(game["like"]))[1] if "like" in game else game["scripts"]


def every_command(game):
    verbs = game.rulebook.verbs
    declared = {f"{by or 'table'} {name}" for by in verbs for name in verbs[by]}
    return declared | {name_of(command) for command in game.commands()}


def as_it_comes(game, name, suggested):
    """A filling for a command, whether or not the game would accept it."""
    actor, in_use = game.table().to_act()[0].id, list(game.now.state.packs)[-1]
    suggested = suggested | {("pack", "PACK"): [Choice(in_use, in_use)]}
    command = next(each for each in described(game, actor, suggested) if name_of(each) == name)
    return Filling(name, game.now.entry, actor, next(fillings(command, places_in(game))))


def allowing(game):
    """The GM lets a figure end a turn that is not its own."""
    for figure in game.table().figures():
        line = f"{figure.id} end"
        if not game.accepts(line) and game.accepts(f"gm allow {line}"):
            return {"gm allow": Filling("gm allow", game.now.entry, figure.id, ())}
    return {}


def cancelling(game):
    """With real dice, play soon comes to a question."""
    game.do("gm dice all table")
    while not game.now.question:
        game.do(game.actions()[0])
    return Filling("gm cancel", game.now.entry, "", ())


@pytest.mark.parametrize("pack", pack_names())
def test_every_command_has_a_working_control(tmp_path, visit, monkeypatch, pack):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.toml").touch()
    unstaged, replies, wanted = set(STAGES[pack].get("unstaged", ())), {}, None
    for n, (settings, scripts) in enumerate(games_of(pack)):
        found, answers = {}, settings.pop("answers", ())
        with Game.create(path := tmp_path / f"{n}.questlog", pack, seed=3, **settings) as game:
            suggested, is_first = suggestions(game.table(), tmp_path), wanted is None
            if is_first:
                wanted = every_command(game) - unstaged - {"gm cancel"}
            for stop, _ in enumerate(positions(game, scripts, answers)):
                if is_first and not stop:
                    start = game.now.entry
                    found |= {name: as_it_comes(game, name, suggested) for name in unstaged}
                found |= accepted_now(game, wanted - {"gm allow"}, suggested)
                found |= allowing(game) if "gm allow" in wanted else {}
                wanted -= found.keys()
            if is_first:
                game.undo(to=start)
                found["gm cancel"] = cancelling(game)
        if found:
            with serve(tmp_path, path) as (_, links):
                page = visit(links["gm"], **PHONE)
                expect(page.locator(".dock button").first).to_be_visible()
                replies |= page.evaluate(WALK, [asdict(each) for each in found.values()])
                page.close()
    assert wanted == set(), "these were accepted in no position"
    for name, reply in replies.items():
        assert name.split()[1] in reply["line"].split()[:2], name
        assert reply["code"] in (REFUSED_BY_A_RULE if name in unstaged else ["accepted"]), reply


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
