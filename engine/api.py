"""Everything that rules are written with, under one name.

A module of rules imports the names that it uses most, and reaches the rest through the module:

    from questlog.engine import api as ql
    from questlog.engine.api import Figure, Table

Packs outside Questlog have the same names in `questlog.authoring`. The geometry of inches is in
`geometry.api`, since most games would load it for nothing.
"""

# mypy: implicit-reexport

from questlog.engine import matching
from questlog.engine.chance.expressions import (
    D66,
    check_dice,
    check_table,
    d66,
    faces,
    look_up,
    roll,
)
from questlog.engine.commands.naming import figure_at
from questlog.engine.commands.params import (
    ANY_FIGURE,
    ENEMY,
    FIGURE,
    NUMBER,
    PLACE,
    TEXT,
    WORD,
    any_name,
    anywhere,
    find_figure,
    flag,
    must_be_in_play,
    one_of,
    whole_number,
)
from questlog.engine.commands.reading import Attempt
from questlog.engine.content.components import OWN_RULE, Box
from questlog.engine.content.reader import Source
from questlog.engine.content.traits import Change, Trait, Until
from questlog.engine.dice import D6, MOST_DICE, Die
from questlog.engine.geometry import shoving
from questlog.engine.geometry.areas import SAME_AREA, Areas, beyond
from questlog.engine.geometry.layout import (
    CORRIDOR,
    DIAGONALS,
    DIRECTIONS,
    Grid,
    Layout,
    Routes,
    distance,
    grid,
    layout_of,
    steps_from,
)
from questlog.engine.geometry.squares import FACING, FAR, Squares
from questlog.engine.matching import Match
from questlog.engine.notation import Command, Text, listed, slug
from questlog.engine.pack import Idea, Pack
from questlog.engine.phases import STAY, Auto, Machine, To
from questlog.engine.rulebook.chapter import PackData, RuleRow
from questlog.engine.rulebook.hooks import Moment, moment
from questlog.engine.rulebook.verbs import BY_FIGURE, TABLE, Param
from questlog.engine.sorts import (
    Circumstance,
    CounterName,
    Duration,
    OptionName,
    PhaseName,
    RuleId,
    StatName,
    Symbol,
    Tag,
    TraitName,
    Trigger,
)
from questlog.engine.table import Table
from questlog.engine.table.chance import changed_pool, each_target, last_roll
from questlog.engine.table.effects import Gained, Lost
from questlog.engine.table.figures import next_id
from questlog.engine.table.holdings import ban_on, holdings, must_not_be_banned
from questlog.engine.table.machines import settle
from questlog.engine.table.memo import memoised
from questlog.engine.table.modifiers import SHEET, Query, Reckoning
from questlog.engine.table.modifiers import apply as apply_modifiers
from questlog.engine.table.oracle import merging, searching
from questlog.engine.table.questions import until_refused
from questlog.engine.table.space import (
    BESIDE,
    CLEAR_SIGHT,
    DOORWAY,
    FRONT,
    ROOM,
    SIGHT,
    TOUCHING,
    Relation,
    Space,
    within,
)
from questlog.engine.table.triggers import Objection
from questlog.engine.tabletop import (
    bestiary,
    campaign,
    inventory,
    life,
    placing,
    shop,
    stating,
    turns,
)
from questlog.engine.tabletop.bestiary import Bestiary, StatLine
from questlog.engine.tabletop.campaign import Campaign
from questlog.engine.tabletop.handover import HandOver, in_any_order
from questlog.engine.tabletop.heroes import heroes, must_have_a_party, party
from questlog.engine.tabletop.inventory import Inventory
from questlog.engine.tabletop.life import Life
from questlog.engine.tabletop.markers import Marker
from questlog.engine.tabletop.moments import (
    Departing,
    Died,
    Dying,
    Felled,
    Handling,
    Healed,
    Healing,
    Joined,
    Overruled,
    QuestBegun,
    QuestEnding,
    QuestOver,
    Received,
    Recovering,
    RoundEnded,
    Spawned,
    Trading,
    TurnDue,
    TurnEnded,
    TurnStarted,
    Unequipped,
    Used,
    Wounded,
)
from questlog.engine.tabletop.placing import Placing
from questlog.engine.tabletop.results import Results
from questlog.engine.tabletop.roster import Enrolment, Form, Roster
from questlog.engine.tabletop.shop import Shop
from questlog.engine.tabletop.stating import OwnCards, StatChange, Stats
from questlog.engine.tabletop.turns import Turns
from questlog.events import vocabulary as events
from questlog.events.classes import frozen
from questlog.events.errors import Refused, unknown
from questlog.events.parts import (
    AWAY,
    DEAD,
    DISTANCE,
    EVERYONE,
    GM,
    GOLD,
    GONE,
    HERO,
    HEROES,
    IN_PLAY,
    INCHES,
    MISSED,
    MONSTERS,
    MOVEMENT,
    OVERRIDE,
    QUEST,
    READY,
    ROUND_NUMBER,
    SPENT,
    STOWED,
    Feature,
    Figure,
    ItemState,
    Modifier,
    Name,
    Own,
    Side,
    Statement,
    other_side,
)
from questlog.projections.derived import derived
from questlog.projections.geometry.grid import is_square, square, xy
from questlog.projections.narration import counted, words
from questlog.projections.state import Document, Effect, Item
