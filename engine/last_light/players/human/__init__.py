"""A human is led through their action in a practice game, and asked what they did in a box game.

However it was entered, it becomes one of the typed actions in `actions`, which alone check it and change the game.
"""
