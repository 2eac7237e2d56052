"""What to draw (`scene`), and what all painters share. `pixels` is the painter for windows."""
