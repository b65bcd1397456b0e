"""How many play-outs an answer takes, and how long one may be."""

PLAY_OUTS = 2000
# Plain Python is about two hundred times slower.
PLAY_OUTS_UNCOMPILED = 40
FEWEST_PLAY_OUTS, MOST_PLAY_OUTS = 20, 20_000

# A game that nobody has won by then goes to the highest net worth. The limit on actions is for
# boards whose cards lead to each other for ever.
MOST_ROUNDS = 150
MOST_ACTIONS = 10_000
