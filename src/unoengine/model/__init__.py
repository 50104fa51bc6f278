"""Values only: cards, decks, actions, events, rulesets, states and errors."""
