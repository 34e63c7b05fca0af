"""This package plays Last Light in the lab, with mixed tables, a greedy player, and a watch for suspicious play."""
