"""Folds over a game's events, and the analysis that is made from them. See `projection`."""
