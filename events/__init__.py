"""The event vocabulary, its codec and the append-only log."""
