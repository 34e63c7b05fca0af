"""Attacks: who fires, the dice, and where the hits go."""
