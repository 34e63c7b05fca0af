"""What a game costs the person who plays it: `python -m benchmarks.effort`. docs/effort.md has the method."""
