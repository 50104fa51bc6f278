"""What `simulate`, `compare` and `sweep` return, and its measures, notes, rows and figures."""
