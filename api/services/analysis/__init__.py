"""Asking for chances and analyses, which a helper process works out."""
