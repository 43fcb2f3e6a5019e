"""How entries are kept: their packed form, the log, and the game file."""
