"""What is in the box, and the switches that it is played under."""
