"""Which icon stands for a thing, going by the words in its name. Icons have Lucide's names."""

from functools import lru_cache

_WORDS = {
    # Heroes and troops
    "axe": "barbarian axe reaver reavers",
    "pickaxe": "dwarf",
    "leaf": "elf dryad herb",
    "wand-sparkles": "wizard mage sorcerer warlock staff wand shaman",
    "shield-half": "warden spearmen guard",
    "bow-arrow": "tracker archer archers bow crossbow slinger sling",
    "flame": "kindler fire flame fireplace fireball element elemental torch brazier",
    "hand-heart": "mender healer",
    "sun": "light",
    "moon": "dark night",
    "chess-knight": "knight knights horse warhorse rider mount dismount",
    "crown": "captain tyrant king throne wotan crowns",
    "user": "prisoner urchin individual",
    # Monsters
    "angry": "orc ogre troll",
    "drama": "goblin snotling",
    "eye": "fimir",
    "skull": "skeleton skeletons undead tomb",
    "hand": "zombie walker",
    "bandage": "mummy",
    "swords": "warrior mercenary brigand rack attack fight combat charge kills",
    "bird": "gargoyle bat harpy harpies",
    "ghost": "wight ghost spirit spirits wraith",
    "rat": "rat skaven gnawer",
    "bug": "spider",
    "turtle": "frog crocodile",
    "dog": "dog wolf",
    "paw-print": "minotaur pig beast animal",
    "worm": "nidhoggr dragon",
    # Furniture, traps and terrain
    "archive": "chest cache",
    "utensils": "table cook eat",
    "library-big": "bookcase",
    "shelving-unit": "cupboard",
    "gem": "treasure",
    "church": "shrine altar",
    "triangle-alert": "trap spike spikes spiked spring disarm",
    "circle-dot": "pit manhole",
    "chevrons-up": "spear",
    "arrow-down-to-line": "block",
    "brick-wall": "rubble wall",
    "door-closed": "door doorway gate",
    "door-open": "open explore bash enter depart",
    "rows-3": "ladder bridge planks",
    "fish": "fish fishing",
    "sailboat": "boat raft pole",
    "trees": "woods forest",
    "mountain": "hill rough",
    "droplet": "water marsh river",
    "tornado": "storm",
    "castle": "works earthwork palisade tower building",
    # Things to carry
    "sword": "weapon sword broadsword shortsword longblade dagger",
    "shield": "shield defend defence toughness",
    "shirt": "armour mail furs",
    "hard-hat": "helmet",
    "flask-round": "potion drink use",
    "sparkles": "spell cast power start finish effect",
    "lamp": "lantern",
    "coins": "gold pay bounty sell",
    "backpack": "item equip stow ready drop",
    # Numbers and deeds
    "heart": "body wounds hp heal",
    "brain": "mind willpower",
    "footprints": "move movement dash",
    "dices": "roll dice reroll",
    "search": "search",
    "crosshair": "shoot throw range focus",
    "store": "buy",
    "gift": "give",
    "flag": "deploy start-place goal",
    "check": "end",
    "skip-forward": "next continue",
    "hourglass": "hold",
    "map-pin-plus": "place",
    "trophy": "won",
    "map": "quest travel",
}
_ICONS = {word: icon for icon, listed in _WORDS.items() for word in listed.split()}
FRIEND, FOE, THING = "shield-user", "venetian-mask", "box"
ICONS = (*_WORDS, FRIEND, FOE, THING)


@lru_cache(maxsize=4096)
def icon_for(*names: str, otherwise: str = THING) -> str:
    """The first name with a known word decides, and its last such word: an "orc-archer" shoots."""
    known = (word for name in names for word in reversed(name.split("-")) if word in _ICONS)
    return _ICONS.get(next(known, ""), otherwise)
