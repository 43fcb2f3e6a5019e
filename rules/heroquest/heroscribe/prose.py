"""Sorting a drawing's notes: those tied to a mark, the wandering monster, and the rest."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from attrs import define, field

from questlog.engine.api import listed
from questlog.rules.heroquest.heroscribe import wanderers
from questlog.rules.heroquest.heroscribe.cast import Cast

_WANDERING = re.compile(
    r"(?:wandering monsters?|streunendes monster|monstre errant|mostro errante|monstruo errante)"
    r"(?:[^:\n]{0,30}:|[^:\n]{0,30}? (?:[-=\u2013\u2014]|is|are) )\s*(.*)",
    re.IGNORECASE,
)
_LABEL = r"\(?([A-Z]|[0-9]{1,2}(?:-[0-9]{1,2})?)"
# "A" and one space may start a note. Further down it is more likely to start a sentence.
_FIRST_LINE = re.compile(_LABEL + r"(?: *[-:.)\u2013\u2014]| |$)")
_LATER_LINE = re.compile(_LABEL + r"(?: *[:)]| +[-\u2013\u2014] |  )")
_LONGEST_NAMING = 200
_ASKED = "You will be asked when it is first needed; `gm wandering KIND` names it now."


@define
class Notes:
    lettered: dict[str, str] = field(factory=dict)
    wandering: list[str] = field(factory=list)
    remarks: list[str] = field(factory=list)


def _paragraphs(note: str, marks: Collection[str]) -> Iterator[tuple[str, list[str]]]:
    """One element may hold several lettered notes. Each part comes with its letter, if any."""
    label = ""
    lines: list[str] = []
    for line in note.split("\n"):
        start = (_LATER_LINE if lines else _FIRST_LINE).match(line)
        if start and start[1] not in marks and (lines or start[1][0].isdigit()):
            start = None  # A row of a table, or a list.
        if start or _WANDERING.match(line):
            yield label, lines
            label, lines = start[1] if start else "", []
        lines.append(line)
    yield label, lines


def sort_out(texts: Sequence[str], marks: Collection[str], cast: Cast) -> Notes:
    notes, unread = Notes(), ""
    for label, lines in (part for text in texts for part in _paragraphs(text, marks)):
        text, whole = " ".join(" ".join(lines).split()), "\n".join(lines)
        if not notes.wandering and (found := _WANDERING.search(whole)):
            named = found[1].strip(" .")[:_LONGEST_NAMING]
            notes.wandering, unread = wanderers.read(named, cast), named or unread
            is_understood = not named or (notes.wandering and not wanderers.has_more(named))
            if is_understood and whole == found[0]:
                continue
        if label in marks:
            body = re.sub(rf"^\(?{label}(?: ?[-:.)\u2013\u2014])? ?", "", text)
            notes.lettered[label] = f"{notes.lettered.get(label, '')} {body}".strip()
        elif label:
            notes.remarks.append(f"Note, with no mark on the map: {text}")
        elif text:
            notes.remarks.append(f"Note: {text}")
    notes.remarks.append(_about(notes.wandering, unread))
    return notes


def _about(wandering: Sequence[str], named: str) -> str:
    if len(wandering) == 1:
        return f"The wandering monster is the {wandering[0]}."
    if wandering:
        group = [f"{kind} x{count}" for kind, count in Counter(wandering).items()]
        return f"The wandering monsters come together: {listed(group)}."
    if named:
        return f"The wandering monster {named!r} is not one that we know. {_ASKED}"
    return f"The file names no wandering monster. {_ASKED}"
