"""What a person typed for the questions of an action: dice, cards, choices and text."""

from collections.abc import Sequence
from itertools import pairwise

from attrs import define

from questlog.engine.notation import is_number, join
from questlog.events.errors import Refused

DICE, CARD, CHOOSE, FOUND = "dice", "card", "choose", "found"
ANSWER_VERBS = (DICE, CARD, CHOOSE, FOUND)


@define
class Group:
    """The answer to one question. `noun` is the "skulls" of "2 skulls".

    One typed `ahead` was not an answer to a prompt, so a noun in it names a roll of the command
    itself and never one that a trigger slips in.
    """

    verb: str
    words: list[str]
    noun: str = ""
    ahead: bool = False

    @property
    def text(self) -> str:
        return join([self.verb, *self.words, *filter(None, [self.noun])])


def groups(words: Sequence[str], *, ahead: bool = True) -> list[Group]:
    """Split at commas, answer verbs and counts: "2 skulls 1 block choose no" is three groups."""
    if len(words) > 1 and words[0] == DICE and "".join(words[1:]).isdecimal():
        return [Group(DICE, list(words[1:]), "", ahead)]  # The usual case, and quick.
    found: list[Group] = []
    verb, current = DICE, None
    for before, word in pairwise(("", *words)):
        if verb == FOUND and current:
            current.words.append(word)
        elif word in ANSWER_VERBS and (verb == DICE or before != verb or current):
            verb, current = word, None  # But in "found card", the card is the answer.
        elif word == ",":
            current = current if verb == CHOOSE else None
        elif verb == DICE and current and _names_a_count(current, word):
            count = current.words.pop()
            if not current.words:
                found.pop()
            found.append(Group(DICE, [count], word, ahead))
            current = None
        elif current and word != "total":
            current.words.append(word)
        else:
            found.append(current := Group(verb, [word], ahead=ahead))
    return found


def _names_a_count(group: Group, word: str) -> bool:
    return word[:1].isalpha() and word != "total" and is_number(group.words[-1])


def starts_an_answer(word: str) -> bool:
    return word in ANSWER_VERBS or word == "total" or word[:1].isdigit()


def unasked(left: Sequence[Group]) -> Refused:
    text = left[0].text.removeprefix(f"{DICE} ")
    return Refused("unasked", f"Nothing asked for {text[:60]!r}.", "core.entered")
