"""The routes that lead to a game, and those of editions, groups and the host."""
