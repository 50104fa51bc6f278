"""Checks the frames that a browser got against the stored record, without going through `view`."""

import json
import re
from collections import Counter

import unoengine as uno

from examples.online.menu import guide


def _mentions(value, deck):
    """The cards that are named anywhere in a JSON value, by face or in words."""
    names = {name: card for card in deck for name in (card.face, card.label)}
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    text = re.sub(r'"symbol": "[^"]*"', "", json.dumps(value))  # A wild's "R+4" isn't the red card of that name.
    return {names[name] for name in re.findall(rf"(?<![\w+])(?:{pattern})(?![\w+])", text)}


def _cards_in_events(states, seat):
    seen = set()
    for event in (event for state in states for event in state.events):
        match event:
            case uno.Played(card=card) | uno.Flipped(card=card):
                seen.add(card)
            case uno.Discarded() | uno.Drew(face_up=True):
                seen.update(event.cards)
            case uno.Dealt() | uno.Drew() | uno.HandReplaced() if event.seat == seat:
                seen.update(event.cards)
            case uno.HandShown() if seat in (event.seat, event.to):
                seen.update(event.cards)
    return seen


def check_frames(frames, record, seats):
    """Assert that each frame names only cards that its seat, one of `seats`, may see. Returns the tables checked."""
    states, deck = list(record.states()), set(record.start.deck)
    rules = json.loads(json.dumps(guide(record.start.rules)))
    last_step, checked = -1, 0
    for frame in map(dict, frames):
        for part, text in rules.items():
            assert frame.pop(part, text) == text
        frame.pop("room", None)  # Random letters can spell a card.
        assert len(str(record.start.seed)) < 10 or str(record.start.seed) not in json.dumps(frame)
        if frame["type"] == "table":
            seat, state = frame["seat"], states[frame["step"]]
            assert seat in seats
            hand = () if seat is None else state.hands[seat]
            assert Counter(card["face"] for card in frame["hand"]) == Counter(card.face for card in hand)
            missed = states[0 if frame["afresh"] else last_step + 1 : state.step + 1]
            assert _mentions(frame.pop("log"), deck) <= _cards_in_events(missed, seat), frame
            if state.phase in ("round_over", "match_over"):
                del frame["shown_hands"]
            assert _mentions(frame, deck) <= {*hand, state.top}, frame
            last_step, checked = state.step, checked + 1
        elif frame["type"] == "accepted":
            assert frame["action"] == str(record.actions[frame["step"] - 1])
        elif frame["type"] == "error":
            known = {
                card
                for state in states[: last_step + 1]
                for seat in seats
                if seat is not None
                for card in state.hands[seat]
            }
            assert _mentions(frame, deck) <= known | {state.top for state in states[: last_step + 2]}, frame
        else:
            assert not _mentions({**frame, "token": ""}, deck), frame
    return checked
