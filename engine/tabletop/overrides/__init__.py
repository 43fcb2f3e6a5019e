"""The GM's commands that work in every game. Each takes a reason in quotes at its end."""
