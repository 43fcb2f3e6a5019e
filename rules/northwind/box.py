"""The pack and its components."""

from collections.abc import Callable, Mapping

from attrs import frozen

from questlog.engine.content.components import Box
from questlog.engine.content.reader import Source
from questlog.engine.content.traits import Trait
from questlog.engine.geometry.areas import COMPASS
from questlog.engine.pack import Pack
from questlog.engine.phases import STAY, Machine
from questlog.engine.rulebook.chapter import PackData
from questlog.engine.table import Table
from questlog.events.parts import QUEST, Figure, Name
from questlog.rules import read_data, samples, source
from questlog.rules.sword_sorcery.campaign import ACT
from questlog.rules.sword_sorcery.components import (
    BY_NAME,
    Attack,
    Expansion,
    check_attack,
    check_cards,
    check_names,
    conditions,
)
from questlog.rules.sword_sorcery.moments import Afflicted

OWN = "own"  # Stands for a card of the table's own box.
OMEN_CONDITIONS = ("kill", "wound", "gm")

FISHING = Machine(
    "fishing",
    "northwind.fishing.guess",
    ("waiting", "guessing"),
    {
        "cast": {"waiting": "guessing"},
        "guess": {"guessing": STAY},
        "reel-in": {"guessing": "waiting"},
    },
    per_figure=True,
    legacy=True,
)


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

    enhanced: Attack = BY_NAME
    cost: int = 1
    damage_types: tuple[Name, ...] = ()


@frozen
class Numbers:
    inn: int
    healer: int
    stamina_target: int
    illusory_images: int


@frozen
class Components(Expansion):
    fate_cards: Mapping[Name, int]
    omen_cards: Mapping[Name, Omen]
    fish_cards: Mapping[Name, Fish]
    soul_weapon_cards: Mapping[Name, SoulWeapon]
    twins: Mapping[Name, Name]
    poles: Mapping[Name, int]
    werebeast_attack: Attack
    northwind: Numbers


def _check(box: Components, source: Source, traits: Mapping[str, Trait]) -> None:
    known = conditions(traits)
    check_cards(box.expansion, source, traits)
    check_names(source, "fate_cards", "direction", box.fate_cards, COMPASS)
    check_names(source, "poles", "card", box.poles, box.expansion.cards)
    check_attack(box.werebeast_attack, source, "werebeast_attack", known)
    for name, weapon in box.soul_weapon_cards.items():
        check_attack(weapon.enhanced, source, f"soul_weapon_cards {name}", known)
    for name, omen in box.omen_cards.items():
        check_names(source, f"omen_cards {name}", "condition", [omen.when], OMEN_CONDITIONS)
        check_names(source, f"omen_cards {name}", "condition", omen.inflicts, known)
    for name, fish in box.fish_cards.items():
        if not 1 <= fish.correct <= min(fish.attempts, len(COMPASS)):
            source.problem(f"fish_cards {name}", "correct is from 1 to 4, and at most attempts.")


BOX = Box(Components, source(__file__, "box.toml"), _check)

pack = Pack(
    read_data(__file__, "rules.toml", PackData),
    machines=[FISHING],
    boxes=[BOX],
    samples={
        "quest": samples(__file__, "quests", "mere-of-teeth", "root-of-winter", "printed"),
        "party": samples(__file__, "parties", "northbound"),
    },
)

Effect = Callable[[Table, Figure, Afflicted], None]


def special(*names: str) -> Callable[[Effect], Effect]:
    """What happens to a figure that receives one of these special traits."""

    def register(run: Effect) -> Effect:
        for name in names:

            def answer(table: Table, figure: Figure, given: Afflicted, name: str = name) -> None:
                if given.name == name:
                    run(table, figure, given)

            pack.on(Afflicted, pack.data.traits[name].rule)(answer)
        return run

    return register


def act_two(table: Table) -> bool:
    return table.counter(QUEST, ACT) == 2


def flies(table: Table, figure: Figure) -> bool:
    return "flying" in figure.tags or table.has(figure, "flying") or table.has(figure, "airborne")


def note(table: Table, rule: str, figure: Figure | None, text: str) -> None:
    with table.citing(rule):
        table.say(figure, text)
