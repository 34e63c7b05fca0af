"""These modules serve games that are played over days: orders, deadlines and reminders."""
