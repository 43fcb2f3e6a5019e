"""Commands about rule packs, which need no game."""

import sys
from collections.abc import Iterator

import attrs
import click

from questlog.cli.common import (
    json_option,
    print_json,
    say,
)
from questlog.engine.pack import Pack
from questlog.events.errors import unknown
from questlog.events.parts import Rule
from questlog.reference import option_text, reference
from questlog.replays.audit.why import ORIGINS
from questlog.replays.history import under
from questlog.rules import find_pack, pack_names


def _chosen(name: str) -> list[tuple[Pack, list[Rule]]]:
    """A pack's name, a rule's ID or the start of one; or with nothing, everything."""
    names = ["core", *pack_names()]
    packs = [find_pack(each) for each in ([name] if name in names else names)]
    prefix = "" if name in names else name
    found = [(p, [r for r in p.rules.values() if not prefix or under(r.id, prefix)]) for p in packs]
    if not any(rules for _, rules in found):
        raise unknown("pack or rule", name, [*names, *(id for p in packs for id in p.rules)])
    return [(pack, rules) for pack, rules in found if rules]


def _paragraphs(pack: Pack, rule: Rule) -> Iterator[str]:
    yield rule.text
    if rule.ruling:
        yield f"Our ruling: {rule.ruling}"
    for name, option in pack.data.options.items():
        if option.rule == rule.id:
            yield f"Option {option_text(name, option)}"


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
            for text in _paragraphs(pack, rule):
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
        noun = "problem" if count == 1 else "problems"
        say(f"This {found.kind} has {count or 'no'} {noun}.", bold=True)
    if found.problems:
        sys.exit(1)
