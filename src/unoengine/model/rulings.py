"""The newest saved format, and the rulings that have been corrected since the first."""

FORMAT = 3
