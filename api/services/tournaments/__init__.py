"""Opening a tournament, running its day, and who may do what at it."""
