import json

import pytest
from prompt_toolkit.document import Document
from staging import brawl, rehash, run, sql

from questlog import Game
from questlog.cli.completion import Suggestions
from questlog.rules import pack_names


@pytest.fixture
def path(tmp_path):
    brawl(path := tmp_path / "Zoë's game #1.questlog").close()
    return path


def as_json(*args):
    return json.loads(run(*args, "--json").stdout)


@pytest.mark.parametrize("pack", pack_names())
def test_the_demo_plays_a_whole_game(pack, tmp_path):
    result = run("demo", "--rules", pack, "--seed", "demo-0", "--out", out := tmp_path / "demo")
    assert result.exit_code == 0
    assert all(text in result.output for text in ("Rules:", "On the real table:", "Verified:"))
    assert as_json("show", out)["over"] is True
    assert as_json("actions", out) == []


def test_the_taint_demo_traces_a_dice_pool_to_a_deed():
    why = run("demo", "--rules", "taint").output.partition("A dispute?")[2].partition("Rules:")[0]
    assert "is flipped to tainted" in why
    assert "The GM's word: kept" in why


def test_show_gives_the_digest_to_the_gm_alone(path):
    assert {"entry", "digest", "phase", "over", "state"} <= as_json("show", path).keys()
    assert "digest" not in as_json("show", path, "--as", "Elf")
    assert as_json("show", path, "--at", 1)["entry"] == 1


def test_exit_status(path):
    assert run("do", path, as_json("actions", path)[0]["line"]).exit_code == 0
    assert run("do", path, "wizard end").exit_code == 1
    assert run("show", path, "--as", "nobody").exit_code == 1
    assert run("do", path).exit_code == run("dance").exit_code == run("show").exit_code == 2


def test_a_line_may_be_given_without_quotes(path):
    assert as_json("do", path, "gm", "add", "elf", "body", "-2")["story"][-1] == "Elf: body 6 -> 4."
    assert (
        len([e for e in as_json("do", path, "end", "end")["entries"] if e["kind"] == "command"])
        == 2
    )


def test_a_script_gives_the_same_game_however_it_was_saved(path):
    clean = 'barbarian attack orc-1\ngm add elf gold 5 "Zoë said so"\n'
    messy = (
        "\ufeff# Friday\r\n\r\n  Bärbarian\u00a0 ATTACK\tOrc-1 \r\nGM add Elf Gold 5 “Zoë said so”"
    )
    digests = set()
    for text in (clean, messy):
        (script := path.with_name("script.txt")).write_bytes(text.encode())
        start = as_json("show", path)["entry"]
        assert as_json("do", path, "--script", script)["entries"][-1]["line"].endswith(
            '5 "Zoë said so"'
        )
        digests.add(as_json("show", path)["digest"])
        run("undo", path, "--to", start)
    assert len(digests) == 1
    script.write_bytes(clean.encode("utf-16"))
    assert "is not UTF-8 text" in run("do", path, "--script", script).output


def test_the_table_suggests_the_nearest_command_and_goes_on(path):
    typed = "barbarian attack ork-1\nhelp gm\nroll\nactions\nodds attack orc-1\nwhy\nlog 2\n"
    typed += "undo\nquit\nend\n"
    output = run("play", path, input=typed).output
    assert "Try: barbarian attack orc-1" in output
    assert "gm set FIGURE [max] NUMBER N" in output
    assert " *" in output.partition("rolls 2d6")[2]
    assert "Barbarian: movement 0" in output
    assert as_json("log", path, "--last", 1)[0]["kind"] == "undo"


def test_completion_offers_only_what_is_legal(path):
    with Game.open(path) as game:
        completer = Suggestions(game, "gm", game.actions(), {"undo": ""})

        def offered(text):
            return [c.text for c in completer.get_completions(Document(text), None)]

        assert offered("barbarian attack ") == offered("attack o") == ["orc-1"]
        assert offered("un") == ["undo"]
        assert offered("gm give elf hel") == ["helmet"]
        assert offered("barbarian s") == []


def test_a_game_file_cannot_steer_the_terminal(path):
    run("note", path, "[bold]ESCAPE[/bold]")
    for old, new in (("ESCAPE", r"\u001b[2J"), ("Dwarf", r"[red]\u009b")):
        sql(path, f"UPDATE entries SET body = replace(body, '{old}', '{new}')")
    rehash(path)
    output = run("log", path).output + run("show", path).output + run("recap", path).output
    assert "[bold]?[2J[/bold]" in output
    assert "[red]?" in output
    assert not {"\x1b", "\x9b"} & set(output)


def test_rules_says_whose_each_ruling_is():
    rules = {rule["id"]: rule for rule in as_json("rules")}
    assert rules["hq.move.furniture"]["origin"] == "unverified"
    assert rules["taint.subtle.voices"]["descriptive"] is True
    assert "Option spell-shield-colour: own-colour (or either)" in run("rules", "hq.spell").output
    assert "Did you mean 'taint'?" in run("rules", "tant").output


def test_like_monsters_show_their_stats_once(tmp_path):
    run("new", path := tmp_path / "game.questlog", "--positions", "table")
    run("do", path, "gm place orc", "gm place orc")
    rows = [row for row in run("show", path).output.splitlines() if row.startswith("Orc")]
    assert [("attack 3" in row, "body 1/1" in row) for row in rows] == [(True, True), (False, True)]


def test_with_no_arguments_it_says_how_to_begin():
    result = run()
    assert result.exit_code == 0
    suggested = [line.partition(":")[2].strip() for line in result.stdout.splitlines()]
    assert suggested == ["questlog serve", "questlog demo", "questlog --help"]
