"""A game at one moment."""
