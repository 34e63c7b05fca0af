"""The rules run a round: its actions, movement, combat and the powers of cards."""
