"""Drawing the board and the sheets in a terminal."""

from collections.abc import Collection

from attrs import evolve
from rich.console import Console
from rich.table import Table
from rich.text import Text

from questlog.cli.common import print_next, tame
from questlog.projections.render.drawing import draw
from questlog.projections.sheets import Sheet
from questlog.results import Position

_COLOURS = {
    "label": "dim",
    "wall": "bright_black",
    "door": "bold yellow",
    "floor": "dim",
    "marked": "cyan",
    "feature": "yellow",
    "trap": "bold magenta",
    "water": "blue",
    "woods": "green",
    "hero": "bold green",
    "monster": "bold red",
}


def print_board(now: Position, marked: Collection[str] = ()) -> None:
    console = Console(highlight=False)
    for row in draw(now.state, marked):
        line = Text.assemble(*((tame(text), _COLOURS.get(style, "")) for text, style in row))
        line.rstrip()
        console.print(line, soft_wrap=True)


def _details(sheet: Sheet) -> Text:
    numbers, *rest = sheet.parts()
    return Text("\n").join(
        filter(None, [Text(tame(numbers)), *(Text(tame(p), "dim") for p in rest)])
    )


def print_sheets(now: Position) -> None:
    """A monster's stats are left out if they are those of the one above."""
    table, above = Table(box=None, show_header=False, pad_edge=False), None
    for sheet in now.sheets.values():
        alike, above = above == (sheet.kind, sheet.stats), (sheet.kind, sheet.stats)
        sheet = evolve(sheet, stats={}) if alike and sheet.side == "monsters" else sheet
        colour = (
            _COLOURS["monster" if sheet.side == "monsters" else "hero"] if sheet.side else "bold"
        )
        name = Text(tame(sheet.name), colour if not sheet.status else "dim")
        table.add_row(name, Text(tame(sheet.place or sheet.status)), _details(sheet))
    Console(highlight=False).print(table)


def print_table(now: Position, marked: Collection[str] = ()) -> None:
    Console(highlight=False).print(
        Text(tame(f"{now.state.quest}, entry {now.entry}".lstrip(", ")), "bold")
    )
    print_board(now, marked)
    print_sheets(now)
    print_next(now)
