"""The names for rules that are played on an open table, and measured in inches."""

# mypy: implicit-reexport

from questlog.engine.geometry.api import *  # noqa: F403
