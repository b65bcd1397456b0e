"""Everything before the first throw."""
