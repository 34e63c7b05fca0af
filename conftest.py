"""pytest reads this file before it imports the project or rewrites a test."""

import gc
import os
import sys

# Containers often forbid Python to keep compiled modules. Each process of the tests would then compile them all.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.disable()  # Importing leaves next to no garbage. It is enabled again when the tests have been collected.


def pytest_collection_finish() -> None:
    """The collector would otherwise search all modules and tests for cycles, again and again."""
    gc.freeze()
    gc.set_threshold(100_000, 20)
    gc.enable()
