"""What a game costs the person who plays it: `python -m benchmarks.effort`. README.md has the method."""
