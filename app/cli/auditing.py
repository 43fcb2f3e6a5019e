"""Commands that settle disputes and check the record."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs
import click

from questlog import files
from questlog.cli.common import PATH, json_option, on_game, print_json, progress, say
from questlog.events.errors import Refused
from questlog.events.parts import GM
from questlog.game import Game
from questlog.projections.narration import roll_text, words
from questlog.replays.audit.record import VERDICTS, Dispute
from questlog.rules import find_pack

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from questlog.replays.audit.verify import Verdict
    from questlog.replays.history import Progress

MOST_USEFUL_WORKERS = 8  # One process reads the game for them all, and cannot feed more.


def must_be_gm(seat: str) -> None:
    if seat != GM:
        raise Refused("seat", "Only the GM may do that.", "core.seats")


def print_precedents(game: Game, seat: str, dispute: int) -> None:
    if earlier := game.precedents(dispute, seat)[:5]:
        say("Earlier rulings on the same rule:", bold=True)
        _print_disputes(earlier, False)


def _print_disputes(found: list[Dispute], as_json: bool) -> None:
    if as_json:
        return print_json(found)
    for each in found:
        say(f"{each}  [{', '.join(each.rules)}]")
    return None if found else say("There are none.")


@click.command()
@on_game
@click.argument("entry", type=int, required=False)
@click.argument("claim", nargs=-1)
@click.option("--rule", default="", help="The rule at stake.")
@json_option
def dispute(
    game: Game, seat: str, entry: int | None, claim: tuple[str, ...], rule: str, as_json: bool
) -> None:
    """Flag an entry with a claim, and play on. With no entry, list the open disputes."""
    if entry is None:
        return _print_disputes(game.disputes(seat, rule=rule, only_open=True), as_json)
    number = game.dispute(entry, " ".join(claim), seat, rule=rule)
    if as_json:
        return print_json({"dispute": number, "precedents": game.precedents(number, seat)})
    say(f"Recorded as dispute {number}. Play goes on.")
    return print_precedents(game, seat, number)


@click.command()
@on_game
@click.argument("dispute", type=int, required=False)
@click.argument("verdict", type=click.Choice(VERDICTS, case_sensitive=False), required=False)
@click.argument("reason", nargs=-1)
@click.option("--rule", default="", help="List the rulings on this rule.")
@click.option("--search", "words", default="", help="List the rulings with these words.")
@json_option
def ruling(
    game: Game,
    seat: str,
    dispute: int | None,
    verdict: str | None,
    reason: tuple[str, ...],
    as_json: bool,
    **wanted: Any,
) -> None:
    """Rule that a disputed entry stands (uphold) or was wrong (correct); or list the rulings."""
    if dispute is not None:
        game.ruling(dispute, verdict or "", " ".join(reason), seat)
    found = [d for d in game.disputes(seat, **wanted) if d.verdict and dispute in (None, d.number)]
    _print_disputes(found, as_json)
    if verdict == "correct" and found and not as_json:
        if entry := game.standing_for(found[0].target):
            say(f"Put it right with a `gm` command, or: questlog amend FILE {entry}")
        else:
            say(f"Entry {found[0].target} is not part of play as it now stands.")


def _drops(given: tuple[str, ...]) -> bool | list[int]:
    numbers = ",".join(given).replace(",", " ").split()
    if not all(word == "all" or word.isdecimal() for word in numbers):
        raise click.BadParameter("Give entry numbers, or `all`.", param_hint="--drop")
    return "all" in numbers or [int(word) for word in numbers]


@click.command()
@on_game
@click.argument("entry", type=int)
@click.option("--replace", metavar="LINE", help="Put this command or answer in its place.")
@click.option("--insert", metavar="LINE", help="Put this command before it.")
@click.option("--remove", is_flag=True, help="Take it out.")
@click.option("--reason", default="", help="Why, for the record.")
@click.option("--answer", "answers", multiple=True, help="Real dice or choices that it needs.")
@click.option("--drop", multiple=True, metavar="N|all", help="Drop this if it becomes illegal.")
@click.option("--yes", is_flag=True, help="Accept the preview.")
@json_option
def amend(
    game: Game,
    seat: str,
    entry: int,
    answers: tuple[str, ...],
    drop: tuple[str, ...],
    yes: bool,
    as_json: bool,
    **change: Any,
) -> None:
    """Correct an old command, and have all later play decided again. Shows a preview first."""
    must_be_gm(seat)
    asking = sys.stdin.isatty() and not yes and not as_json
    preview = game.amend(entry, answers=answers, drop=_drops(drop), **change)
    while asking and preview.needed:
        answers += (click.prompt(preview.needed[0], prompt_suffix=" "),)
        preview = game.amend(entry, answers=answers, drop=_drops(drop), **change)
    if not as_json:
        say(preview)
    if asking and not preview.ready and click.confirm("Drop the commands that become illegal?"):
        preview = game.amend(entry, answers=answers, drop=True, **change)
    if accepted := yes or (asking and preview.ready and click.confirm("Accept?")):
        game.accept(preview)
    if as_json:
        shown = attrs.asdict(preview, recurse=False, filter=lambda field, _: bool(field.repr))
        print_json(shown | {"ready": preview.ready, "accepted": accepted})
    else:
        say(
            "Amended. One undo takes it back."
            if accepted
            else "Nothing was written; --yes accepts it."
        )


@click.command()
@on_game
@click.option("--rolls", is_flag=True, help="List every roll too.")
@click.option("--reveal", is_flag=True, help="Publish the dice secret, and commit to a new one.")
@click.option("--yes", is_flag=True, help="Reveal even if that gives away a hidden result.")
@json_option
def dice(game: Game, seat: str, rolls: bool, reveal: bool, yes: bool, as_json: bool) -> None:
    """Compare each seat's dice with chance, undone rolls included."""
    if reveal:
        return _reveal(game, seat, yes)
    report = game.dice(seat)
    if as_json:
        listed = [{"entry": n, "seat": by, "roll": roll} for n, by, roll in report.rolls]
        return print_json({"rolls": listed, "tallies": report.tallies})
    for number, by, roll in sorted(report.rolls, key=lambda row: row[1]) if rolls else ():
        say(f"{by:<12} {number:>5}  {roll.figure} {roll_text(roll)}")
    say(
        f"{'seat':<12} {'die':<8} {'from':<7} {'face':<13} {'dice':>6} {'seen':>6} {'expected':>9}",
        bold=True,
    )
    for t in report.tallies:
        flag = f"  suspect: a chance of {t.chance:.1g}" if t.suspect else ""
        counts = f"{t.dice:>6} {t.observed:>6} {t.expected:>9.1f}"
        say(f"{t.seat:<12} {t.die:<8} {t.source:<7} {words(t.face):<13} {counts}{flag}")
    verdict = (
        "Fair dice look this odd"
        if report.suspects
        else "Nothing is suspect. Fair dice are flagged"
    )
    return say(f"{len(report.rolls)} rolls. {verdict} in at most 1 report of 100.")


