"""Body is the tabletop's life. HeroQuest adds death by loss of Mind.

House rules may import `wound` and `heal` from here.
"""

from questlog.engine.api import Figure, Overruled, Table, Wounded
from questlog.engine.tabletop.life import heal, kill, wound  # noqa: F401
from questlog.rules.heroquest.edition import edition
from questlog.rules.heroquest.pack import pack


@pack.on(Overruled, "hq.death", order=-1)  # No last gasp can save a hero from this.
@pack.on(Wounded, "hq.death", order=9)
def die_with_no_mind(table: Table, figure: Figure, _: object) -> None:
    mindless = figure.profile.get("mind", 0) > 0 and table.counter(figure, "mind") <= 0
    if mindless and edition(table).death_at_no_mind and table.in_play(figure):
        kill(table, figure, cause="loss-of-mind")
