"""This package handles slash commands and presses: it parses them, calls the service and replies."""
