"""The examples in the README and the manual are run, and the generated pages are current."""

import doctest
import re
import shlex
from pathlib import Path
from unittest.mock import patch

import click
import pytest
from staging import run

from questlog import Game
from questlog.cli import cli
from questlog.cli.common import say
from questlog.reference import event_reference, reference
from questlog.rules import find_pack, pack_names

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])


def page_name(page):
    return page.relative_to(ROOT).with_suffix("").as_posix()


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def sittings(page):
    """The blocks. One that starts at the table's prompt goes on with the last `questlog play`."""
    opening = ""
    for language, text in blocks(page):
        whole = f"{opening}\n...\n{text}" if text.startswith("gm> ") else text
        opening = [opening, *re.findall(r"^\$ questlog play .*", text, re.MULTILINE)][-1]
        yield language, whole


def has_examples(page):
    return any(language in ("console", "pycon") for language, _ in blocks(page))


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def links(page):
    """The file and the anchor of each link that stays within the project."""
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """The names that GitHub gives to the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def matches(expected, printed):
    """Spacing does not matter, and "..." stands for anything."""
    parts = (re.escape(" ".join(part.split())) for part in expected.split("..."))
    return re.fullmatch(r".*?".join(parts), " ".join(printed.split()))


def run_noting_refusals(*arguments, input):
    """The result, and the refusals at the table, which `play` prints in red and goes on from."""
    with patch("questlog.cli.table.say", wraps=say) as said:
        result = run(*arguments, input=input)
    red = (call for call in said.call_args_list if call.kwargs.get("fg") == "red")
    return result, [str(call.args[0]) for call in red]


def run_console(text):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        program, *arguments = shlex.split(command)
        assert program == "questlog"
        # Lines typed at the table are shown after its prompt.
        typed = "".join(re.findall(r"^gm> (.*\n)", expected, re.MULTILINE))
        result, refusals = run_noting_refusals(*arguments, input=typed)
        expected = re.sub(r"^gm> .*\n", "", expected, flags=re.MULTILINE)
        printed = result.output
        assert matches(expected, printed) if expected else not result.exit_code, (command, printed)
        # A "..." must not hide that a line was refused.
        assert [refusal for refusal in refusals if refusal[:20] not in expected] == []


def run_examples(page):
    """Returns the names that its Python examples define."""
    names = {}
    for language, text in sittings(page):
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
    return names


@pytest.mark.parametrize("page", [page for page in PAGES if has_examples(page)], ids=page_name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = run_examples(page)
    assert names or list(tmp_path.iterdir())


@pytest.mark.parametrize("game", [0, 1], ids=["no positions", "on a map"])
def test_the_lines_of_the_crib_can_be_typed_in_order(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    section = (DOCS / "crib.md").read_text("utf-8").split("```console\n")[1:][game]
    start, tables = section.split("```")
    first_column = " ".join(re.findall(r"^\| (.*?) \|", tables, re.MULTILINE))
    lines = re.findall(r"`(.*?)`", first_column)
    assert lines
    run_console(start + "".join(f"gm> {line}\n" for line in lines))


@pytest.mark.parametrize("name", ["core", *pack_names()])
def test_the_rule_reference_is_current(name):
    page = (DOCS / "rules" / f"{name}.md").read_text("utf-8")
    assert page == reference(find_pack(name)) + "\n", f"questlog rules {name} --markdown"


def test_the_readme_shows_the_summary_that_the_manual_plays():
    summary = next(text for _, text in blocks(ROOT / "README.md") if "Searches" in text)
    assert summary in (DOCS / "chronicle.md").read_text("utf-8")


def test_the_readme_shows_a_real_machine_without_its_loops():
    shown, real = (
        next(text for language, text in blocks(ROOT / page) if language == "mermaid")
        for page in ("README.md", "docs/rules/heroquest.md")
    )
    assert shown == re.sub(r"(?m)^ +(\w+) --> \1:.*\n", "", real)


def test_the_event_reference_is_current():
    page = (DOCS / "events.md").read_text("utf-8")
    assert page == event_reference() + "\n", "questlog events"


def test_every_command_has_help_and_is_in_the_manual():
    manual = (DOCS / "commands.md").read_text("utf-8")
    context = click.Context(cli)
    for name in cli.list_commands(context):
        command = cli.get_command(context, name)
        assert command.help
        assert f"`questlog {name}" in manual
        options = (p.opts[0] for p in command.params if isinstance(p, click.Option))
        assert [option for option in options if option not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target


def test_the_front_page_leads_to_every_page():
    front = DOCS / "README.md"
    listed = {front, *(target for target, _ in links(front))}
    assert [page for page in DOCS.rglob("*.md") if not {page, page.parent} & listed] == []


def test_the_amended_dispute_equals_a_game_played_correctly(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(DOCS / "disputes.md")
    wrong = "orc-1 attack barbarian 3 skulls 1 block"
    right = "gm give barbarian helmet\norc-1 attack barbarian 3 skulls 2 blocks"
    _, session = blocks(DOCS / "disputes.md")[0]
    evening = "\n".join(re.findall(r"^gm> (.*)", session, re.MULTILINE))
    correct = Game.create(positions="table", dice="table")
    correct.script(evening.replace(wrong, right))
    with Game.open("friday.questlog") as amended:
        assert amended.now.digest == correct.now.digest
