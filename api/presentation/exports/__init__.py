"""A game's payments in other programs' formats. Names and notes stay text in all of them."""
