"""Commands about rule packs, which need no game."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import attrs
import click

from questlog.cli.common import (
    PATH,
    json_option,
    option_pairs,
    print_json,
    progress,
    say,
    setup_options,
)
from questlog.engine.pack import Pack
from questlog.events.errors import unknown
from questlog.events.parts import Rule
from questlog.reference import option_text, reference
from questlog.replays.audit.why import ORIGINS
from questlog.replays.history import under
from questlog.replays.simulate import Summary
from questlog.rules import find_pack, pack_names
from questlog.simulation import simulate as run_simulation


def _chosen(name: str) -> list[tuple[Pack, list[Rule]]]:
    """A pack's name, a rule's ID or the start of one; or with nothing, everything."""
    names = ["core", *pack_names()]
    packs = [find_pack(each) for each in ([name] if name in names else names)]
    prefix = "" if name in names else name
    found = [(p, [r for r in p.rules.values() if not prefix or under(r.id, prefix)]) for p in packs]
    if not any(rules for _, rules in found):
        raise unknown("pack or rule", name, [*names, *(id for p in packs for id in p.rules)])
    return [(pack, rules) for pack, rules in found if rules]


@click.command()
@click.argument("name", metavar="[PACK|RULE]", default="")
@click.option(
    "--markdown", is_flag=True, help="Print the reference page, with commands and phases."
)
@json_option
def rules(name: str, markdown: bool, as_json: bool) -> None:
    """List the rules, say whose each ruling is, and give their options."""
    chosen = _chosen(name.strip().lower())
    if as_json:
        return print_json(
            [
                attrs.asdict(rule)
                | {
                    "pack": pack.name,
                    "options": {n: o for n, o in pack.data.options.items() if o.rule == rule.id},
                }
                for pack, found in chosen
                for rule in found
            ]
        )
    for pack, found in chosen:
        if markdown:
            say(reference(pack))
            continue
        say(f"{pack.name}: {pack.data.title}\n{pack.data.credit}".strip() + "\n", bold=True)
        for rule in found:
            say(f"{rule.id}  ({ORIGINS[rule.origin]})", fg="cyan")
            options = [
                f"Option {option_text(n, o)}"
                for n, o in pack.data.options.items()
                if o.rule == rule.id
            ]
            for text in (rule.text, *[f"Our ruling: {rule.ruling}"] * bool(rule.ruling), *options):
                say(click.wrap_text(text, 96, "    ", "    "))
        say()
    return None


@click.command()
@click.argument("path")
@click.option("--rules", default="heroquest", show_default=True, help="The packs that it is for.")
@click.option("--content", multiple=True, metavar="FILE", help="Content that it relies on.")
@json_option
def check(path: str, rules: str, content: tuple[str, ...], as_json: bool) -> None:
    """Check a quest, party or content file, or an installed pack, without starting a game."""
    from questlog.checking import check as run_check
    from questlog.cli.screen import print_board

    found = run_check(path, rules, content)
    if as_json:
        print_json(found)
    else:
        if found.table and found.kind == "quest":
            print_board(found.table)
        for text in found.notes:
            say(text)
        for text in found.problems:
            say(text, fg="red")
        count = len(found.problems)
        say(f"This {found.kind} has {count or 'no'} problem{'s' * (count != 1)}.", bold=True)
    sys.exit(bool(found.problems))


def _rows(summaries: list[Summary]) -> Iterator[tuple[str, list[str]]]:
    for name in ("games", "finished", "errors"):
        yield name, [f"{getattr(s, name):,}" for s in summaries]
    yield "win rate", [f"{s.win_rate:.1%}" for s in summaries]
    yield "95% interval", [f"{s.interval[0]:.1%} to {s.interval[1]:.1%}" for s in summaries]
    for name in ("deaths", "rounds", "entries"):
        yield f"{name} a game", [f"{getattr(s, name):.2f}" for s in summaries]
    yield "\nentries citing each rule, a game", []
    for rule in sorted(
        {rule for s in summaries for rule in s.rules_fired if not under(rule, "core")}
    ):
        yield rule, [f"{s.rules_fired.get(rule, 0) / s.games:.2f}" for s in summaries]


@click.command()
@setup_options
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", default="", help="The same seed gives the same result.")
@option_pairs("--versus", help="Play a second set with this option changed, or with rules=PACK.")
@click.option("--workers", type=click.IntRange(1, 256), help="Processes.  [default: all cores]")
@click.option("--save-in", type=PATH, default=".", help="Where games that crash or stick go.")
@json_option
def simulate(
    versus: dict[str, str], workers: int | None, save_in: Path, as_json: bool, **settings: Any
) -> None:
    """Let bots play many games, to see what a house rule does to the party."""
    trials = [settings]
    if versus:
        packs = versus.pop("rules", settings["rules"])
        trials.append(settings | {"rules": packs, "options": settings["options"] | versus})
    workers = min(workers or os.cpu_count() or 1, settings["games"], 61)  # Windows allows 61.
    pool = ProcessPoolExecutor(workers, get_context("spawn")) if workers > 1 else None
    with pool or nullcontext(), progress("Simulating") as update:
        first, *second = summaries = [
            run_simulation(**trial, executor=pool, progress=update, save_in=save_in)
            for trial in trials
        ]
    if as_json:
        print_json(attrs.asdict(first) | ({"versus": second[0]} if second else {}))
    else:
        for title, cells in [("", ["as given", "versus"])] * len(second) + list(_rows(summaries)):
            say(f"{title:<40}{''.join(cell.rjust(18) for cell in cells)}".rstrip())
        for failure in (failure for summary in summaries for failure in summary.failures):
            say(f"Game {failure.game} {failure.error}. Saved as {failure.saved_as}.", fg="red")
    sys.exit(any(summary.errors for summary in summaries))
