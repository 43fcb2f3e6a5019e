"""The demo: bots play a whole quest, and then it is explained, undone and verified."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from questlog.cli.auditing import print_verdict
from questlog.cli.common import PATH, as_typed, print_entry, print_result, say
from questlog.cli.screen import print_table
from questlog.events.entry import BOT, Entry
from questlog.events.vocabulary import CounterChanged, DiceRolled, FigureRemoved, LifeChanged
from questlog.game import Game
from questlog.projections.narration import story

TRIES = 8
SHOWN = 8  # Entries told before the one that is explained.


def _interest(entry: Entry, newest_rules: set[str]) -> tuple[int, ...]:
    """Best is a dice pool that the newest pack changed through something a figure holds."""
    rolls = [event for event in entry.events if isinstance(event, DiceRolled)]
    held = [m for roll in rolls if roll.counted != "total" for m in roll.modifiers if m.source]
    ours = any(modifier.rule in newest_rules for modifier in held)
    cites = any(event.rule in newest_rules for event in rolls)
    changes = sum(
        isinstance(event, CounterChanged | LifeChanged | FigureRemoved) for event in entry.events
    )
    return ours, entry.kind == BOT, cites, bool(held), min(len(rolls), 2), min(changes, 2)


def _play(path: Path | None, rules: str, seed: str) -> tuple[Game, Entry, bool]:
    game = Game.create(path, rules, seed=seed, bots=True)
    game.do("continue")
    newest = set(game.rulebook.packs[-1].rules)
    best = max((listed.entry for listed in game.log()), key=lambda e: _interest(e, newest))
    return game, best, bool(_interest(best, newest)[0])


def _heading(text: str) -> None:
    say(f"\n== {text} ==", bold=True, fg="magenta")


@click.command()
@click.option("--rules", default="heroquest", show_default=True, help="Packs, by commas.")
@click.option("--seed", help="Fixes the dice.  [default: the first that shows the rules off]")
@click.option("--out", type=PATH, help="Keep the game in this new file.")
def demo(rules: str, seed: str | None, out: Path | None) -> None:
    """Watch bots play a whole quest, with a why, an undo and a verified replay."""
    seeds = (f"demo-{n}" for n in range(TRIES))
    seed = seed or next((each for each in seeds if _play(None, rules, each)[2]), "demo-0")
    with ExitStack() as stack:
        path = out or Path(stack.enter_context(TemporaryDirectory()), "demo.questlog")
        game, moment, _ = _play(path, rules, seed)
        stack.enter_context(game)
        end, then = game.now, game.at(moment.number)

        _heading(f"Bots play {rules} with the seed {seed}. This is from the thick of it")
        told = [x.entry for x in game.log(last=moment.number, tail=60) if story(x.entry.events, {})]
        for entry in told[-SHOWN:]:
            print_entry(entry, then.state.figures)
        print_table(then)

        _heading(f"A dispute? questlog why FILE {moment.number}")
        say(game.why(moment.number))

        _heading(f"Take that entry back: questlog undo FILE --to {moment.parent}")
        game.undo(to=moment.number if moment.number != end.entry else None)
        print_result(game.undo(to=moment.parent))
        game.redo()
        game.redo()

        _heading("Redo, and on to the end")
        for listed in game.log(last=end.entry, tail=3):
            print_entry(listed.entry, end.state.figures)

        _heading("Replay it from the first entry: questlog verify FILE")
        say(f"As played:   {end.digest}\nAs replayed: {game.replay().digest}")
        print_verdict(verdict := game.verify())
    say(f"\nYour turn:\n  questlog new my.questlog --rules {as_typed(rules)}")
    say("  questlog play my.questlog")
    if not verdict.ok or not end.over:
        raise click.ClickException("The demo game did not finish cleanly.")
