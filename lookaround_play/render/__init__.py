"""What to draw (`scene`), the layout and colours that painters share, and the pixel painter."""
