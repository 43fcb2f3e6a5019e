"""The board as text and as pictures."""
