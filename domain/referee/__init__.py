"""Turns, dice, movement and auctions: what `full` mode adds to the bank."""
