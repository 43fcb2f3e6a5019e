"""The engine's own rules, which every game has."""

from questlog.engine.content.traits import Option, Until
from questlog.engine.dice import D6
from questlog.engine.pack import Pack
from questlog.engine.rulebook.chapter import PackData, RuleRow
from questlog.events.parts import CORE

_TEXTS = {
    "core.notation": "A command is one line: who, what, and to whom or where.",
    "core.seats": "A seat acts only for its own figures. The GM acts for anyone.",
    "core.prompt": "While a question waits, only its answer, undo, redo or `gm cancel` goes on.",
    "core.dice": "Engine dice come from the game's secret, so an undone roll repeats.",
    "core.entered": "Dice and cards from the real table are checked, and marked as entered.",
    "core.sheet": "A sheet shows each stat with the modifiers that always apply.",
    "core.triggers": "Triggers run in a stated order, and a chain without end is refused.",
    "core.override": "The GM's word wins, on the record.",
    "core.house-rules": "Options, rules and packs change from a recorded entry on.",
    "core.content": "Quests and parties are read once and kept in the game.",
    "core.positions": "Questlog keeps the positions, or leaves them to the real board.",
    "core.turn-order": "With no positions, heroes act in any order, or else in the book's.",
    "core.round": "Unless a game says otherwise, heroes take a turn each, and then monsters do.",
    "core.life": "Unless a game says otherwise, a figure with no life left dies.",
    "core.belongings": "Unless a game says otherwise, heroes share freely, and shop in town.",
    "core.result": "An attack may be entered as its result, and all else follows as from dice.",
    "core.undo": "Undo is an entry. A player undoes only their own moves that showed nothing new.",
    "core.record": "Notes, disputes, rulings and dice secrets are never rewound.",
    "core.amend": "An old command is corrected by deciding all later ones again on a new line.",
    "core.over": "A finished game takes only the GM's commands.",
}

_NAMES = {
    "traits_at": "traits",
    "tags": {"effect": "secret"},
    "durations": {"effect": " ".join(Until)},
    "words": {
        "kind": {"valid": "effect item", "at": "traits.*.kind"},
        "ban": {"valid": "VERB", "at": "traits.*.bans"},
        "effect": {"valid": "EFFECT", "at": "hero.*.effects hero.*.hidden_effects", "own": True},
        "holding": {"valid": "ITEM EFFECT"},
        "counter": {"at": "hero.*.counters", "own": True},
    },
}

core = Pack(
    PackData(
        name=CORE,
        title="Every game",
        version="2",
        rules={id: RuleRow(text, "ours", switch=False) for id, text in _TEXTS.items()},
        names=_NAMES,
        options={
            "positions": Option(
                "core.positions", "engine", ("engine", "table"), between_quests=True
            ),
            "turn-order": Option("core.turn-order", "any", ("any", "book")),
        },
    ),
    dice=[D6],
)
