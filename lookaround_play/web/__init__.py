"""The terminal front end, carried to a browser by textual-serve."""
