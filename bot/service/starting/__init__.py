"""These modules start a game and seat its players."""
