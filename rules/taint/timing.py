"""The order of triggers that fall together, as taint.base.timing rules it."""

RELISH_HEAL, RELISH_HARM, STEAL, CHANNEL, FORCED_MOVE = range(1, 6)  # As a turn starts.
BLOODTHIRST, RESIST_PAIN = range(1, 3)  # As it ends.
MAGGOTS, PUSTULES, WITHER = range(1, 4)  # On being wounded.
