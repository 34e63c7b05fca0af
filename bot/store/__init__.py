"""SQLite, and the only SQL. Functions take the connection of an open transaction."""
