"""The two-faced deck of UNO Flip, as data."""

from unoengine.model.cards import COLOR_BY_LETTER, REVERSE, SKIP, WILD, CardKind, Color, Side

KINDS = (
    CardKind("draw_one", symbol="+1", points=10, draws=1),
    CardKind("draw_five", symbol="+5", points=20, draws=5),
    CardKind("skip_everyone", symbol="SE", points=30, again=True),
    CardKind("flip", symbol="F", points=20, flips=True),
    CardKind("wild_draw_two", symbol="+2", points=50, wild=True, draws=2, challengeable=True),
    CardKind("wild_draw_color", symbol="COLOR", points=60, wild=True, draws=1, challengeable=True, until_color=True),
    SKIP,
    REVERSE,
    WILD,
)

POINTS = {"wild": 40}

# Each card's light and dark face, in the deck's order. Mattel doesn't publish the pairing: this is one owner's
# record, from BoardGameGeek thread 2731732 by way of the design notes of letsuno/uno-online.
_PAIRS = """
R1/P3 R1/V2 R2/OR R2/V+5 R3/WCOLOR R3/P7 R4/OF R4/V+5 R5/P2 R5/T5 R6/O9 R6/PSE R7/O1
R7/V5 R8/VR R8/T7 R9/V5 R9/TR R+1/P3 R+1/P4 RS/W RS/O+5 RR/V3 RR/T7 RF/P8 RF/V3
Y1/W Y1/PSE Y2/T1 Y2/T8 Y3/P+5 Y3/V1 Y4/P+5 Y4/VF Y5/V9 Y5/T8 Y6/WCOLOR Y6/OSE Y7/O2
Y7/V6 Y8/O2 Y8/P1 Y9/V4 Y9/T5 Y+1/P1 Y+1/V8 YS/O3 YS/TF YR/W YR/TF YF/O8 YF/P4
G1/O5 G1/OF G2/T+5 G2/TSE G3/PF G3/V2 G4/P8 G4/T9 G5/O7 G5/T4 G6/WCOLOR G6/P5 G7/O6
G7/T2 G8/PR G8/T9 G9/O+5 G9/PR G+1/O6 G+1/T6 GS/O9 GS/V4 GR/O1 GR/P7 GF/WCOLOR GF/T3
B1/VSE B1/VSE B2/O8 B2/P6 B3/V8 B3/T2 B4/V1 B4/T+5 B5/OR B5/P9 B6/VR B6/TSE B7/O3
B7/OSE B8/T4 B8/TR B9/O5 B9/VF B+1/P6 B+1/T6 BS/P9 BS/T1 BR/W BR/O4 BF/V6 BF/V7
W/P5 W/PF W/V7 W/T3 W+2/O4 W+2/O7 W+2/P2 W+2/V9
"""


def faces(side: Side) -> list[tuple[str, Color | None]]:
    """One side of each card: its number or its kind's name, and its color."""
    names = {kind.symbol: kind.name for kind in KINDS}
    texts = [pair.split("/")[0 if side == "light" else 1] for pair in _PAIRS.split()]
    return [(names.get(text[1:], text[1:]), COLOR_BY_LETTER.get(text[0])) for text in texts]
