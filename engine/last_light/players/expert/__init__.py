"""The expert is our own opponent. It plays the card that is worth most, and carries it out by the automa's rules,
tuned.
"""
