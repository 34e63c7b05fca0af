"""Last Light, and the fan automa from the Talking Shelf Space blog."""
