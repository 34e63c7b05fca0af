"""Where things are: a map, or the table that has one."""
