"""What the catalogue had in format 1. Anything that isn't here is newer, and is saved only where it is used."""

FORMAT_1: dict[str, dict[str, tuple[str, ...] | None]] = {
    "deflect": {},
    "draw_to_play": {"limit": None},
    "elimination": {},
    "false_catch": {},
    "hand_limit": {"limit": None},
    "jump_in": {"cancels": None},
    "multi_play": {},
    "must_play": {},
    "no_finish_on": {"cards": ("wild", "action")},
    "partners": {},
    "play_drawn": {},
    "play_for_places": {},
    "seven_zero": {},
    "shuffle_hands": {},
    "stacking": {"mixed": ("never", "upward", "any")},
    "swap_hands": {},
}
"""Each rule's options, with their choices where they have a list of them."""
