"""A record as text that people can read and write."""
