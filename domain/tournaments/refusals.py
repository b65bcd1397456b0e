"""What a tournament or a season refuses."""

from domain.refusals import RefusalKind


class Unfit(RefusalKind):
    """It could not be right at any moment."""

    TOO_FEW_ENTRANTS = "A tournament needs at least {limit} players."
    TOO_MANY_ENTRANTS = "A tournament has at most {limit} players."
    BAD_LINE = "Line {number}: {cause}"
    REPEATED_LINE = "Line {number}: {name} is already on line {other}. Tell the two apart."
    UNKNOWN_ENTRANT = "Nobody in this tournament is called {name}."
    UNKNOWN_JUDGE = "No judge of this tournament is called {name}."
    UNKNOWN_ROUND = "This tournament has no round {number}."
    UNKNOWN_TABLE = "That round has no table {number}."
    POINTS_NEEDED = "List the points for each place, such as 10, 6, 3, 1."
    POINTS_UNUSED = "A list of points counts only when the scoring is by a list of your own."
    POINTS_RISE = "A place cannot earn more points than the one before it."
    POINTS_ALL_NIL = "The first place must earn some points."
    TOO_MANY_POINTS = (
        "List points for at most {limit} places. Larger tables are worked out from those."
    )
    FINAL_OF_ONE = "A final needs at least two players. Choose 0 for no final."
    REPEATED_TIE_BREAK = "Each tie-break can be used once."
    INCOMPLETE_RESULT = "A result names each player of the table once: {names}."
    WON_ON_CASH = "These rules are won on cash, so give the places."
    PLACES_NEEDED = "Several players have nothing left. Give the places: the first out comes last."
    PLACE_DOES_NOT_FIT = "By these figures {name} has place {number}. Check the sums and places."
    NOBODY_WORTH_ANYTHING = "Enter the net worth of each player. They cannot all be 0."
    SEASON_ENDS_FIRST = "A season cannot end before it starts."


class NotNow(RefusalKind):
    ENTRANT_EXISTS = "{name} is already in this tournament."
    ALREADY_DROPPED = "{name} has already dropped out."
    NAME_ON_RECORD = "{name} has already sat at a table, whose record keeps that name."
    ENTRIES_CLOSED = "The last round has begun, so nobody can be added."
    ROUND_NOT_BEGUN = "That round has not begun."
    ROUND_BEGUN = "That round has already begun."
    ROUND_NOT_NEXT = "The round before it has not begun."
    ROUND_IS_DRAWN = "That round is drawn in advance, and not seated by the standings."
    ROUND_IS_OVER = "A later round has begun. Open the table itself."
    ROUND_HAS_PLAY = "Table {number} has begun to play, so the round cannot be called off."
    RESULTS_MISSING = "These tables of round {number} have no result yet: {tables}."
    TABLE_HAS_NO_GAME = "That table's game has been deleted. Type its result in."
    RESULT_CAME_MEANWHILE = "Another result was typed in meanwhile. Reload this page to see it."
    NO_TYPED_RESULT = "No result was typed in for that table."
    CLOCK_NOT_SET = "This tournament has no time limit."
    PLAN_IS_PLAYED = "That would change a round that has already begun."
    SAME_PLAN = "That changes nothing."
    NO_REMATCH = "A tournament's table has no rematch."
    NO_TABLE_NOW = "You have no table just now."
    TOURNAMENT_BEGUN = "A tournament that has begun can be deleted only by the host."
    TOURNAMENT_FULL = "This tournament has reached its limit of {limit} actions."
    TOO_MANY_SEASONS = "A group has at most {limit} seasons."
