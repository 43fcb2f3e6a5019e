"""What is in the box: the shape of components.toml and of a table's own content, with checks."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import field

from questlog.engine.api import Box, Die, Name, Source, Trait, frozen
from questlog.engine.checks.paths import follow
from questlog.engine.geometry.layout import ROCK as OFF_THE_MAP
from questlog.rules import source as beside

SKULL, WHITE, BLACK = "skull", "white-shield", "black-shield"
ROCK = "#"  # The area of a map that is solid rock.
STATS = ("move", "attack", "defend", "body", "mind")
HERO_STATS = ("move-dice", *STATS[1:])
HIGHEST_STAT, MOST_COPIES, MOST_FACES = 50, 100, 20
MOST_SQUARES, LONGEST_SIDE = 10_000, 500


@frozen
class FigureCard:
    profile: Mapping[Name, int]
    tags: tuple[Name, ...] = ()
    spell_sets: int = 0


@frozen
class Size:
    width: int = 1
    height: int = 1


@frozen
class TreasureCard:
    """With `gold_dice`, the gold is multiplied by their total."""

    copies: int = 1
    gold: int = 0
    gold_dice: int = 0
    item: Name = ""
    effect: Name = ""
    wounds: int = 0
    ends_turn: bool = False
    wandering: bool = False
    returns: bool = False


@frozen
class TraitChange:
    numbers: Mapping[Name, int] = field(factory=dict)
    without: tuple[Name, ...] = ()
    until: Name = ""


@frozen
class Edition:
    """What an edition changes among the components, and which rules it plays."""

    monsters: Mapping[Name, Mapping[Name, int]] = field(factory=dict)
    traits: Mapping[Name, TraitChange] = field(factory=dict)
    copies: Mapping[Name, int] = field(factory=dict)
    weapons: Mapping[Name, Name] = field(factory=dict)
    unsold: tuple[Name, ...] = ()

    figures_cut_sight: bool = False
    only_friends_pass: bool = False
    shared_squares: bool = False
    deadly_rock: bool = False
    death_at_no_mind: bool = False
    last_gasp: bool = False
    separate_searches: bool = False
    treasure_once_a_room: bool = False
    secret_doors_stay_shut: bool = False
    traps_stay_armed: bool = False
    pits_are_rooms: bool = False
    fewest_dice_in_a_pit: int = 0
    spears_can_be_dodged: bool = False
    blocks_fall_on_the_trap: bool = False
    monsters_clear_pits: bool = False
    disarming_is_an_action: bool = False
    numbered_saves: bool = False


@frozen
class Components:
    board: tuple[str, ...]
    combat_die: tuple[Name, ...]
    furniture: Mapping[Name, Size]
    heroes: Mapping[Name, FigureCard]
    monsters: Mapping[Name, FigureCard]
    treasure: Mapping[Name, TreasureCard]
    uk: Edition
    us: Edition


def check_board(source: Source, rows: Sequence[str]) -> None:
    if not rows or not rows[0] or len({len(row) for row in rows}) > 1:
        source.problem("board", "a board is rows of one length.", "board")
    elif len(rows) * len(rows[0]) > MOST_SQUARES or max(len(rows), len(rows[0])) > LONGEST_SIDE:
        limit = f"{MOST_SQUARES:,} squares, and {LONGEST_SIDE} along a side"
        source.problem("board", f"a board has at most {limit}.", "board")
    elif any(OFF_THE_MAP in row for row in rows):
        source.problem("board", f'a row holds no spaces. Write "{ROCK}" for rock.', "board")


def check_stats(
    source: Source, place: str, profile: Mapping[str, int], valid: Sequence[str] = STATS
) -> dict[str, int]:
    if any(not 0 <= n <= HIGHEST_STAT for n in profile.values()) or profile.get("body") == 0:
        source.problem(place, f"a stat is from 0 to {HIGHEST_STAT}, and body at least 1.")
    return {source.known(place, "stat", stat, valid): n for stat, n in profile.items()}


def _check_line(source: Source, place: str, line: FigureCard, stats: Sequence[str]) -> None:
    check_stats(source, f"{place} profile", line.profile, stats)
    if missing := [stat for stat in stats if stat not in line.profile]:
        source.problem(f"{place} profile", f"this lacks {', '.join(missing)}.")
    source.in_range(f"{place} spell_sets", line.spell_sets, 0, 4)


def _check_card(
    source: Source, place: str, card: TreasureCard, traits: Mapping[str, Trait]
) -> None:
    limits = {"copies": MOST_COPIES, "gold": 100_000, "gold_dice": 10, "wounds": HIGHEST_STAT}
    for key, most in limits.items():
        source.in_range(f"{place} {key}", getattr(card, key), 0, most)
    for what, name in (("item", card.item), ("effect", card.effect)):
        valid = (n for n, trait in traits.items() if (trait.kind == "effect") == (what == "effect"))
        if name:
            source.known(f"{place} {what}", what, name, valid)


def _check_edition(source: Source, name: str, box: Components, traits: Mapping[str, Trait]) -> None:
    edition: Edition = getattr(box, name)
    for what, words, valid in (
        ("monster", edition.monsters, box.monsters),
        ("card", edition.copies, box.treasure),
        ("class", edition.weapons, box.heroes),
        ("item or effect", (*edition.traits, *edition.unsold, *edition.weapons.values()), traits),
    ):
        source.all_known(name, what, words, valid)
    for kind, profile in edition.monsters.items():
        check_stats(source, f"{name} monsters {kind}", profile)
    for card, copies in edition.copies.items():
        source.in_range(f"{name} copies {card}", copies, 0, MOST_COPIES)


def check(box: Components, source: Source, traits: Mapping[str, Trait]) -> None:
    check_board(source, box.board)
    if not 1 <= len(box.combat_die) <= MOST_FACES:
        source.problem("combat_die", f"a die has from 1 to {MOST_FACES} faces.", "combat_die")
    source.all_known("combat_die", "face", dict.fromkeys(box.combat_die), (SKULL, WHITE, BLACK))
    for name, size in box.furniture.items():
        source.in_range(f"furniture {name} width", size.width, 1, 19)
        source.in_range(f"furniture {name} height", size.height, 1, 19)
    for name, line in box.heroes.items():
        _check_line(source, f"heroes {name}", line, HERO_STATS)
    for name, line in box.monsters.items():
        _check_line(source, f"monsters {name}", line, STATS)
    for name, card in box.treasure.items():
        _check_card(source, f"treasure {name}", card, traits)
    for edition in ("uk", "us"):
        _check_edition(source, edition, box, traits)


def monsters_learn_no_spells(source: Source, data: Mapping[str, Any]) -> None:
    for place, sets in follow(data, ["monsters", "*", "spell_sets"]):
        if sets:
            source.problem(place, "only heroes learn sets of spells. `gm give` hands out a spell.")


BOX = Box(Components, beside(__file__, "components.toml"), check)
COMBAT_DIE = Die(
    "combat",
    BOX.shipped.combat_die,
    {"s": SKULL, "w": WHITE, "b": BLACK, "white": WHITE, "black": BLACK},
    nouns=("hit", "block", "shield"),
)
