"""What a tournament is made of: its plan, its entrants, its draw, and what can be asked of it."""
