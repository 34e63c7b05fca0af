"""This package holds the map: how it is written, typed and checked, and the distances on it."""
