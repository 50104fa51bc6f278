"""Rule sheets and the differences between rulesets, both worded from the `Contents` of a deck."""
