"""Tournaments and seasons, worked out from the results of their games."""
