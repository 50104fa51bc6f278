"""The expert's search.

In Python, `likely_hands` reads the other hands from the play, and `decide` lays out the position. Compiled, `race`
plays each move out by the `habits` on guessed deals, and adds up what each ending is worth.
"""
