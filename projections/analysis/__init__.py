"""Chances of winning, and what changed them, if everybody played on like the bots.

`answers.py` and `positions.py` are light enough for the server. The rest needs the play-outs.
"""