def _reveal(game: Game, seat: str, confirmed: bool) -> None:
    try:
        result = game.reveal(seat, confirmed=confirmed)
    except Refused as refusal:
        if refusal.code != "needs-confirming":
            raise
        if not sys.stdin.isatty():
            refusal.allowed = ("--yes",)
            raise
        click.confirm(refusal.reason, abort=True)
        result = game.reveal(seat, confirmed=True)
    say("\n".join(result.story))


@click.command()
@click.argument("file", type=PATH)
@click.option("--receipt", "receipts", multiple=True, help="Hold the file to this receipt.")
@click.option("--as", "seat", default=GM, metavar="SEAT", help="See the findings as this seat.")
@click.option(
    "--workers", type=click.IntRange(1, 256), help="Processes.  [default: a core each, up to 8]"
)
@json_option
def verify(
    file: Path, receipts: tuple[str, ...], seat: str, workers: int | None, as_json: bool
) -> None:
    """Check the chain, checkpoints and dice, and decide every command again.

    The GM's .jsonl export is checked in the same way. Of a player's, only the engine's dice can be
    checked, against the revealed secrets.
    """
    from questlog.cli.workers import cores, processes

    workers = workers or min(cores(), MOST_USEFUL_WORKERS)
    with progress("Verifying") as update, processes(workers, with_this_one=True) as pool:
        if file.suffix.lower() == ".jsonl":
            verdict = _check_export(file, receipts, update, pool)
        else:
            verdict = files.verify(file, receipts, update, executor=pool)
    if seat.lower() != GM:
        verdict.findings = [attrs.evolve(finding, detail="") for finding in verdict.findings]
        if not verdict.dice_only:
            verdict.rolls = 0  # The count includes hidden rolls.
    if as_json:
        intact = None if verdict.dice_only and verdict.intact else verdict.intact
        print_json({"ok": verdict.ok, "intact": intact} | attrs.asdict(verdict))
    else:
        print_verdict(verdict)
    sys.exit(not verdict.ok)


def _check_export(
    file: Path, receipts: tuple[str, ...], update: "Progress", pool: "Executor | None"
) -> "Verdict":
    from questlog.replays.export.copies import check_dice, check_whole

    with files.open_export(file) as export:
        if export.seat == GM:
            return check_whole(export, find_pack, receipts, update, pool)
        if receipts:
            raise click.UsageError("A player's export has no chain to hold to a receipt.")
        with files.open_export(file) as again:
            return check_dice(export, again)


def print_verdict(verdict: "Verdict") -> None:
    for finding in verdict.findings:
        say(f"{finding} {finding.detail}".strip(), fg="red")
    for text in verdict.skipped:
        say(text, fg="yellow")
    counts = {
        "entries read": verdict.entries,
        "decided again": verdict.decided,
        "not decided again": verdict.not_decided,
        "engine rolls checked": verdict.rolls,
    }
    done = ", ".join(f"{n:,} {what}" for what, n in counts.items() if n)
    say(f"{_outcome(verdict)}: {done or 'nothing read'}.")


def _outcome(verdict: "Verdict") -> str:
    if not verdict.intact:
        return "NOT INTACT"
    if verdict.dice_only:
        return "The rolls shown match their secret" if verdict.rolls else "Nothing is proved yet"
    return "Verified" if verdict.ok else "The history is intact"
