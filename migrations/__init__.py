"""This package holds numbered SQL files, which are applied in order by `PRAGMA user_version`."""
