"""The story of a game in figures. Only the actions that stand count."""
