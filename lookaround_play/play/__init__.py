"""Running matches. They take commands and elapsed time, and return a scene to draw."""
