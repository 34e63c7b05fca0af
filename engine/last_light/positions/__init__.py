"""A position file is one moment of a game, which people write by hand and the bot writes for a report."""
