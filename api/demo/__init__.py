"""The games that the play-outs' bots play for the demo."""
