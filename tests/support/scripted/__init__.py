"""A table that owns the practice game as if it were a box, and answers a box game's questions about it."""
