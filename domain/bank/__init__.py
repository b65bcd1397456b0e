"""Money, deeds, buildings, debts and trades: all that both modes share."""
