"""The pack."""

from questlog.authoring import load_pack
from questlog.rules.taint.tables import TABLES

pack = load_pack(__file__, boxes=[TABLES])
