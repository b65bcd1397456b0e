"""Bringing the ledger back into line with the table."""
