"""What packs declare, and the packs of one game merged for look-up."""
