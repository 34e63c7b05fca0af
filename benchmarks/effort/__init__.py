"""`python -m benchmarks.effort` measures what a game costs the person who plays it. README.md has the method."""
