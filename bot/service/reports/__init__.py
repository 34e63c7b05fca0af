"""These modules report and overrule an automa's moves."""
