"""Squares, shapes and terrain as plain values."""
