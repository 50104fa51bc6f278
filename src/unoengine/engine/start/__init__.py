"""The first state of a match: freshly dealt, or laid out by hand."""
