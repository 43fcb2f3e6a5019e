"""The shapes of the expansion's cards, and their checks."""

from collections.abc import Mapping

from attrs import frozen

from questlog.authoring import DIRECTIONS, Box, Name, Source, Trait, source
from questlog.rules.sword_sorcery import api as ss

OWN = "own"  # Stands for a card of the table's own box.
FATE, OMEN, SOUL_WEAPON = "fate", "omen", "soul-weapon"  # The side decks.
OMEN_CONDITIONS = ("kill", "wound", "gm")


@frozen
class Remedy:
    """`cures` is how many Body Conditions go."""

    heals: int = 0
    cures: int = 0


@frozen
class Omen(Remedy):
    """`when` is the front of the card, and the rest is its back."""

    when: Name = "kill"
    inflicts: tuple[Name, ...] = ()


@frozen
class Fish(Remedy):
    correct: int = 1
    attempts: int = 1
    price: int = 0
    rule: str = "northwind.fishing.result"


@frozen
class SoulWeapon:
    """The front is the card of the same name. With no `enhanced` dice, the players roll them."""

    enhanced: ss.Attack = ss.BY_NAME
    cost: int = 1
    damage_types: tuple[Name, ...] = ()


@frozen
class Numbers:
    inn: int
    healer: int
    stamina_target: int
    illusory_images: int


@frozen
class Components(ss.Expansion):
    fate_cards: Mapping[Name, int]
    omen_cards: Mapping[Name, Omen]
    fish_cards: Mapping[Name, Fish]
    soul_weapon_cards: Mapping[Name, SoulWeapon]
    twins: Mapping[Name, Name]
    poles: Mapping[Name, int]
    werebeast_attack: ss.Attack
    northwind: Numbers


def _check(box: Components, source: Source, traits: Mapping[str, Trait]) -> None:
    known = ss.condition_names(traits)
    ss.check_cards(box.expansion, source, traits)
    ss.check_names(source, "fate_cards", "direction", box.fate_cards, DIRECTIONS)
    ss.check_names(source, "poles", "card", box.poles, box.expansion.cards)
    ss.check_attack(box.werebeast_attack, source, "werebeast_attack", known)
    for name, weapon in box.soul_weapon_cards.items():
        ss.check_attack(weapon.enhanced, source, f"soul_weapon_cards {name}", known)
    for name, omen in box.omen_cards.items():
        ss.check_names(source, f"omen_cards {name}", "condition", [omen.when], OMEN_CONDITIONS)
        ss.check_names(source, f"omen_cards {name}", "condition", omen.inflicts, known)
    for name, fish in box.fish_cards.items():
        if not 1 <= fish.correct <= min(fish.attempts, len(DIRECTIONS)):
            source.problem(f"fish_cards {name}", "correct is from 1 to 4, and at most attempts.")


BOX = Box(Components, source(__file__, "components.toml"), _check)
