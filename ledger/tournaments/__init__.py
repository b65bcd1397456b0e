"""Tournaments: an ordinary eventsourcing application, with the passes that open them."""
