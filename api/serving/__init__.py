"""The process that serves: its settings, its guards and its live streams."""
