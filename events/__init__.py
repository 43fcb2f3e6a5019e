"""The event vocabulary, its codec and the append-only log.

Every event class can be imported from here: `from questlog.events import Killed`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from questlog.events.vocabulary import *  # noqa: F403
else:
    # Lazy, so that `questlog --help` does not wait for the classes to be built.
    def __getattr__(name: str) -> object:
        if name[:1].isupper():
            return getattr(import_module(f"{__name__}.vocabulary"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
