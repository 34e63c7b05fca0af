"""This package handles attacks: who fires, the dice, and where the hits go."""
