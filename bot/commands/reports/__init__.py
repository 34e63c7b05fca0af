"""These modules are /report, the Bad move button and the triage channel."""
