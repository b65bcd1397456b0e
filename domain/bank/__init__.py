"""Money, deeds, buildings, debts, trades, cards and jail: all that needs no token on a square."""
