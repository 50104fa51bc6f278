"""Text, pictures and rule sheets."""
