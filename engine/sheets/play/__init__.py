"""In one press, `rounds` finds the steps that are due, `runner` does them, and `desk` knows the names."""
