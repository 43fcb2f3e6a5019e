"""Reading a command, and listing those that are legal."""
