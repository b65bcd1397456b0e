"""Who may see a game or a group, and act in it. None of this is in the hash chain."""
