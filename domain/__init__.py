"""The rules of the game: pure functions from a state and a command to events."""
