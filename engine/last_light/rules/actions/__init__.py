"""This package holds the automa's actions, with a module for each."""
