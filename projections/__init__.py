"""Pure folds of the log: the table's state, one seat's view of it, and its story in words."""
