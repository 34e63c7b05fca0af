"""This package is the lab: self-play, statistics and comparisons. The rules know nothing of it."""
