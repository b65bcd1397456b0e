"""The geometry and the colours of the board, the deeds and the charts."""
