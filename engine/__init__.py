"""Pure deciding: a command and a state go in, events come out. Knows no game and does no I/O."""
