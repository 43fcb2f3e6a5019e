"""The names that a rule pack of your own is written with."""

from questlog.engine.chance.expressions import check_dice, d66, faces, look_up, roll
from questlog.engine.commands.params import (
    ANY_FIGURE,
    ENEMY,
    FIGURE,
    NUMBER,
    PLACE,
    TEXT,
    WORD,
    any_name,
    one_of,
    whole_number,
)
from questlog.engine.commands.reading import Attempt
from questlog.engine.content.components import OWN_RULE, Box
from questlog.engine.content.reader import Source
from questlog.engine.content.traits import Change, Trait, Until
from questlog.engine.dice import D6, MOST_DICE, Die
from questlog.engine.geometry.areas import COMPASS, SAME_AREA, beyond
from questlog.engine.geometry.layout import DIRECTIONS, Routes, distance
from questlog.engine.geometry.squares import FACING, FAR
from questlog.engine.notation import Command, Text, listed, slug
from questlog.engine.pack import Pack
from questlog.engine.phases import STAY, Auto, Machine, To
from questlog.engine.rulebook.chapter import PackData, RuleRow
from questlog.engine.rulebook.hooks import Moment, moment
from questlog.engine.rulebook.verbs import TABLE, Param
from questlog.engine.table import Table
from questlog.engine.table.effects import Gained, Lost
from questlog.engine.table.figures import next_id
from questlog.engine.table.holdings import holdings
from questlog.engine.table.modifiers import SHEET, Query, Reckoning
from questlog.engine.table.modifiers import apply as apply_modifiers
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
from questlog.engine.tabletop import bestiary, campaign, inventory, life, shop, turns
from questlog.engine.tabletop.bestiary import Bestiary, StatLine
from questlog.engine.tabletop.campaign import Campaign
from questlog.engine.tabletop.handover import HandOver
from questlog.engine.tabletop.heroes import heroes, must_have_a_party, party
from questlog.engine.tabletop.inventory import Inventory
from questlog.engine.tabletop.life import Life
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
    Wounded,
)
from questlog.engine.tabletop.placing import Placing
from questlog.engine.tabletop.results import Results
from questlog.engine.tabletop.roster import Enrolment, Form, Roster
from questlog.engine.tabletop.shop import Shop
from questlog.engine.tabletop.stating import OwnCards
from questlog.engine.tabletop.turns import Turns
from questlog.engine.tabletop.usual import UsualCrawl
from questlog.events import vocabulary as events
from questlog.events.errors import Refused
from questlog.events.parts import (
    AWAY,
    DEAD,
    EVERYONE,
    GM,
    GOLD,
    GONE,
    HERO,
    HEROES,
    MONSTERS,
    QUEST,
    READY,
    SPENT,
    STOWED,
    Feature,
    Figure,
    ItemState,
    Name,
    Own,
)
from questlog.projections.geometry.grid import square, xy
from questlog.projections.narration import words
from questlog.rules import read_data, samples, source
from questlog.scene import Scene

__all__ = [
    "ANY_FIGURE",
    "AWAY",
    "BESIDE",
    "CLEAR_SIGHT",
    "COMPASS",
    "D6",
    "DEAD",
    "DIRECTIONS",
    "DOORWAY",
    "ENEMY",
    "EVERYONE",
    "FACING",
    "FAR",
    "FIGURE",
    "FRONT",
    "GM",
    "GOLD",
    "GONE",
    "HERO",
    "HEROES",
    "MONSTERS",
    "MOST_DICE",
    "NUMBER",
    "OWN_RULE",
    "PLACE",
    "QUEST",
    "READY",
    "ROOM",
    "SAME_AREA",
    "SHEET",
    "SIGHT",
    "SPENT",
    "STAY",
    "STOWED",
    "TABLE",
    "TEXT",
    "TOUCHING",
    "WORD",
    "Attempt",
    "Auto",
    "Bestiary",
    "Box",
    "Campaign",
    "Change",
    "Command",
    "Departing",
    "Die",
    "Died",
    "Dying",
    "Enrolment",
    "Feature",
    "Felled",
    "Figure",
    "Form",
    "Gained",
    "HandOver",
    "Handling",
    "Healed",
    "Healing",
    "Inventory",
    "ItemState",
    "Joined",
    "Life",
    "Lost",
    "Machine",
    "Moment",
    "Name",
    "Overruled",
    "Own",
    "OwnCards",
    "Pack",
    "PackData",
    "Param",
    "Placing",
    "Query",
    "QuestBegun",
    "QuestEnding",
    "QuestOver",
    "Received",
    "Reckoning",
    "Recovering",
    "Refused",
    "Relation",
    "Results",
    "Roster",
    "RoundEnded",
    "Routes",
    "RuleRow",
    "Scene",
    "Shop",
    "Source",
    "Space",
    "Spawned",
    "StatLine",
    "Table",
    "Text",
    "To",
    "Trading",
    "Trait",
    "TurnDue",
    "TurnEnded",
    "TurnStarted",
    "Turns",
    "Unequipped",
    "Until",
    "UsualCrawl",
    "Wounded",
    "any_name",
    "apply_modifiers",
    "bestiary",
    "beyond",
    "campaign",
    "check_dice",
    "d66",
    "distance",
    "events",
    "faces",
    "heroes",
    "holdings",
    "inventory",
    "life",
    "listed",
    "look_up",
    "moment",
    "must_have_a_party",
    "next_id",
    "one_of",
    "party",
    "read_data",
    "roll",
    "samples",
    "shop",
    "slug",
    "source",
    "square",
    "turns",
    "until_refused",
    "whole_number",
    "within",
    "words",
    "xy",
]
