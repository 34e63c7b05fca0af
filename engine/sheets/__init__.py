"""Sheets: automas that are described in one TOML file, and the game that plays any of them."""
