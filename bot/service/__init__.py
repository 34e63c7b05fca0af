"""The service loads, steps and commits, and is the only writer of games. Each public function is one transaction."""
