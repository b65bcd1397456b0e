"""Running a server: its settings, addresses, limits and metrics, and what its host may do."""
