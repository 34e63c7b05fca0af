"""What every game is built from: questions, the sieve, events, seeded chance, packs and positions."""
