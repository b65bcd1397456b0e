"""Sensible players. They only choose: each `choose_…` writes a choice down, or answers False."""
