"""Moving cards: the piles, the hands and the shuffle."""
