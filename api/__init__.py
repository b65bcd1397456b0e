"""The API, the pages and the command line: the one place that wires everything together."""
