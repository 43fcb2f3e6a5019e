"""The history of a game: its timeline, and undoing, checking, explaining and correcting it."""
