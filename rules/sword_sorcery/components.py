"""The game's dice, figures and cards: their shapes, their checks, and those that a game has."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from attrs import evolve, field

from questlog.engine.api import OWN_RULE, Box, Die, Modifier, Name, Source, Table, Trait, frozen
from questlog.engine.chance.symbol_dice import Handful
from questlog.engine.rulebook.book import Rulebook
from questlog.rules import source as data_file
from questlog.rules.sword_sorcery.terms import DICE_STATED, NAMED

MOVING, COMBAT, ACTION, FREE = ACTIVITIES = ("movement", "combat", "action", "free")
WEAPON, ITEM, POWER, TALENT = KINDS = ("weapon", "item", "power", "talent")
USES = ("", "weapon-attack", "attack", "blast", "heal", "ward", "self")
SYMBOLS = ("hit", "bolt", "shield")
STATS = ("hp", "move", "armour", "defence", "magic-shields", "combat", "action")
ATTACK_STATS = ("range", "hits", "red", "blue")
RANKS = ("", "I", "II", "III", "IV", "V", "VI", "VII")
TOP_RANK = 7
RED = Die("red", Die.numbered(10).faces, nouns=SYMBOLS)
BLUE = Die("blue", Die.numbered(10).faces, nouns=SYMBOLS)


@frozen
class Bolt:
    """What `cost` bolts buy. A wound `inflicts` a condition; the attacker `gains` one at once."""

    cost: int = 1
    hits: int = 0
    pierce: int = 0
    inflicts: Name = ""
    save: bool = False
    gains: Name = ""

    def __str__(self) -> str:
        """Effects that differ have different names, or a hero could not choose between them."""
        amounts = {"hits": self.hits, "pierce": self.pierce}
        parts = [f"{name}-{n}" if n > 1 else name for name, n in amounts.items() if n]
        parts += [word for word in (self.inflicts, self.gains) if word]
        return "-and-".join(parts) or "nothing"


@frozen
class Attack:
    """`hits` are automatic. With the tag "named", it is on a card that only the table has."""

    range: int = 0
    hits: int = 0
    red: int = 0
    blue: int = 0
    bolts: tuple[Bolt, ...] = ()
    inflicts: tuple[Name, ...] = ()
    tags: tuple[Name, ...] = ()

    @property
    def has_unknown_dice(self) -> bool:
        return NAMED in self.tags and DICE_STATED not in self.tags

    def parts(self) -> list[str]:
        """Such as "range 1" and "2 red"."""
        dice = (self.hits, "automatic"), (self.red, "red"), (self.blue, "blue")
        parts = [f"range {self.range}"] if self.range else []
        parts += [f"{n} {what}" for n, what in dice if n]
        return [*parts, *self.inflicts, *(f"bolts for {bolt}" for bolt in self.bolts)]


BY_NAME = Attack(tags=(NAMED,))
A = TypeVar("A", bound=Attack)


def restated(attack: A, numbers: Mapping[str, int]) -> A:
    """An attack with the range, automatic hits and dice that the table has stated for it."""
    if not (stated := {stat: numbers[stat] for stat in ATTACK_STATS if stat in numbers}):
        return attack
    tags = (DICE_STATED,) if "red" in stated or "blue" in stated else ()
    changes: dict[str, Any] = {**stated, "tags": attack.tags + tags}
    return evolve(attack, **changes)


@frozen
class Card(Attack):
    """A weapon, item, power or talent. `use` is one of USES; a trait of its name is passive."""

    kind: Name = ITEM
    rule: str = ""
    activity: Name = ACTION
    cooldown: int = 0
    use: Name = ""
    heals: int = 0
    grants: Name = ""
    defence: int = 0
    price: int = 0
    styles: tuple[Name, ...] = ()


@frozen
class HeroLine:
    profile: Mapping[Name, int]
    styles: tuple[Name, ...] = ()
    cards: tuple[Name, ...] = ()
    tags: tuple[Name, ...] = ()


@frozen
class EnemyLine:
    """With the tag "companion", it is on the heroes' side."""

    profile: Mapping[Name, int]
    attack: Attack = BY_NAME
    souls: int = 0
    hp_per_rank: int = 0
    starts_with: tuple[Name, ...] = ()
    tags: tuple[Name, ...] = ()


@frozen
class EventCard:
    """`light` is "night" or "day". One hero at random `suffers` what is listed."""

    text: str
    light: Name = ""
    spawns: Name = ""
    suffers: tuple[Name, ...] = ()


@frozen
class Cards:
    """What a base game or an expansion brings. Its treasure is card names or crowns."""

    cards: Mapping[Name, Card] = field(factory=dict)
    heroes: Mapping[Name, HeroLine] = field(factory=dict)
    enemies: Mapping[Name, EnemyLine] = field(factory=dict)
    events: Mapping[Name, EventCard] = field(factory=dict)
    treasure: tuple[Name, ...] = ()


@frozen
class Expansion:
    """The box of an expansion derives from this, and its cards join the base game's."""

    expansion: Cards


@frozen
class Numbers:
    rank_costs: tuple[int, ...]
    gem_powers: tuple[int, ...]
    gem_talents: tuple[int, ...]
    hands: int
    inventory: int
    bash_dice: int
    unarmed: Attack


