"""The automa's actions, a module each."""
