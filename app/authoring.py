"""The names that a rule pack of your own is written with."""

from questlog.engine.commands.params import ENEMY, FIGURE, PLACE, one_of, whole_number
from questlog.engine.commands.reading import Attempt
from questlog.engine.content.components import Box
from questlog.engine.content.traits import Change
from questlog.engine.dice import D6, Die
from questlog.engine.notation import Command
from questlog.engine.pack import Pack
from questlog.engine.phases import STAY, Machine
from questlog.engine.rulebook.chapter import PackData
from questlog.engine.rulebook.hooks import Moment, moment
from questlog.engine.rulebook.verbs import TABLE
from questlog.engine.table import Table
from questlog.engine.table.effects import Gained, Lost
from questlog.engine.table.modifiers import Query
from questlog.engine.table.space import BESIDE, ROOM, SIGHT, TOUCHING, within
from questlog.events.errors import Refused
from questlog.events.parts import GM, Figure, Name
from questlog.rules import read_data, samples, source
from questlog.scene import Scene

__all__ = [
    "BESIDE",
    "D6",
    "ENEMY",
    "FIGURE",
    "GM",
    "PLACE",
    "ROOM",
    "SIGHT",
    "STAY",
    "TABLE",
    "TOUCHING",
    "Attempt",
    "Box",
    "Change",
    "Command",
    "Die",
    "Figure",
    "Gained",
    "Lost",
    "Machine",
    "Moment",
    "Name",
    "Pack",
    "PackData",
    "Query",
    "Refused",
    "Scene",
    "Table",
    "moment",
    "one_of",
    "read_data",
    "samples",
    "source",
    "whole_number",
    "within",
]
