"""Editions from files and forms, and back again."""
