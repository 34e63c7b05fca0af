"""Moves by eye: the bot keeps the books and the priorities, and the table judges the distances."""
