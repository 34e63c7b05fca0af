"""This package says how an automa moves its ships: MOV-1 to MOV-12, and Link Warp."""
