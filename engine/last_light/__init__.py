"""This package plays Last Light, with the fan automa from the Talking Shelf Space blog."""
