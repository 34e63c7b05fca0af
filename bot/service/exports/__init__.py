"""These modules write a whole game to a file and read it back."""
