"""A board from a spreadsheet, in whatever shape somebody gave it."""
