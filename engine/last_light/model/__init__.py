"""The model holds the state of a game, its pieces, its printed values and its settings."""
