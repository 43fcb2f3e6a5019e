"""What can go wrong, in words that are fit to show to a user."""

from collections.abc import Iterable


class QuestlogError(Exception):
    """The base of every error that Questlog raises on purpose."""


class WorkersFailed(QuestlogError):
    """The processes or the cluster that were given a job cannot do it."""


class FileProblem(QuestlogError):
    """A file is missing, locked, full, too new, or not what it should be."""


class NotAGame(FileProblem):
    """There is no file, or it is not one of ours."""


class Displaced(FileProblem):
    """An open game's file was overwritten, replaced, renamed or deleted."""


class Damaged(FileProblem):
    """Stored history does not match its hashes. `entry` is the first one known to be bad."""

    def __init__(self, entry: int, problem: str) -> None:
        super().__init__(entry, problem)
        self.entry, self.problem = entry, problem

    def __str__(self) -> str:
        place = f"entry {self.entry}" if self.entry else "it"
        return (
            f"The game file is damaged: {place} {self.problem}. "
            "`questlog recover` saves the intact history to a new file."
        )


class Refused(QuestlogError):
    """A command was not accepted, and nothing of it was played.

    `code` is stable and meant for programs. `rule` is the ID of the rule that forbids it, and
    `allowed` holds what could be given instead. `nearest` is a whole line that would work, and
    `slip` a word that was not known, with the known one most like it.
    """

    nearest = ""
    slip: tuple[str, ...] = ()

    def __init__(
        self, code: str, reason: str, rule: str = "core.notation", allowed: Iterable[str] = ()
    ) -> None:
        self.code, self.reason, self.rule, self.allowed = code, reason, rule, tuple(allowed)
        super().__init__(code, reason, rule, self.allowed)

    def __str__(self) -> str:
        end = ", ..." if len(self.allowed) > 12 else "."
        instead = f" Allowed: {', '.join(self.allowed[:12])}{end}" if self.allowed else ""
        nearest = f" Try: {self.nearest}" if self.nearest else ""
        return f"{self.reason}{instead} [{self.rule}]{nearest}"


def _closest(word: str, valid: Iterable[str]) -> list[str]:
    from difflib import get_close_matches  # Every command loads this module, and few go wrong.

    return get_close_matches(word[:80], list(valid), n=1)


def nearest(word: str, valid: Iterable[str]) -> str:
    """A sentence that suggests the valid word most like `word`, if any is close."""
    close = _closest(word, valid)
    return f" Did you mean {close[0]!r}?" if close else ""


def unknown(what: str, word: str, valid: Iterable[str], rule: str = "core.notation") -> Refused:
    """The refusal for a name that is not among the `valid` ones. It shows no private name."""
    names = [name for name in dict.fromkeys(valid) if not name.startswith("_")]
    reason = f"There is no {what} {word[:80]!r}.{nearest(word, names)}"
    refusal = Refused("unknown", reason, rule, names)
    if close := _closest(word, names):
        refusal.slip = word, close[0]
    return refusal
