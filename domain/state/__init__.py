"""A game at one moment, and how events change it."""
