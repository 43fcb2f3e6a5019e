"""Sorting a drawing's notes: those tied to a mark, the wandering monster, and the rest."""

import re
from collections.abc import Collection, Iterator, Sequence

from attrs import define, field

from questlog.rules.heroquest.components import Components
from questlog.rules.heroquest.heroscribe.names import TRANSLATIONS, our_name

_WANDERING = re.compile(
    r"(?:wandering monsters?|streunendes monster|monstre errant|mostro errante|monstruo errante)"
    r"[^:\n]{0,30}:[ ]*(.*)",
    re.IGNORECASE,
)
_LABEL = r"\(?([A-Z]|[0-9]{1,2}(?:-[0-9]{1,2})?)"
# "A" and one space may start a note. Further down it is more likely to start a sentence.
_FIRST_LINE = re.compile(_LABEL + r"(?: *[-:.)\u2013\u2014]| |$)")
_LATER_LINE = re.compile(_LABEL + r"(?: *[:)]| +[-\u2013\u2014] |  )")
_ASKED = "You will be asked when it is first needed; `gm wandering KIND` names it now."


@define
class Notes:
    lettered: dict[str, str] = field(factory=dict)
    wandering: str = ""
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


def sort_out(texts: Sequence[str], marks: Collection[str], box: Components) -> Notes:
    notes, named = Notes(), ""
    for label, lines in (part for text in texts for part in _paragraphs(text, marks)):
        text = " ".join(" ".join(lines).split())
        if (found := _WANDERING.search("\n".join(lines))) and not named:
            named = found[1].strip(" .") or " ".join(lines[1:2]).strip(" .")
            if lines == [found[0]]:
                continue
        if label in marks:
            body = re.sub(rf"^\(?{label}(?: ?[-:.)\u2013\u2014])? ?", "", text)
            notes.lettered[label] = f"{notes.lettered.get(label, '')} {body}".strip()
        elif text:
            notes.remarks.append(f"Note{', with no mark on the map' * bool(label)}: {text}")
    name = our_name(named, tuple(box.monsters))
    spellings = (name, TRANSLATIONS.get(name, ""), name.removesuffix("s"))
    notes.wandering = next((kind for kind in spellings if kind in box.monsters), "")
    if notes.wandering:
        notes.remarks.append(f"The wandering monster is the {notes.wandering}.")
    elif named:
        notes.remarks.append(f"The wandering monster {named!r} is not one that we know. {_ASKED}")
    else:
        notes.remarks.append(f"The file names no wandering monster. {_ASKED}")
    return notes
