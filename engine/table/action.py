"""How the action under way was given, and how far it has come."""

from collections.abc import Callable, Sequence

from questlog.engine.answers import Group
from questlog.engine.table.inputs import NO_AIM, Known
from questlog.events.errors import Refused
from questlog.events.parts import EVERYONE, GM, Figure, Owner, id_of


class Action:
    def __init__(self) -> None:
        # The command
        self.sender = GM
        # Its words as they are recorded: up to the verb, from there on, and why the GM allows it.
        self.head: Sequence[str] = ()
        self.rest: Sequence[str] = ()
        self.reason: Sequence[str] = ()
        self.audience = EVERYONE  # Who may see its wording.
        self.waiver: str | None = None  # The GM's reason for allowing what the rules refuse.

        # Its progress
        self.probing = False  # It is only being listed, and stops at its first event.
        self.waiting = False  # It has stopped at a question.
        self.pending: Callable[[], None] | None = None  # Fires its trigger, at the first effect.
        self.fired_for_verb: tuple[tuple[str, str, str], ...] = ()  # Machine, trigger and owner.
        self.granted = ""  # The figure whose turn the GM gives, which nothing makes it miss.
        self.aim = NO_AIM
        self.depth = 0  # Of hooks within hooks.
        self.hooks_run = 0
        self.touched: tuple[str, ...] = ()  # Whose sheets may be out of date.

        # Its answers
        self.so_far: Known | None = None  # What an action that is run again has already settled.
        self.typed: Sequence[Group] = ()
        self.changes_dice = False  # Whether any of those is a change to a roll's dice.
        self.taken: Sequence[Group] = ()  # The groups that questions have taken, in order.
        self.set_aside: Sequence[Group] = ()  # Groups that an earlier try could not use.
        self.reply: Group | None = None  # The group that answers the question that was waiting.
        self.strict = True  # Whether a value on this line that does not fit may refuse the line.
        self.answering = False  # Whether the next open question is the one just answered.

    def must_control(self, figure: Figure) -> None:
        if self.sender not in (GM, figure.seat):
            reason = f"{figure} belongs to the seat {figure.seat}, not to {self.sender}."
            raise Refused("seat", reason, "core.seats")

    def make_free(self) -> None:
        """Leave the verb's trigger unfired, so that it uses nothing up."""
        self.pending = None

    def conceal(self, audience: str = GM) -> None:
        """Keep the wording of this command from everyone else."""
        if audience != EVERYONE:
            self.audience = audience if self.audience in (EVERYONE, audience) else GM

    def touch(self, owner: Owner) -> None:
        """Have a sheet reckoned again when the action ends."""
        if id_of(owner) not in self.touched:
            self.touched += (id_of(owner),)

    def pass_over(self, nouns: Sequence[str]) -> None:
        """A roll turns out not to be needed, so one count typed for it is no mistake."""
        if self.answering:  # This part is only being repeated, and the counts are for later.
            return
        used = [group.noun.removesuffix("s") for group in self.taken if group.noun]
        for group in (group for group in self.typed if group.words):
            if group.counts(nouns) and not (group.ahead and self.depth):
                group.words = []
                self.taken = (*self.taken, group)
                return
            if group.counts(used):  # The counts of the next attack begin here.
                return
