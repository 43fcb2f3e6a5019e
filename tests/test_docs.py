"""The examples in the README and the manual are run, and the generated pages are current."""

import doctest
import re
import shlex
from pathlib import Path

import click
import pytest
from staging import run

from questlog import Game
from questlog.cli import cli
from questlog.reference import event_reference, reference
from questlog.rules import find_pack, pack_names

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUN = ("README", "playing", "real-table", "disputes", "content", "python")
RUN += ("warhammer-quest", "sewer", "outdoors", "chronicle", "projections", "simulation")


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def matches(expected, printed):
    """Spacing does not matter, and "..." stands for anything."""
    parts = (re.escape(" ".join(part.split())) for part in expected.split("..."))
    return re.fullmatch(r".*?".join(parts), " ".join(printed.split()))


def run_console(text):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        program, *arguments = shlex.split(command)
        assert program == "questlog"
        # Lines typed at the table are shown after its prompt.
        typed = "".join(re.findall(r"^gm> (.*\n)", expected, re.MULTILINE))
        result = run(*arguments, input=typed)
        expected = re.sub(r"^gm> .*\n", "", expected, flags=re.MULTILINE)
        printed = result.output
        assert matches(expected, printed) if expected else not result.exit_code, (command, printed)


@pytest.mark.parametrize("page", [p for p in PAGES if p.stem in RUN], ids=lambda page: page.stem)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, text in blocks(page):
        if named := re.match(r"# (\S+\.\w+)\n", text):
            Path(named[1]).write_text(text, "utf-8")
        elif language == "console":
            run_console(text)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            runner = doctest.DocTestRunner(
                optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            )
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs
    assert list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["core", *pack_names()])
def test_the_rule_reference_is_current(name):
    page = (ROOT / "docs" / "rules" / f"{name}.md").read_text("utf-8")
    assert page == reference(find_pack(name)) + "\n", f"questlog rules {name} --markdown"


def test_the_readme_shows_the_summary_that_the_manual_plays():
    summary = next(text for _, text in blocks(ROOT / "README.md") if "Searches" in text)
    assert summary in (ROOT / "docs" / "chronicle.md").read_text("utf-8")


def test_the_readme_shows_a_real_machine_without_its_loops():
    shown, real = (
        next(text for language, text in blocks(ROOT / page) if language == "mermaid")
        for page in ("README.md", "docs/rules/heroquest.md")
    )
    assert shown == re.sub(r"(?m)^ +(\w+) --> \1:.*\n", "", real)


def test_the_event_reference_is_current():
    page = (ROOT / "docs" / "events.md").read_text("utf-8")
    assert page == event_reference() + "\n", "questlog events"


def test_every_command_has_help_and_is_in_the_manual():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    context = click.Context(cli)
    for name in cli.list_commands(context):
        command = cli.get_command(context, name)
        assert command.help
        assert f"`questlog {name}" in manual
        options = (p.opts[0] for p in command.params if isinstance(p, click.Option))
        assert [option for option in options if option not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^):#]+)[^):]*\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_amended_dispute_equals_a_game_played_correctly(tmp_path, monkeypatch):
    test_the_examples_run(ROOT / "docs" / "disputes.md", tmp_path, monkeypatch)
    wrong = "orc-1 attack barbarian 3 skulls 1 block"
    right = "gm give barbarian helmet\norc-1 attack barbarian 3 skulls 2 blocks"
    evening, round = (Path(name).read_text("utf-8") for name in ("evening.txt", "round.txt"))
    correct = Game.create(quest="printed", dice="table")
    correct.script(evening.replace(wrong, right) + round * 6)
    with Game.open("friday.questlog") as amended:
        assert amended.now.digest == correct.now.digest
