"""The names under which the game keeps its counters, markers, tags and durations."""

from enum import StrEnum

WOUNDS, RANK, CROWNS = "wounds", "soulrank", "crowns"  # Counters of a hero.
PARTY, SOULS = "party", "soul-points"  # The owner of the Soul Points, and their counter.
GHOST = "ghost"  # The status of a dead hero.
COMPANION, NAMED = "companion", "named"  # Tags. A named card or enemy is known by name alone.
DICE_STATED = "dice-stated"  # Tags a named attack whose dice the table has given.
KO = "ko"

LAST_ROUND, ACT, STAMINA_TARGET = "last-round", "act", "stamina-target"  # Counters of the quest.
STANDALONE, GOAL, SEQUEL = "_standalone", "_goal", "_next"  # Markers of the quest.
POSTED = "posted"  # The state of a hidden enemy that enters play once a way to it is open.
EVENTS, TREASURE = "event", "treasure"  # The decks.


class Lasts(StrEnum):
    """The game's own durations."""

    TIME_PHASE = "time-phase"  # Fire and Poison have done their work in the next Time Phase.
    # Coming home ends every shared duration, and an expansion carries Body Conditions on.
    TURN_TAKEN = "turn-taken"  # The holder's turn ends, in this quest or a later one.
    STANDING = "standing"
