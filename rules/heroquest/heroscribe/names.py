"""HeroScribe's names for pieces, in ours. Icon packs add names, so these are not all."""

import re

from questlog.engine.notation import slug

DOORS = ("door", "door-in", "door-out", "double-arrow-door", "open-door")
SECRET_DOORS = ("secret-door", "secret-door-alternate")
TRAPS = {"pit-trap": "pit", "spear-trap": "spear", "falling-rock": "block"}
RUBBLE = {"single-blocked-square": 1, "double-blocked-square": 2}
CHESTS = ("treasure-chest", "treasure-chest-trap")
MARK = re.compile(r"letter-?([a-z])|number-?([0-9]+(?:-[0-9]+)?)")

# The last words of the expansions' monsters, which play as STAND_IN until content describes them.
MONSTER_WORDS = (
    *("warrior", "archer", "sorcerer", "warlock", "necromancer", "shaman", "mage", "master"),
    *("ogre", "champion", "chieftain", "lord", "yeti", "gremlin", "warbear", "horror", "wolf"),
    *("guard", "doomguard", "troll", "skaven", "dragon", "demon", "spider", "rat"),
)
STAND_IN = "chaos-warrior"

TRANSLATIONS = {
    "ork": "orc",
    "skelett": "skeleton",
    "mumie": "mummy",
    "chaoskrieger": "chaos-warrior",
    "chaos-krieger": "chaos-warrior",
}
_OURS = (*DOORS, *SECRET_DOORS, *TRAPS, *RUBBLE, *CHESTS)


def our_name(id: str, more: tuple[str, ...]) -> str:
    """Spell ChaosWarrior as chaos-warrior. A name that is known may come in any letter case."""
    name = slug(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", id))
    bare = name.replace("-", "")
    return next((known for known in (*_OURS, *more) if known.replace("-", "") == bare), name)
