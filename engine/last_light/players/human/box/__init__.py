"""These are the lists and forms in which a human with a box says what they built, moved and destroyed."""
