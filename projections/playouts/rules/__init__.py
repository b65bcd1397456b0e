"""The rules of `domain/` once more, for speed. The tests enter what they play into `decide`."""
