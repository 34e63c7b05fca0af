"""This package holds the rules of play. Nothing here knows of Discord, SQL, the clock or a global random source."""
