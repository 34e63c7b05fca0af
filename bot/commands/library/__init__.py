"""These commands manage a server's packs and variants, and look up rules."""
