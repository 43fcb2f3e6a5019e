"""The table in a browser, and the replay that can be shared: thin layers over `Game`."""
