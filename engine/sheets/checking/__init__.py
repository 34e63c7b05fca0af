"""This package helps a designer with a sheet that can be played: it warns of slips, runs examples and tries games."""
