from unoengine import Ruleset


def for_deck(text: str, rules: Ruleset) -> str:
    """A rule's description, with suits for colors where the deck has them."""
    return text.replace("colored", "suited").replace("color", "suit") if rules.deck.has_suits else text
