"""What a person typed for the questions of an action: dice, cards, choices and text."""

from collections.abc import Container, Iterable, Sequence

from attrs import define

from questlog.engine.notation import is_number, join, split
from questlog.events.errors import Refused

DICE, CARD, CHOOSE, FOUND = "dice", "card", "choose", "found"
ANSWER_VERBS = (DICE, CARD, CHOOSE, FOUND)
TOTAL = "total"
POOL = "pool"  # The verb, never typed, of "+1 die" and "4 dice".
RULE = "core.entered"

# Control characters, which no line may hold, so that nobody can type another seat's name in.
_BETWEEN_GROUPS, _BEFORE_SEAT = "\x1e", "\x1f"


@define(eq=False)
class Group:
    """The answer to one question, and the seat that typed it. `noun` is the "skulls" of "2 skulls".

    One typed `ahead` was not an answer to a prompt, so a noun in it names a roll of the command
    itself and never one that a trigger slips in. One that is `carried` was on an earlier line.
    One that names a `figure` is for that figure's next roll, whoever rolls first.
    """

    seat: str
    verb: str
    words: list[str]
    noun: str = ""
    ahead: bool = False
    carried: bool = False
    figure: str = ""

    @property
    def text(self) -> str:
        if self.verb == POOL:
            return f"{self.words[0]} dice"
        whose = [f"{self.figure}:"] if self.figure else []
        return join([self.verb, *whose, *self.words, *filter(None, [self.noun])])

    def counts(self, nouns: Container[str]) -> bool:
        return self.noun in nouns or self.noun.removesuffix("s") in nouns


def groups(words: Sequence[str], seat: str, *, ahead: bool = True) -> list[Group]:
    """Split at commas, answer verbs and counts: "2 skulls 1 block choose no" is three groups."""
    words = list(words)
    found: list[Group] = []
    verb = DICE
    current: Group | None = None
    bare = False  # Whether the last word was a verb, which has no answer yet.
    figure, used = "", -1
    for at, word in enumerate(words):
        if at == used:
            continue
        if verb == DICE and changes_the_pool(words, at):
            if words[at + 1 : at + 2] not in (["die"], [DICE]):
                raise _pool_refusal(words[at : at + 2])
            found.append(Group(seat, POOL, [word], ahead=ahead))
            current, bare, used = None, False, at + 1
        elif verb == DICE and word.endswith(":"):
            figure, current, bare = word.removesuffix(":"), None, True
        elif verb == FOUND and current:
            current.words.append(word)
        elif word in ANSWER_VERBS and not (bare and verb != DICE):  # "found card" is one answer.
            if bare:
                raise _unfinished(verb)
            verb, current, bare = word, None, True
        elif word == ",":
            current = current if verb == CHOOSE else None
        elif verb == DICE and current and _names_a_count(current, word):
            count = current.words.pop()
            if not current.words:
                found.pop()
            found.append(Group(seat, DICE, [count], word, ahead, figure=figure))
            current = None
        elif current and word != TOTAL:
            current.words.append(word)
        else:
            current, bare = Group(seat, verb, [word], ahead=ahead), False
            current.figure = figure if verb == DICE else ""
            found.append(current)
    if bare:
        raise _unfinished(verb)
    return found


def _names_a_count(group: Group, word: str) -> bool:
    return word[:1].isalpha() and word != TOTAL and is_number(group.words[-1])


def changes_the_pool(words: Sequence[str], at: int) -> bool:
    """Whether a word begins "+1 die" or "3 dice". In "dice 3 dice 4" the 3 is what was rolled."""
    if not is_number(words[at]):
        return False
    after = words[at + 1] if at + 1 < len(words) else ""
    if words[at][0] in "+-" or after == "die":
        return True
    if after != DICE:
        return False
    opener = next((word for word in reversed(words[:at]) if not is_number(word)), "")
    return opener not in (DICE, TOTAL)


def _pool_refusal(words: Sequence[str]) -> Refused:
    reason = f"{join(words)[:40]!r} is not what dice show. For other dice: +1 die or 4 dice."
    return Refused("malformed", reason, RULE)


def _unfinished(verb: str) -> Refused:
    return Refused("malformed", f"Nothing follows the word {verb!r}.", RULE)


def starts_an_answer(word: str) -> bool:
    return word in ANSWER_VERBS or word == TOTAL or word[:1].isdigit() or is_number(word)


def unasked(group: Group) -> Refused:
    text = group.text.removeprefix(f"{DICE} ")
    if group.verb == POOL:
        return Refused("unasked", f"No roll here can take {text!r}.", RULE)
    return Refused("unasked", f"Nothing asked for {text[:60]!r}.", RULE)


def write_spare(left: Iterable[Group]) -> str:
    """Groups that must outlast a question, each with the seat that typed it."""
    return _BETWEEN_GROUPS.join(f"{group.text}{_BEFORE_SEAT}{group.seat}" for group in left)


def read_spare(spare: str, sender: str) -> list[Group]:
    """Words that name no seat were typed by the sender of the action."""
    carried = []
    for part in spare.split(_BETWEEN_GROUPS):
        text, _, seat = part.partition(_BEFORE_SEAT)
        carried += groups(split(text), seat or sender)
    for group in carried:
        group.carried = True
    return carried
