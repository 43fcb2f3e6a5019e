"""The names that a rule pack of your own is written with."""

# mypy: implicit-reexport

from questlog.engine.api import *  # noqa: F403
from questlog.engine.tabletop.usual import UsualCrawl
from questlog.rules import import_rules, load_pack, read_data, samples, source
from questlog.scene import Scene
