"""The numbers in the designer's rules for movement. Those of crowding are beside `Crowd`, which applies them."""

AGGRESSIVE_FLEET = 3
"""DECK-3: the ships that an automa needs to be aggressive."""
ENOUGH_FIREPOWER = 2
"""MOV-4: no more ships are sent where it has so many times the enemy's dice."""
LEAST_FIREPOWER = 0.5
"""MOV-4: it is outgunned where it cannot bring this share of the enemy's dice."""
