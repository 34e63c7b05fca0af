"""These modules route any interaction and answer it in time, within Discord's limits."""
