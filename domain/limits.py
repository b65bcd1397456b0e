"""The limit on everything that a game can hold."""

MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_NAME = 40
MAX_NOTE = 500
MAX_SUM = 10**12
# A rent or a repair bill is a multiple of a sum, so a debt can pass the limit on those.
MAX_DEBT = 10**18
# Far above what the limits allow, and within what a float or a spreadsheet can hold.
MAX_RECKONED = 10**20 - 1
MAX_ACTIONS = 50_000
MAX_SQUARES = 80
MAX_RENT_FACTOR = 10
MIN_SQUARES = 12
MAX_CARDS = 100
MAX_DISPUTES = 20
MAX_DEBTS = 100
MAX_REWINDS = 10
MAX_STOPS = 40
MAX_TERMS = 12
MAX_DEALS = 50
# Of a loan's laps, and of an immunity's landings.
MAX_TIMES = 100
# A street's buildings are counted up to its hotel.
HOTEL = 5
JAIL_THROWS = 3
MAX_MINUTES = 7 * 24 * 60
MAX_ENTRANTS = 512
MAX_ROUNDS = 20
MAX_TOURNAMENT_ACTIONS = 10_000
MAX_POINTS = 10_000
MAX_SEASONS = 100
# How many of a tournament's places can earn points in a season.
MAX_SCORING_RANKS = 64
# Beyond this, JavaScript would read another number.
MAX_SEED = 2**53 - 1
