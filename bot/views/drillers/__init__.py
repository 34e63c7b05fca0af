"""The Drillers board, as a picture and as text."""
