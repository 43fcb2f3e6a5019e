"""What a browser shows, whether live or from an exported file. It knows nothing of `Game`."""
