"""Side deals: what a trade can promise, and how the bank keeps each promise."""
