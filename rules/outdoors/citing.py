"""Remarks and tests that cite an outdoor rule."""

from questlog.authoring import Figure, Table
from questlog.rules.warhammer_quest import api as whq


def note(table: Table, figure: Figure | None, rule: str, text: str) -> None:
    with table.citing(rule):
        table.say(figure, text)


def test(table: Table, figure: Figure, characteristic: str) -> bool:
    with table.citing("outdoors.base.test"):
        return whq.passes(table, figure, characteristic)
