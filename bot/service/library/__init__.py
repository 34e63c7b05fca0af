"""These modules keep what a server brings to its games: packs, sheets and variants."""
