"""What a house rule may use of HeroQuest, beside `questlog.authoring`.

Moments: those of attacks, moves, searches and spells. The ones that every game has, such as
    `Wounded` and `TurnStarted`, are in `questlog.authoring`, and so are `life.wound` and
    `life.heal`.
Turns: the machines `ROUND` and `TURN`. A verb's `step` is "act", "attack" or "move" if it uses
    that up, and "free" or "shop" if it costs nothing. `turns.cut_short` ends it early.
    A figure with the effect `FOLLOWS` plays straight after its `leader`.
Fighting: `attack_by_rule` is a figure's action, `strike` one more attack, and `defend` a defence
    alone. `skulls` rolls the `combat_die`. An attack that was given as its result is `ENTERED`.
Moving: `compel` forces a move and `leap` replaces the roll. `rolled` tells what the roll gave.
    On a map, `board` and `Wayfinder` know the squares.
Spells and searches: `take_effect` is a spell without its card, and `search` a search.
Hidden things: `appear` sets out a hidden monster. While `book_in_use`, only the GM knows them.
Cards: `number` reads one as the edition in play has it.
"""

# mypy: implicit-reexport

from questlog.rules.heroquest.book import in_use as book_in_use
from questlog.rules.heroquest.combat import attack_by_rule, combat_die, defend, strike, wielding
from questlog.rules.heroquest.components import BLACK
from questlog.rules.heroquest.edition import number
from questlog.rules.heroquest.geometry import board
from questlog.rules.heroquest.moments import (
    ENTERED,
    MAIN,
    MELEE,
    MISSILE,
    SPELL,
    Aiming,
    Attacking,
    AttackMade,
    Barrier,
    Cast,
    Declaring,
    Discovering,
    Finding,
    Missed,
    MonstersComing,
    MoveEnded,
    Noticing,
    Planning,
    Preparing,
    Stepped,
    WasAttacked,
)
from questlog.rules.heroquest.movement import (
    compel,
    doors_at_hand,
    is_moving,
    leap,
    roll_movement,
    rolled,
)
from questlog.rules.heroquest.phases import FOLLOWS, ROUND, TURN, Round, Turn, leader
from questlog.rules.heroquest.routes import Wayfinder
from questlog.rules.heroquest.search import may_search, search, searches
from questlog.rules.heroquest.sight import appear, nearest_free
from questlog.rules.heroquest.spells import (
    all_spells,
    check_spell_target,
    may_cast,
    spell_names,
    spell_targets,
    take_effect,
)
from questlog.rules.heroquest.traps import skulls
