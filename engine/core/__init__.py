"""Every game is built from this package: questions, the sieve, events, seeded chance, packs and positions."""
