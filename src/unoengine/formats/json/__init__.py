"""States, views, rulesets, records, actions and events as JSON."""
