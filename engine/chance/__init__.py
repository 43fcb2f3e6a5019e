"""Rolls that are more than a handful of like dice."""
