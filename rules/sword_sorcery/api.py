"""What house rules for Sword & Sorcery are written with, besides `questlog.authoring`.

Order of play: `ROUND` and `TURN`. A verb's `step` says what it costs: "move", "fight", "act" or
"free". With "use", or with "handle" (which a Journey allows too), the verb calls `perform` to say
so. "trade" is business on a Journey.

Cards and enemies: a box that derives from `Expansion` joins the `stock`. `card_named` reads a
card, even one that is known by name alone.

Dice: `roll_symbols` rolls a `handful` of `RED` or `BLUE` dice, and counts the symbols.

Conditions: `inflict` and `cure`. A trait of the kind "special" is left to `Afflicted` triggers.

Wounds, items, money and the moments that every game has are in `questlog.authoring`.
"""

# mypy: implicit-reexport

from questlog.engine.chance.symbol_dice import roll_symbols
from questlog.rules.sword_sorcery.actions import must_be_undisturbed
from questlog.rules.sword_sorcery.activities import can, perform
from questlog.rules.sword_sorcery.board import board, distances, pieces_at
from questlog.rules.sword_sorcery.cards import FACE_UP, card_named, card_texts, describe, hands
from questlog.rules.sword_sorcery.combat import CANCELLED, ENTERED, REACTION, reach
from questlog.rules.sword_sorcery.components import (
    ACTION,
    BLUE,
    BY_NAME,
    COMBAT,
    FREE,
    MOVING,
    POWER,
    RED,
    TALENT,
    TOP_RANK,
    Attack,
    Bolt,
    Card,
    Expansion,
    HeroLine,
    check_attack,
    check_cards,
    check_names,
    condition_names,
    handful,
    rule_or_own,
    stock,
)
from questlog.rules.sword_sorcery.conditions import (
    SIDES,
    body_conditions,
    cure,
    cure_one,
    inflict,
    saves,
)
from questlog.rules.sword_sorcery.gear import GROUND, parry_with, part_with
from questlog.rules.sword_sorcery.moments import (
    Afflicted,
    Aiming,
    Arming,
    Attacking,
    Cooling,
    Doing,
    Entered,
    Leaving,
    Looking,
    RankChanged,
    Receiving,
    Shuffling,
    Ticked,
    Ticking,
    TimePassed,
    Using,
)
from questlog.rules.sword_sorcery.movement import push
from questlog.rules.sword_sorcery.pack import EMPORIUM
from questlog.rules.sword_sorcery.phases import ROUND, TURN, in_battle, on_journey, used
from questlog.rules.sword_sorcery.ranks import loses_rank, must_afford_souls, pay_souls, set_rank
from questlog.rules.sword_sorcery.souls import top_rank
from questlog.rules.sword_sorcery.terms import (
    ACT,
    KO,
    NAMED,
    RANK,
    STAMINA_TARGET,
    STANDALONE,
    WOUNDS,
    Lasts,
)
