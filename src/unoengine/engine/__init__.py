"""The base game: dealing, legality, the turn, scoring, the shuffle and views. It names no house rule."""
