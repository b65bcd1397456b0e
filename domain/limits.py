"""The limit on everything that a game can hold."""

MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_NAME = 40
MAX_NOTE = 500
MAX_SUM = 10**12
MAX_ACTIONS = 50_000
MAX_SQUARES = 80
MAX_RENT_FACTOR = 10
