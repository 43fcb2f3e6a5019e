"""Quests drawn in HeroScribe. A drawing has no goal and no rules, so each guess is told."""

from collections.abc import Collection

from attrs import evolve

from questlog.engine.api import Source, slug
from questlog.rules.heroquest.components import Components
from questlog.rules.heroquest.edition import UK, US
from questlog.rules.heroquest.heroscribe import boards, prose
from questlog.rules.heroquest.heroscribe.cast import Cast
from questlog.rules.heroquest.heroscribe.drawing import parse
from questlog.rules.heroquest.heroscribe.setting import Setting
from questlog.rules.heroquest.plan import Quest, out_of_reach

EDITIONS = {"": UK, "europe": UK, "usa": US}
NO_GOAL = (
    "A drawing states no goal, so none is assumed. `gm goal` declares it met, and `gm won` or "
    "`gm lost` ends the quest."
)


def read(source: Source, box: Components, printed: Collection[str]) -> Quest:
    """`printed` names the monsters that no GM stated. Raises Refused, with every problem."""
    drawing = parse(source)
    cast = Cast(drawing, box, printed)
    setting = Setting(source, drawing, cast)
    notes = prose.sort_out(drawing.notes, [label for label, _ in setting.marks], cast)
    setting.pin(notes.lettered)
    features = tuple(setting.features.values())
    edition = EDITIONS.get(slug(drawing.region))
    told = [setting.summary(), *drawing.remarks]
    if edition is None:
        told.append(f"The region {drawing.region!r} is unknown. Assumed: Europe.")
    told += [*setting.remarks(), *cast.remarks(), NO_GOAL]
    told += [text for text, _ in out_of_reach(setting.rows, features)]
    told += notes.remarks
    return Quest(
        drawing.title,
        drawing.speech,
        setting.rows,
        features,
        tuple(notes.wandering),
        edition or UK,
        (*told,),
        printed=boards.lay(evolve(drawing, dark=[set() for _ in drawing.dark])),
        kinds=tuple(cast.statements.values()),
    )
