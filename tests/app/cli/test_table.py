"""The interactive table: completion, help, prices, amend, and names in questions."""

import pytest
from click.testing import _NamedTextIOWrapper
from prompt_toolkit.document import Document
from staging import run

from questlog import Game
from questlog.authoring import Scene
from questlog.cli.completion import Suggestions
from questlog.rules import pack_names

SETUP = 'gm place 2 orcs\ngm place chaos warrior\ngm rename orc-2 "Old Grak"'


@pytest.fixture
def path(tmp_path):
    with Game.create(path := tmp_path / "g.questlog", positions="table", dice="table") as game:
        game.script(SETUP)
    return path


def reply(path, *lines, seat="gm"):
    output = run("play", path, "--as", seat, input="\n".join(lines)).output
    return " ".join(output.partition("`quit` leaves.")[2].split())


def offered(game, text, seat="gm"):
    completer = Suggestions(game, seat, game.actions(seat), {"undo": "Take it back."})
    found = completer.get_completions(Document(text), None)
    return {each.text: (each.display_text, each.display_meta_text) for each in found}


def test_completions_show_names_help_and_prices():
    game = Scene(positions="table").play(SETUP).game
    assert offered(game, "gm wound old") == {"orc-2": ("Old Grak", "")}
    assert offered(game, "gm ren")["rename"][1].startswith("Change the name")
    assert list(offered(game, "barb kills orc 1 o")) == ["orc-1", "orc-2"]
    game.script("gm won\ngm quest printed")
    assert offered(game, "elf buy hel")["helmet"][1].startswith("120 gold.")


def test_completion_follows_the_parameters():
    game = Scene(positions="table").play(SETUP).game
    assert list(offered(game, "gm wound elf 2 ")) == ["by"]
    assert list(offered(game, "gm wound elf 2 by dw")) == ["dwarf"]
    assert {"named", "like", "ally", "body=", "hidden"} <= set(offered(game, "gm place 2 orc "))
    assert list(offered(game, "why not gm add elf defend 1 until turn-e")) == ["turn-end"]
    assert list(offered(game, "help gm ren")) == ["rename"]
    assert offered(game, 'gm give elf "Spirit ') == {}
    assert list(offered(game, "g", "elf")) == ["give"]


def test_a_question_is_completed_with_its_answers():
    game = Scene(positions="table").play("attack orc-1").game
    assert list(offered(game, "2")) == ["2 skulls"]


@pytest.mark.parametrize("pack", pack_names())
def test_every_verb_has_help_and_can_be_completed(tmp_path, pack):
    with Game.create(path := tmp_path / "g.questlog", pack, seed=1) as game:
        commands = game.commands()
        completer = Suggestions(game, "gm", game.actions(), {})
        for command in commands:
            start = "gm" if command.by == "gm" else command.actor
            list(completer.get_completions(Document(f"{start} {command.verb} "), None))
    text = reply(path, *(f"help {verb}" for verb in {command.verb for command in commands}))
    assert [command.usage for command in commands if command.usage not in text] == []


def test_help_on_a_verb(path):
    text = reply(path, "help gm wounds")
    assert "gm wound FIGURE N [by FIGURE]" in text
    assert "a whole number from 1 to 999" in text
    assert "Did you mean 'attack'?" in reply(path, "help atack")
    assert "gm wound" not in reply(path, "help wound", "help gm", seat="elf")


def test_the_shop_shows_prices(path):
    text = reply(path, "gm give elf helmet", "shop elf")
    assert "For sale to Elf: " in text
    assert "helmet 120 gold." in text
    assert "Elf can sell: helmet Fetches 60 gold." in text


def test_amend_at_the_table(path):
    reply(path, 'gm give elf "Ring" defend+1', "gm add elf gold 5")
    with Game.open(path) as game:
        gift = game.last - 1
    line = f'amend {gift} replace gm give elf "Ring -- of Zoë" defend+2'
    assert "Nothing was written" in reply(path, line)
    assert "Only the GM" in reply(path, f"{line} --yes", seat="elf")
    assert "Amended." in reply(path, f'{line} --yes --reason "it\'s two"')
    with Game.open(path) as game:
        assert game.now.sheets["elf"].stats["defend"] == 4


def test_amend_asks_for_dice_and_for_leave_in_a_terminal(path, monkeypatch):
    from questlog.cli.table import _Table

    reply(path, "gm add elf gold 5")
    with Game.open(path) as game:
        line = f"amend {game.last} insert barb attacks orc 1"
    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda self: True)
    monkeypatch.setattr(_Table, "lines", lambda self: iter([line]))
    assert "Amended." in reply(path, "2 skulls", "0 blocks", "y")
    with Game.open(path) as game:
        assert game.now.state.figures["orc-1"].status == "dead"


@pytest.mark.parametrize(
    ("words", "start"),
    [
        ("orc 1 body", "Orc-1's body"),
        ("Old Grak attack", "Old Grak's attack"),
        ("chaos 1 def", "Chaos-warrior-1's defend"),
        ("barb move dice", "Barbarian's move dice"),
        ("orc body", "Which figure"),
    ],
)
def test_why_reads_names_as_play_does(path, words, start):
    assert reply(path, f"why {words}").startswith(start)
    assert start in run("why", path, *words.split()).output


def test_quoted_text_keeps_its_case(path):
    told = """'gm give elf "Spirit Blade"' would be accepted."""
    assert told in reply(path, 'why not gm give elf "Spirit Blade"')
    assert told in run("why", path, "not", "gm", "give", "elf", "Spirit Blade").output
    assert "orc-2 dead" in reply(path, 'odds barb attacks "Old Grak"')
    assert "orc-2 dead" in run("odds", path, "barb", "attacks", "Old Grak").output


def test_help_on_a_verb_gives_the_choices_of_a_hero_who_has_some(path):
    said = reply(path, "help cast")
    assert "heal-body" in said
    assert "one of your own goes in quotes" in said


def test_a_question_that_waits_is_shown_with_what_led_to_it(tmp_path):
    Game.create(path := tmp_path / "road.questlog", "outdoors").close()
    after = run("play", path, input="").output.partition("? Try to free him?")[2]
    assert "Prisoner." in after
