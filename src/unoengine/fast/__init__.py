"""The compiled kernel: the engine's rules and bots again, for numba, giving the very same games.

Nothing imports it until it is needed, and `scope`, which says what it can play, loads without numba.
"""
