"""Every feature on a very large table. Usage: crowds.py [TABLE...], or all of them.

Each table has 200 figures: `squares` on 16 HeroQuest boards, `inches` in the mage game, `areas` in
Sword & Sorcery, and `real` with no positions. A round is played, and then each job is timed.
"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import count, cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w
from growth import QUESTLOG, Jobs, run, served, timed

from questlog import Game
from questlog.projections.geometry.grid import square
from questlog.rules.heroquest.components import BOX

FIGURES, RUNS = 200, 3
MONSTERS = ("orc", "goblin", "fimir", "skeleton", "zombie")


def create(path: Path, rules: str, quest: dict[str, object]) -> Game:
    file = path.with_suffix(".toml")
    file.write_text(tomli_w.dumps({"title": "A crowd", **quest}), encoding="utf-8")
    return Game.create(path, rules, quest=file, seed=1)


def sixteen_boards() -> list[str]:
    """Four by four. Each room has a symbol of its own."""

    def row_of(board: int, row: str) -> str:
        return "".join(c if c == "." else chr(0x4E00 + 128 * board + ord(c)) for c in row)

    return [
        "".join(row_of(4 * down + across, row) for across in range(4))
        for down in range(4)
        for row in BOX.shipped.board
    ]


def squares(path: Path) -> Game:
    """Each room on a corridor has a door and a hidden monster. The crowd is in the corridors."""
    board, doors, corridor = sixteen_boards(), {}, []
    for y, x in product(range(len(board)), range(len(board[0]))):
        if board[y][x] == ".":
            corridor.append((x, y))
        elif board[y - 1][x] == "." or board[y + 1][x] == ".":
            outside = y - 1 if board[y - 1][x] == "." else y + 1
            doors.setdefault(board[y][x], (square(x, y), square(x, outside)))
    lurking = [{"kind": "orc", "at": inside} for inside, _ in list(doors.values())[1:]]
    quest = {"board": board, "stairway": "b2", "wandering": "orc", "monsters": lurking}
    game = create(path, "heroquest", quest | {"doors": [" ".join(d) for d in doors.values()]})
    near = sorted(corridor, key=sum)[8 : 4 * FIGURES + 8 : 4]
    game.script(f"gm place {kind} {square(*at)}" for kind, at in zip(cycle(MONSTERS), near))
    game.script(["gm move barbarian d1", "gm change door-b1-b2 open"])
    game.script(["gm set heroes max body 999", "gm heal heroes 999"])
    return game


def inches(path: Path) -> Game:
    def army(rows: range) -> list[dict[str, str]]:
        kinds = cycle(("spearmen", "archers", "knights"))
        spots = islice(product(rows, range(6, 106, 4)), FIGURES // 2 - 2)
        return [
            {"kind": kind, "at": f"{x},{y}"} for kind, (y, x) in zip(kinds, spots, strict=False)
        ]

    kinds = cycle(("woods", "marsh", "light"))
    spots = product(range(5, 110, 8), (32, 36, 40))
    terrain = [
        {"kind": k, "shape": f"circle {x},{y} 3"} for k, (x, y) in zip(kinds, spots, strict=False)
    ]
    friends = {"muster": "54,62", "troops": army(range(44, 60, 4))}
    foes = {"muster": "54,6", "troops": army(range(16, 32, 4))}
    return create(
        path, "mage", {"size": "112,72", "terrain": terrain, "friends": friends, "foes": foes}
    )


def areas(path: Path) -> Game:
    kinds = cycle(("cave-gnawer", "road-reaver", "bog-slinger", "rime-wight"))
    spots = islice(product(range(1, 24), range(16)), FIGURES)
    enemies = [{"kind": kind, "at": square(*at)} for kind, at in zip(kinds, spots, strict=False)]
    return create(path, "sword-sorcery", {"map": ["A" * 24] * 16, "enemies": enemies})


def real(path: Path) -> Game:
    game = Game.create(path, quest="printed", positions="table", seed=1)
    game.script(f"gm place {FIGURES // len(MONSTERS)} {kind}" for kind in MONSTERS)
    return game


TABLES = {table.__name__: table for table in (squares, inches, areas, real)}


def play_a_round(game: Game) -> None:
    """People pass, or give the first answer. Bots play their turns."""
    first = round_of(game)
    while game.now.question or round_of(game) == first:
        actions = game.actions()
        passes = (action for verb in ("next", "end") for action in actions if action.verb == verb)
        game.do(next(passes, actions[0]))


def round_of(game: Game) -> int:
    return max(counters.get("round", 0) for counters in game.now.state.counters.values())


def in_python(path: Path, line: str, hero: str, stack: ExitStack) -> Jobs:
    game = stack.enter_context(Game.open(path))
    latest = [each.entry.number for each in game.log() if each.entry.kind == "command"][-1]
    copies = (path.with_name(f"copy-{n}") for n in count())
    return {
        "open": lambda: Game.open(path).close(),
        "actions": game.actions,
        "a player's actions": partial(game.actions, hero),
        "commands": game.commands,
        "odds": partial(game.odds, line),
        "do": partial(game.do, line),
        "undo": lambda: game.undo().put_back,
        "sheets and digest": lambda: (game.now.sheets, game.now.digest),
        "why an entry": lambda: str(game.why(game.now.entry)),
        "why a figure": lambda: str(game.why(hero)),
        "why not": lambda: str(game.why_not(f"{hero} attack nobody")),
        "log": lambda: list(game.log()),
        "recap": game.recap,
        "summary": game.summary,
        "dice": game.dice,
        "replay": game.replay,
        "amend preview": partial(game.amend, latest, insert=f"gm heal {hero} 1"),
        "verify": game.verify,
        "fork": lambda: game.fork(next(copies)).close(),
        **{
            f"export {ending}": lambda ending=ending: game.export(next(copies).with_suffix(ending))
            for ending in (".jsonl", ".md", ".html", ".db")
        },
    }


def on_the_command_line(path: Path, line: str, hero: str, _: ExitStack) -> Jobs:
    commands = (
        *(["do", line], ["undo"], ["why", hero], ["odds", line]),
        *([name] for name in ("actions", "show", "log", "replay", "recap", "summary")),
    )
    return {name: partial(run, *QUESTLOG, name, path, *rest) for name, *rest in commands}


def over_http(path: Path, line: str, hero: str, stack: ExitStack) -> Jobs:
    client = served(path, stack)

    def get(route: str) -> None:
        client.get(f"api/{route}").raise_for_status()

    def act(line: str) -> None:
        client.post("api/do", json={"line": line}).raise_for_status()
        get("table")

    routes = ("table", "story", "past?at=2", f"why?figure={hero}", "commands", "summary", "recap")
    return {
        "act and redraw": partial(act, line),
        "undo and redraw": partial(act, "undo"),
        **{route.partition("?")[0]: partial(get, route) for route in routes},
    }


def costs(name: str, path: Path) -> Iterator[tuple[str, float]]:
    """In seconds. Of a job that can be repeated, the best run counts."""
    yield "Python: set up", timed(lambda: TABLES[name](path).close())
    with Game.open(path) as game:
        hero = next(f.id for f in game.now.state.figures.values() if "hero" in f.tags)
        yield "Python: a round", timed(partial(play_a_round, game))
        line = game.actions()[0].line
    for label, make in (("Python", in_python), ("CLI", on_the_command_line), ("HTTP", over_http)):
        with ExitStack() as stack:
            jobs = make(path, line, hero, stack)
            runs = [{job: timed(call) for job, call in jobs.items()} for _ in range(RUNS)]
        yield from ((f"{label}: {job}", min(each[job] for each in runs)) for job in jobs)


def main(*names: str) -> None:
    columns = []
    for name in names:
        with TemporaryDirectory() as folder:
            columns.append(dict(costs(name, Path(folder, "game.questlog"))))
    print(f"| Job, in ms | {' | '.join(names)} |\n|---|{'--:|' * len(names)}")
    for job in columns[0]:
        print(f"| {job} | {' | '.join(f'{column[job] * 1000:,.0f}' for column in columns)} |")


if __name__ == "__main__":
    main(*sys.argv[1:] or TABLES)
