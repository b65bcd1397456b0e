"""The shapes of requests."""
