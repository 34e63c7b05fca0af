"""This package defines what a sheet is: its format, the sheet once it has been read, and the state of its game."""
