"""Turning a line into entries: one action, what follows from it, and its odds."""
