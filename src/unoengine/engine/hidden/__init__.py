"""Hidden cards: the view that leaves them out, and dealing them again to fit one."""
