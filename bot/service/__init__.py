"""Load, step, commit: the only writer of games. Each public function is one transaction."""
