"""The players decide: the automa, the expert, a human and a human's orders."""
