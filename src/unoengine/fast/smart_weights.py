"""The numbers that the smart and easy bots play by, both in `bots` and in the kernel.

One more card in the color that a play leaves in force is worth 1. The other weights were tuned in two-player rounds
against the random bot. This module imports nothing, so it loads without numba.
"""

# A hand this small is about to go out.
NEARLY_OUT = 2
# Chance adds up to this much to each play, so that a tie favors no color.
TIE_BREAK = 1e-3

# Any play. A color's last card is the only answer to that color, and leaves nothing to follow it with.
KEEPS_COLOR, CALLS_UNO = 5, 100
# Each of the card's points: as a rule; when behind a rival that is nearly out; when far behind one that has one card.
POINT, POINT_BEHIND, POINT_LOSING, FAR_BEHIND = 0.01, 0.1, 0.8, 2
# A rule's hints: each further card shed, and a card that can't be the last, in a hand of `EARLY_HAND` or fewer.
SHED_CARD, EARLY, EARLY_HAND = 4, 10, 3
# A number that is held in a second color too, and so is a bridge between them.
PAIRED_NUMBER = -1.5

# A wild, and one that would lose a challenge.
WILD, BLUFF = -30, -60
# Of two wilds, the one that draws may be barred later, so it goes first: the more so if the next seat is nearly out.
WILD_DRAWS, WILD_DRAWS_AT_CLOSE = 2, 6

# Against a next seat that is nearly out: a card that stops it, each card that it then draws, and a mere Reverse.
STOP_CLOSE, DRAW_CLOSE, REVERSE_CLOSE = 9, 2, 4
# Such a card at any other time, unless it gives a free move.
STOP_WASTED = -4
# With two players: a free move, one with the hand's last such card, and one with a card that is held in two colors.
FREE_MOVE, LAST_STOP, PAIRED_STOP = 3, -5, -10

# How often an opponent who could bluff a Wild Draw Four is taken to do so.
BLUFF_RATE = 0.2

# With the piles all but spent, a few cards can go round for ever. A view can't show that they do, so it is taken to
# be so only after more turns than a round lasts otherwise. The bot then holds back this share of its plays.
ENDLESS_TURNS, SPENT_PILES, HOLD_BACK = 1_800, 12, 0.2

# How often the easy bot leaves out its call, and how often it notices a chance to call late, catch or cut in.
EASY_FORGETS, EASY_NOTICES = 0.4, 0.25
