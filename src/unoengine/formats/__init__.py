"""Text notation, JSON, rule files and records."""
