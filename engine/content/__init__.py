"""Reading TOML: a pack's components and traits, and a table's own."""
