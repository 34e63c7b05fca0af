"""These commands start a game and seat its players."""
