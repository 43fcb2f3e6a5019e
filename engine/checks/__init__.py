"""Checking a file's names against those that rules read."""
