"""The pages of a tournament: for its organiser and judges, its players, and the room."""
