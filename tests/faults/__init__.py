"""`make faults`: games go on through three servers while everything around them is broken."""
