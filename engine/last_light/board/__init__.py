"""This package says where things are, by a map or by the table that has one."""
