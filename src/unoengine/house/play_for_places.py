import attrs

from unoengine import Rule, State


@attrs.frozen
class PlayForPlaces(Rule):
    """When a player goes out, the rest play on for the places. The round is scored as of the first one out.

    `state.places` has the order, which breaks ties in `standings`. The round ends when one seat is left holding
    cards.
    """

    name = "play_for_places"
    only_verbs = ()

    def plays_on(self, state: State, seat: int) -> bool:
        return True
