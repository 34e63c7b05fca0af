"""This layer says what a tech, a faction or a token is, and reads one from its own words."""
