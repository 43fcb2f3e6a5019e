"""Names in a table's own files mean the same however they are typed."""

import re

import pytest
import tomli_w
from delving import delve

from questlog import Refused
from questlog.engine.content.reader import Source
from questlog.rules import find_pack, pack_names
from questlog.scene import Scene

NOT_NAMES = ("faces", "rows", "board", "text", "means")


def retyped(value):
    """Every name in title case, with spaces for hyphens."""
    if isinstance(value, dict):
        return {retyped(k): v if k in NOT_NAMES else retyped(v) for k, v in value.items()}
    if isinstance(value, list):
        return list(map(retyped, value))
    is_name = isinstance(value, str) and re.fullmatch(r"(?!d\d)[a-z][a-z0-9-]*", value)
    return value.replace("-", " ").title() if is_name else value


@pytest.mark.parametrize("name", pack_names())
def test_a_box_typed_in_title_case_is_the_same_box(name):
    for box in find_pack(name).boxes:
        scene = Scene(name, content=tomli_w.dumps(retyped(box.data)))
        assert scene.game.rulebook.boxes[box] == box.shipped


def test_a_new_monster_event_and_item_typed_as_on_their_cards():
    content = """
    [monsters."Cave Troll"]
    profile = { Wounds = 30, "Magic Resistance" = 5 }
    [traits."Seven League Boots"]
    kind = "Item"
    modifiers = [{ stat = "Move", op = "Add", amount = 3 }]
    [events."Troll Cave"]
    who = "Random"
    item = "Seven League Boots"
    monsters = { "Cave Troll" = "1" }
    """
    s = delve("al dwarf", "bo dwarf", content=content, quest='objective = "Beast Pit"')
    s.play("gm event troll-cave card bo card al")
    assert (s.each("move", "al", "bo"), s["cave-troll-1"]["magic-resistance"]) == ([4, 7], 5)
    assert s.pool("objective") == ["beast-pit"]


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("content", '[sections.a]\nkind = "coridor"', "line 2, sections a: .* mean 'corridor'"),
        (
            "quest",
            'title = "x"\nsetting = "outdoors"\nspecial = ["brigand"]',
            "line 3, special: .* mean 'brigands'",
        ),
    ],
)
def test_a_misspelt_name_is_reported_with_its_place(kind, text, message):
    with pytest.raises(Refused, match=message):
        Scene("outdoors", **{kind: text})


@pytest.mark.parametrize(
    "text",
    [
        "a." * 100_000 + "a = 1",
        "[" + "a . " * 100_000 + "a]",
        "[[" + '"#".' * 100_000 + "a]]",
        "x = { " + "'a'." * 100_000 + "a = 1 }",
        'x = """ \\""" """"\n' + "a." * 100_000 + "a = 1",
        "x = " + "{ a = " * 100_000,
        "x = " + "[" * 100_000,
    ],
    ids=range(7),
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(Refused, match="nested more than 12 deep"):
        Source("deep.toml", text).parse()


def test_dots_in_text_and_comments_are_not_keys():
    dots = "a." * 50
    text = (
        f'# {dots}\nx = "\\"{dots}"\ny = \'{dots}\'\nz = \'\'\'\n\'{dots}\'\'\'\nw = """"{dots}"""'
    )
    assert Source("", text).parse() == {
        "x": f'"{dots}',
        "y": dots,
        "z": f"'{dots}",
        "w": f'"{dots}',
    }


def test_a_file_with_too_many_entries_is_refused():
    with pytest.raises(Refused, match="traits: a list or table has at most 1,000 entries"):
        Scene(content="\n".join(f"[traits.t{n}]" for n in range(1001)))


@pytest.mark.parametrize("form", ['title = "a{}"', '"a{}" = 1'])
def test_an_endless_run_of_accents_is_refused(form):
    with pytest.raises(Refused, match="at most 100 accents"):
        Source("", form.format("\u0301\u0316" * 200_000)).parse()


@pytest.mark.parametrize(
    ("text", "name"),
    [("a = 1\r\nb =\u00a02", "NO-BREAK SPACE"), ("a = \u201cx\u201d", "LEFT DOUBLE QUOTATION")],
)
def test_a_word_processors_character_is_named(text, name):
    with pytest.raises(Refused, match=name):
        Source("", text).parse()
