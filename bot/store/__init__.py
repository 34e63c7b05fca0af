"""This package uses SQLite, and holds the only SQL. Functions take the connection of an open transaction."""
