"""The Last Light board, as a picture and as text."""