@frozen(kw_only=True)
class Components(Cards):
    faces: Mapping[str, tuple[str, ...]]
    numbers: Numbers


def ranked(word: str) -> tuple[str, int]:
    """A condition's name and rank: "fire-2" is Fire II."""
    match = re.fullmatch(r"(.+)-([1-3])", word)
    return (match[1], int(match[2])) if match else (word, 1)


def crowns_in(word: str) -> int:
    match = re.fullmatch(r"([0-9]{1,5})-crowns", word)
    return int(match[1]) if match else 0


def condition_names(traits: Mapping[str, Trait]) -> list[str]:
    """Everything that can be inflicted or granted, in each of its ranks."""
    names = []
    for name, trait in traits.items():
        if trait.kind in ("effect", "special"):
            names.append(name)
            names += [f"{name}-{rank}" for rank in range(1, trait.numbers.get("ranks", 0) + 1)]
    return names


def check_attack(attack: Attack, source: Source, place: str, known: Collection[str]) -> None:
    if not all(0 <= n <= 20 for n in (attack.range, attack.hits, attack.red, attack.blue)):
        source.problem(place, "range, hits and dice are each from 0 to 20.")
    check_names(source, place, "condition", attack.inflicts, known)
    for bolt in attack.bolts:
        check_names(source, place, "condition", [bolt.inflicts, bolt.gains], known)


def check_names(
    source: Source, place: str, what: str, words: Iterable[str], valid: Collection[str]
) -> None:
    for word in words:
        if word and word not in valid and source.known(place, what, word, valid) in valid:
            source.problem(place, f"write {word!r} in lower case, with hyphens.", word)


def check_cards(box: Cards, source: Source, traits: Mapping[str, Trait]) -> None:
    """A card that is named but not described is no mistake: it is played by name alone."""
    known = condition_names(traits)
    for name, card in box.cards.items():
        check_attack(card, source, place := f"cards {name}", known)
        check_names(source, place, "activity", [card.activity], ACTIVITIES)
        check_names(source, place, "use", [card.use], USES)
        check_names(source, place, "condition", [card.grants], known)
    for name, enemy in box.enemies.items():
        check_attack(enemy.attack, source, f"enemies {name}", known)
        check_names(source, f"enemies {name}", "condition", enemy.starts_with, known)
    lines: list[tuple[str, HeroLine | EnemyLine]] = [*box.heroes.items(), *box.enemies.items()]
    for name, line in lines:
        check_names(source, f"{name} profile", "stat", line.profile, STATS)
        if line.profile.get("hp", 0) < 1:
            source.problem(f"{name} profile", "hp must be at least 1.")
    for name, event in box.events.items():
        check_names(source, place := f"events {name}", "condition", event.suffers, known)
        check_names(source, place, "light", [event.light], ("day", "night"))
        check_names(source, place, "enemy", [event.spawns], box.enemies)


def check(box: Components, source: Source, traits: Mapping[str, Trait]) -> None:
    check_cards(box, source, traits)
    check_attack(box.numbers.unarmed, source, "numbers unarmed", condition_names(traits))
    for colour, faces in box.faces.items():
        check_names(source, "faces", "die", [colour], ("red", "blue"))
        check_names(source, f"faces {colour}", "symbol", " ".join(faces).lower().split(), SYMBOLS)
        if len(faces) != 10:
            source.problem(f"faces {colour}", "a die has ten faces.")
    if len(box.numbers.rank_costs) != TOP_RANK - 1:
        source.problem("numbers rank_costs", "give six costs, for ranks II to VII.")
    if {len(box.numbers.gem_powers), len(box.numbers.gem_talents)} != {TOP_RANK}:
        source.problem("numbers", "gem_powers and gem_talents each have seven limits, I to VII.")


BOX = Box(Components, data_file(__file__, "components.toml"), check)


def stock(table: Table) -> Cards:
    """The cards and figures of the base game and of every expansion in use."""
    return _stock(table.book.printed)


def stand_in_attack(table: Table, kind: str) -> Attack:
    """The attack that we ship for a kind of enemy, whatever a content file has made of it."""
    shipped = (box.shipped for each in table.book.packs for box in each.boxes)
    sets = [BOX.shipped, *(box.expansion for box in shipped if isinstance(box, Expansion))]
    return next((each.enemies[kind].attack for each in sets if kind in each.enemies), BY_NAME)


@lru_cache(maxsize=32)
def _stock(book: Rulebook) -> Cards:
    boxes = (book.boxes.get(box, box.shipped) for each in book.packs for box in each.boxes)
    sets: list[Cards] = [box.expansion for box in boxes if isinstance(box, Expansion)]
    sets.insert(0, book.boxes.get(BOX, BOX.shipped))
    return Cards(
        {name: row for each in sets for name, row in each.cards.items()},
        {name: row for each in sets for name, row in each.heroes.items()},
        {name: row for each in sets for name, row in each.enemies.items()},
        {name: row for each in sets for name, row in each.events.items()},
    )


def rule_or_own(table: Table, rule: str) -> str:
    return rule if rule in table.book.rules else OWN_RULE


def handful(table: Table, die: Die, dice: int, why: tuple[Modifier, ...] = ()) -> Handful:
    """So many dice of one colour, for `roll_symbols`. `why` is how their number came about."""
    return Handful(die, dice, tuple(map(str.lower, BOX(table).faces[die.name])), why)
