"""The names that a rule pack of your own is written with."""

from questlog.engine.chance.expressions import check_dice, d66, look_up, roll
from questlog.engine.commands.params import (
    ANY_FIGURE,
    ENEMY,
    FIGURE,
    NUMBER,
    PLACE,
    WORD,
    any_name,
    one_of,
    whole_number,
)
from questlog.engine.commands.reading import Attempt
from questlog.engine.content.components import Box
from questlog.engine.content.reader import Source
from questlog.engine.content.traits import Change, Trait, Until
from questlog.engine.dice import D6, Die
from questlog.engine.notation import Command, listed, slug
from questlog.engine.pack import Pack
from questlog.engine.phases import STAY, Auto, Machine, To
from questlog.engine.rulebook.chapter import PackData
from questlog.engine.rulebook.hooks import Moment, moment
from questlog.engine.rulebook.verbs import TABLE, Param
from questlog.engine.table import Table
from questlog.engine.table.effects import Gained, Lost
from questlog.engine.table.holdings import holdings
from questlog.engine.table.modifiers import SHEET, Query, Reckoning
from questlog.engine.table.questions import until_refused
from questlog.engine.table.space import BESIDE, CLEAR_SIGHT, ROOM, SIGHT, TOUCHING, Relation, within
from questlog.engine.tabletop import bestiary, campaign, inventory, life, shop, turns
from questlog.engine.tabletop.bestiary import Bestiary, StatLine
from questlog.engine.tabletop.campaign import Campaign
from questlog.engine.tabletop.handover import HandOver
from questlog.engine.tabletop.heroes import heroes, party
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
from questlog.engine.tabletop.roster import Enrolment, Form, Roster
from questlog.engine.tabletop.shop import Shop
from questlog.engine.tabletop.turns import Turns
from questlog.engine.tabletop.usual import UsualCrawl
from questlog.events import vocabulary as events
from questlog.events.errors import Refused
from questlog.events.parts import (
    EVERYONE,
    GM,
    GOLD,
    HERO,
    HEROES,
    MONSTERS,
    QUEST,
    READY,
    SPENT,
    STOWED,
    Feature,
    Figure,
    Name,
    Own,
)
from questlog.rules import read_data, samples, source
from questlog.scene import Scene

__all__ = [
    "ANY_FIGURE",
    "BESIDE",
    "CLEAR_SIGHT",
    "D6",
    "ENEMY",
    "EVERYONE",
    "FIGURE",
    "GM",
    "GOLD",
    "HERO",
    "HEROES",
    "MONSTERS",
    "NUMBER",
    "PLACE",
    "QUEST",
    "READY",
    "ROOM",
    "SHEET",
    "SIGHT",
    "SPENT",
    "STAY",
    "STOWED",
    "TABLE",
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
    "Joined",
    "Life",
    "Lost",
    "Machine",
    "Moment",
    "Name",
    "Overruled",
    "Own",
    "Pack",
    "PackData",
    "Param",
    "Query",
    "QuestBegun",
    "QuestEnding",
    "QuestOver",
    "Received",
    "Reckoning",
    "Recovering",
    "Refused",
    "Relation",
    "Roster",
    "RoundEnded",
    "Scene",
    "Shop",
    "Source",
    "Spawned",
    "StatLine",
    "Table",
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
    "bestiary",
    "campaign",
    "check_dice",
    "d66",
    "events",
    "heroes",
    "holdings",
    "inventory",
    "life",
    "listed",
    "look_up",
    "moment",
    "one_of",
    "party",
    "read_data",
    "roll",
    "samples",
    "shop",
    "slug",
    "source",
    "turns",
    "until_refused",
    "whole_number",
    "within",
]
