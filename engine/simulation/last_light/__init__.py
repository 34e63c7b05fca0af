"""Last Light in the lab: mixed tables, a greedy player, and a watch for suspicious play."""
