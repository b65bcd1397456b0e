"""A second opinion on a game."""
