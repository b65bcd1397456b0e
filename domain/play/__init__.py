"""From a command to an action, and from actions to a game."""
