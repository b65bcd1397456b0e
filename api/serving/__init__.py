"""The process that serves: its guards, its long jobs and its live streams."""
