import tomllib
from pathlib import Path

import pytest

import unoengine as uno

from helpers.moves import all_cards, faces

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted(Path(__file__).with_name("scenarios").rglob("*.toml"))
    for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
]


def plain(value):
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if value is None:
        return "none"
    return value if isinstance(value, int) else str(value)


def check(state, key, expected):
    if key == "hands":
        for seat, hand in expected.items():
            assert faces(state.hands[int(seat)]) == sorted(hand.split())
    elif key == "legal":
        for seat, moves in expected.items():
            assert faces(uno.legal_actions(state, int(seat))) == sorted(f"{seat} {move}" for move in moves)
    else:
        counts = {
            "sizes": [len(hand) for hand in state.hands],
            "draw_size": len(state.draw_pile),
            "discard_size": len(state.discard_pile),
        }
        assert (key, counts[key] if key in counts else plain(getattr(state, key))) == (key, expected)


@pytest.mark.parametrize("case", CASES)
def test_scenario(case):
    rules = uno.Ruleset.from_dict(case.get("rules", {}))
    if "position" in case:
        state = uno.position(rules, **case["position"])
    else:
        state = uno.new_game(rules=rules, **{"seed": 0, **case["deal"]})
    for step in case["steps"]:
        if "do" in step:
            action = uno.parse_action(state, step["do"])
            if "refused" in step:
                with pytest.raises(uno.IllegalAction) as refused:
                    uno.apply(state, action)
                assert refused.value.code == step["refused"]
                assert uno.why_not(state, action) == refused.value.refusal
            else:
                state = uno.apply(state, action)
        for key in step.keys() - {"do", "refused"}:
            check(state, key, step[key])
        assert faces(all_cards(state)) == faces(state.deck)
