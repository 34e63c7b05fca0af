"""These commands serve games that are played over days."""
