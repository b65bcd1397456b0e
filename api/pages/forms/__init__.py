"""Reading what a form sent, and giving it back with its errors."""
