"""Bots, and the games that they play for the demo."""
