"""The pack."""

from questlog.authoring import Pack, PackData, read_data
from questlog.rules.taint.tables import TABLES

pack = Pack(read_data(__file__, "rules.toml", PackData), boxes=[TABLES])
