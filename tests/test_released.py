"""Programs that follow the manual of the first release still run. Never edit `fixtures/released`.

It holds two pages of that manual, and the names and fields that the release's modules offered.
"""

import doctest
import json
import re
from importlib import import_module
from pathlib import Path

import attrs
import pytest
from staging import python, run
from test_docs import blocks

from questlog.authoring import Table

RELEASED = Path(__file__).parent / "fixtures" / "released"
NAMES = json.loads((RELEASED / "names.json").read_text("utf-8"))
JSON_KEYS = {
    "actions FILE": "line actor verb args",
    "show FILE": "entry digest phase over question sheets state last receipt",
    "do FILE end": "entry phase over entries story put_back",
    "log FILE": "number parent kind seat time line audience id origin events story abandoned",
    "rules heroquest": "id text origin ruling descriptive switch pack options",
    "verify FILE": "ok intact findings skipped entries decided rolls",
    "simulate --games 1": "games finished errors wins win_rate interval deaths rounds entries "
    "rules_fired failures",
}


def test_the_program_of_the_python_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [(_, text)] = blocks(RELEASED / "python.md")
    test = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 10) == (0, True)


def test_the_pack_of_the_manual_needs_only_to_lose_spend(tmp_path):
    for _, text in blocks(RELEASED / "packs.md"):
        path = tmp_path / re.match(r"# (\S+)\n", text)[1]
        path.parent.mkdir(exist_ok=True)
        path.write_text(re.sub(r"(?m)^.*\bspend\b.*\n", "", text), "utf-8")
    (installed := tmp_path / "second_wind-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: second-wind\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[questlog.packs]\nsecond-wind = second_wind:pack")
    assert "2 passed" in python("import pytest; pytest.main(['-q'])", cwd=tmp_path)


@pytest.mark.parametrize("module", NAMES)
def test_every_name_and_field_is_still_there(module):
    today = import_module(module)
    for name, fields in NAMES[module].items():
        found = getattr(today, name)
        if fields:
            assert set(fields.split()) <= {*attrs.fields_dict(found), *dir(found)}, name


def test_every_documented_member_of_the_table_is_still_there():
    section = (RELEASED / "packs.md").read_text("utf-8").partition("## The table")[2]
    rows = "".join(line for line in section.splitlines() if line.startswith("|"))
    members = set(re.findall(r"`(?:with table\.)?([a-z_]+)[`(.]", rows)) - {"within"}
    assert len(members) > 30
    assert members <= set(dir(Table))


@pytest.mark.parametrize("command", JSON_KEYS)
def test_every_documented_json_key_is_still_there(command, tmp_path):
    run("new", path := tmp_path / "game.questlog")
    printed = json.loads(
        run(*(path if w == "FILE" else w for w in command.split()), "--json").stdout
    )
    first = printed[0] if isinstance(printed, list) else printed
    assert set(JSON_KEYS[command].split()) <= set(first)
