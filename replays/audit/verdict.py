"""What checking a game has found."""

from attrs import define, field, frozen

DAMAGE, CHECKPOINT, DIFFERS, RECEIPT = "damage", "checkpoint", "differs", "receipt"
MOST_FINDINGS = 100


@frozen
class Finding:
    """`detail` may quote hidden events, and is for the GM alone."""

    kind: str
    entry: int
    text: str
    detail: str = ""

    def __str__(self) -> str:
        return f"Entry {self.entry} {self.text}." if self.entry else f"The file {self.text}."


@define
class Verdict:
    """`not_decided` counts the entries whose rules are not here: another version, or none.

    Their chain, dice and checkpoints are checked all the same. `skipped` says what was left out.
    `dice_only` marks the check of a player's export, which has no chain to check.
    """

    entries: int = 0
    decided: int = 0
    rolls: int = 0
    findings: list[Finding] = field(factory=list)
    skipped: list[str] = field(factory=list)
    not_decided: int = 0
    dice_only: bool = False

    @property
    def intact(self) -> bool:
        """Whether the history is as it was written, whatever today's rules make of it."""
        return not any(finding.kind in (DAMAGE, RECEIPT) for finding in self.findings)

    @property
    def ok(self) -> bool:
        return not self.findings

    def add(self, finding: Finding) -> None:
        if sum(other.kind == finding.kind for other in self.findings) < MOST_FINDINGS:
            self.findings.append(finding)

    def skip(self, reason: str) -> None:
        self.not_decided += 1
        if reason not in self.skipped:
            self.skipped.append(reason)

    def merge(self, decisions: "Verdict") -> None:
        """Take in what came of deciding a later stretch again."""
        self.decided += decisions.decided
        self.not_decided += decisions.not_decided
        self.skipped += [reason for reason in decisions.skipped if reason not in self.skipped]
        for finding in decisions.findings:
            self.add(finding)
