"""The rules of each game, and the files that describe their boards."""
