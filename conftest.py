"""pytest reads this file before it imports the project or rewrites a test."""

import os
import sys

# Containers often forbid Python to keep compiled modules. Each process of the tests would then compile them all.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
