"""The expert's search.

In Python, `hunches` reads the other hands and `setting` lays out the position. Compiled, `guesses` deals the hidden
cards, and `race` plays each move out by the `habits` and counts what `prospects` makes of each ending.
"""
