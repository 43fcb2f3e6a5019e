"""A game in other forms: copies to import, and reports to read."""
