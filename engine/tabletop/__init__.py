"""What every dungeon crawl has. A base game fills in what differs."""
