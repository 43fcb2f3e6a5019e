"""The page's own files, and the icons that it takes from the `lucide` package."""

import posixpath
import re
from base64 import b64encode
from functools import cache
from importlib.resources import files
from zipfile import ZipFile

from questlog.projections.render.pictures.icons import ICONS

STYLES = tuple(
    f"styles/{name}.css"
    for name in ("base", "layout", "board", "cards", "play", "chronicle", "paper")
)
# Icons that the scripts name themselves.
CONTROLS = (
    "arrow-left book-open chart-column chevron-left chevron-right crown ellipsis eye-off gavel "
    "history house keyboard layers locate-fixed maximize menu minus notebook-pen pause pencil "
    "play plus qr-code redo-2 ruler scale scroll-text settings undo-2 upload users x zap "
    "book-marked printer search zoom-in zoom-out"
)
_CREDIT = "<!-- Icons: Lucide (https://lucide.dev), ISC licence, © Lucide Contributors. -->"
_IMPORT = re.compile(r'(?<=from ")\.[^"]+(?=";)')


def static(name: str) -> str:
    return files("questlog.pages").joinpath("static", *name.split("/")).read_text("utf-8")


@cache
def _sprite() -> str:
    symbols = []
    with (files("lucide") / "lucide.zip").open("rb") as file, ZipFile(file) as icons:
        for name in sorted({*ICONS, *CONTROLS.split()}):
            drawing = icons.read(f"{name}.svg").decode().partition(">")[2].replace("</svg>", "")
            drawing = " ".join(drawing.split())
            symbols.append(f'<symbol id="icon-{name}" viewBox="0 0 24 24">{drawing}</symbol>')
    return _CREDIT + "".join(symbols)


def document(head: str) -> str:
    """The page, with `head` for its styles and scripts."""
    return static("page.html").replace("<!-- icons -->", _sprite()).replace("<!-- head -->", head)


def import_map(main: str) -> dict[str, str]:
    """A module and all that it imports, as data addresses, for a page that is a single file.

    Nothing can be relative to a data address, so each module is imported by its full name.
    """
    found: dict[str, str] = {}
    waiting = [main]

    def full_name(relative: re.Match[str]) -> str:
        waiting.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), relative[0])))
        return waiting[-1]

    while waiting:
        if (name := waiting.pop()) not in found:
            source = _IMPORT.sub(full_name, static(name))
            found[name] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
    return found
