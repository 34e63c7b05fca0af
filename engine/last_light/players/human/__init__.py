"""A human seat: led through its action in a practice game, asked what changed in a box game."""
