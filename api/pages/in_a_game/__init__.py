"""The routes of one game's screens."""
