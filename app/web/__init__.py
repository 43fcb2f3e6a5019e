"""The server of the table in a browser: a thin layer over `Game`."""
