"""These modules load a game, run a press or an answer on it, and commit the result."""
