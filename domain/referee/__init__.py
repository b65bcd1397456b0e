"""Turns, throws and the tokens' moves: what `full` mode adds to the bank."""
