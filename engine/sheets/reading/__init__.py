"""This package turns files into a sheet, or into a list of all that is wrong with them."""
