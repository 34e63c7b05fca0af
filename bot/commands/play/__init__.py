"""These commands and presses play a game that is under way."""
