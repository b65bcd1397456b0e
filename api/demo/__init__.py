"""Bots, and the games that they play for the demo, the tests and the benchmarks."""
