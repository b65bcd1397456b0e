"""Challenges, and what the banker can do about them."""
