"""The home screen, and what it offers."""
