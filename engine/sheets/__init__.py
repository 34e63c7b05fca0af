"""This package holds sheets, which are automas described in one TOML file, and the game that plays any of them."""
